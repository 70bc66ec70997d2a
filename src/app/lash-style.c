#include "app/lash-style.h"

#include <adwaita.h>

const LashTheme *lash_style_get_theme(void)
{
  AdwStyleManager *manager = adw_style_manager_get_default();
  return lash_theme_get(adw_style_manager_get_dark(manager), adw_style_manager_get_high_contrast(manager));
}

void lash_style_follow(GtkWidget *widget)
{
  AdwStyleManager *manager = adw_style_manager_get_default();
  GCallback redraw = G_CALLBACK(gtk_widget_queue_draw);
  g_signal_connect_object(manager, "notify::dark", redraw, widget, G_CONNECT_SWAPPED);
  g_signal_connect_object(manager, "notify::high-contrast", redraw, widget, G_CONNECT_SWAPPED);
}
