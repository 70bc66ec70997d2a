/* Small things that GTK lacks. */
#pragma once

#include <gtk/gtk.h>
#include <stdbool.h>

/* Sets the name that a screen reader speaks. */
void lash_widgets_name(GtkWidget *widget, const char *name);
void lash_widgets_clear(GtkBox *box);
/* Takes over the image surface. */
GdkTexture *lash_widgets_texture(cairo_surface_t *image);
/* A node that shows the image, which is taken over, at its device scale. The widget must be realized. */
GskRenderNode *lash_widgets_show(GtkWidget *widget, cairo_surface_t *image);
/* A picture of the widget's size, painted over the theme's paper. It costs less than drawing into a Cairo node, which
 * is recorded and then played back for every frame. */
GskRenderNode *lash_widgets_paint(GtkWidget *widget, void (*paint)(GtkWidget *widget, cairo_t *cr));
/* A dialog with only a Close button, over the widget's window. Both texts are plain. */
void lash_widgets_tell(GtkWidget *widget, const char *heading, const char *body);
