/* The button at a panel's corner, whose menu changes what that panel shows. */
#pragma once

#include "app/plot/lash-playback.h"

#include <gtk/gtk.h>

#define LASH_TYPE_PANEL_BUTTON (lash_panel_button_get_type())
G_DECLARE_FINAL_TYPE(LashPanelButton, lash_panel_button, LASH, PANEL_BUTTON, GtkWidget)

/* For whichever panel has that index. */
GtkWidget *lash_panel_button_new(LashPlayback *playback, guint index);
/* Opens its menu at a point, in its own coordinates. */
void lash_panel_button_popup(LashPanelButton *self, double x, double y);
