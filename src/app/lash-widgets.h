/* Small things that GTK lacks. */
#pragma once

#include <gtk/gtk.h>
#include <stdbool.h>

/* Sets the name that a screen reader speaks. */
void lash_widgets_name(GtkWidget *widget, const char *name);
void lash_widgets_clear(GtkBox *box);
/* Takes over the image surface. */
GdkTexture *lash_widgets_texture(cairo_surface_t *image);
/* A dialog with only a Close button, over the widget's window. Both texts are plain. */
void lash_widgets_tell(GtkWidget *widget, const char *heading, const char *body);
