#include "app/lash-widgets.h"

#include "app/lash-style.h"

#include <adwaita.h>
#include <glib/gi18n.h>
#include <math.h>

#define LONGEST_BODY 900
/* The tallest texture that graphics cards are sure to take. */
#define MOST_PIXELS 16384

void lash_widgets_name(GtkWidget *widget, const char *name)
{
  gtk_accessible_update_property(GTK_ACCESSIBLE(widget), GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
}

void lash_widgets_clear(GtkBox *box)
{
  for (GtkWidget *child; (child = gtk_widget_get_first_child(GTK_WIDGET(box)));)
    gtk_box_remove(box, child);
}

GdkTexture *lash_widgets_texture(cairo_surface_t *image)
{
  cairo_surface_flush(image);
  int height = cairo_image_surface_get_height(image), stride = cairo_image_surface_get_stride(image);
  g_autoptr(GBytes) bytes = g_bytes_new_with_free_func(cairo_image_surface_get_data(image), (gsize)height * stride,
                                                       (GDestroyNotify)cairo_surface_destroy, image);
  return gdk_memory_texture_new(cairo_image_surface_get_width(image), height, GDK_MEMORY_DEFAULT, bytes, stride);
}

GdkTexture *lash_widgets_paint(GtkWidget *widget, void (*paint)(GtkWidget *widget, cairo_t *cr))
{
  int width = MAX(gtk_widget_get_width(widget), 1), height = MAX(gtk_widget_get_height(widget), 1);
  double scale = fmin(gtk_widget_get_scale_factor(widget), (double)MOST_PIXELS / MAX(width, height));
  cairo_surface_t *image =
      cairo_image_surface_create(CAIRO_FORMAT_ARGB32, (int)ceil(width * scale), (int)ceil(height * scale));
  cairo_surface_set_device_scale(image, scale, scale);
  cairo_t *cr = cairo_create(image);
  lash_colour_use(cr, lash_style_get_theme()->paper, 1);
  cairo_paint(cr);
  paint(widget, cr);
  cairo_destroy(cr);
  return lash_widgets_texture(image);
}

/* A long text scrolls, so that the button stays on the screen. */
static GtkWidget *new_long_body(const char *text)
{
  GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "label", text, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR,
                                  "xalign", 0.0, "yalign", 0.0, NULL);
  return g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", label, "hscrollbar-policy", GTK_POLICY_NEVER,
                      "min-content-height", 260, "width-request", 440, NULL);
}

void lash_widgets_tell(GtkWidget *widget, const char *heading, const char *body)
{
  g_autofree char *text = g_utf8_make_valid(body, -1);
  bool fits = strlen(text) <= LONGEST_BODY;
  AdwMessageDialog *dialog =
      ADW_MESSAGE_DIALOG(adw_message_dialog_new(GTK_WINDOW(gtk_widget_get_root(widget)), heading, fits ? text : NULL));
  if (!fits)
    adw_message_dialog_set_extra_child(dialog, new_long_body(text));
  adw_message_dialog_add_response(dialog, "close", _("_Close"));
  adw_message_dialog_set_default_response(dialog, "close");
  gtk_window_present(GTK_WINDOW(dialog));
}
