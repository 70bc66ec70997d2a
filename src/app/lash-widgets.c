#include "app/lash-widgets.h"

#include "app/lash-style.h"
#include "draw/lash-picture.h"

#include <adwaita.h>
#include <glib/gi18n.h>

#define LONGEST_BODY 900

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

GskRenderNode *lash_widgets_show(GtkWidget *widget, cairo_surface_t *image)
{
  double x_scale, y_scale;
  cairo_surface_get_device_scale(image, &x_scale, &y_scale);
  graphene_rect_t bounds = GRAPHENE_RECT_INIT(0, 0, cairo_image_surface_get_width(image) / x_scale,
                                              cairo_image_surface_get_height(image) / y_scale);
  if (!GSK_IS_CAIRO_RENDERER(gtk_native_get_renderer(gtk_widget_get_native(widget)))) {
    g_autoptr(GdkTexture) texture = lash_widgets_texture(image);
    return gsk_texture_node_new(texture, &bounds);
  }

  /* GTK's software renderer would convert all of a texture to floats and back whenever it draws any of it. */
  GskRenderNode *node = gsk_cairo_node_new(&bounds);
  cairo_t *cr = gsk_cairo_node_get_draw_context(node);
  cairo_set_source_surface(cr, image, 0, 0);
  cairo_set_operator(cr, CAIRO_OPERATOR_SOURCE);
  cairo_paint(cr);
  cairo_destroy(cr);
  cairo_surface_destroy(image);
  return node;
}

GskRenderNode *lash_widgets_paint(GtkWidget *widget, void (*paint)(GtkWidget *widget, cairo_t *cr))
{
  cairo_surface_t *image = lash_paper_new(lash_style_get_theme(), gtk_widget_get_width(widget),
                                          gtk_widget_get_height(widget), gtk_widget_get_scale_factor(widget));
  cairo_t *cr = cairo_create(image);
  paint(widget, cr);
  cairo_destroy(cr);
  return lash_widgets_show(widget, image);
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
