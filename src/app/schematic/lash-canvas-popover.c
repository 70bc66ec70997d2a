/* The canvas shows one popover at a time. */
#include "app/schematic/lash-canvas.h"

#include "app/schematic/lash-outline.h"

void lash_canvas_close_popover(LashCanvas *self)
{
  g_clear_handle_id(&self->removal, g_source_remove);
  if (self->popover) {
    g_signal_handlers_disconnect_by_data(self->popover, self);
    /* GTK 4.8 may still count the pointer as in a closed popover, and crashes once that has no surface. This makes it
     * look again. */
    gtk_widget_set_sensitive(self->popover, FALSE);
  }
  g_clear_pointer(&self->popover, gtk_widget_unparent);
  g_clear_weak_pointer(&self->focus_before);
}

static gboolean remove_closed(gpointer data)
{
  LashCanvas *self = data;
  self->removal = 0;
  self->pointer_inside = false;
  lash_canvas_close_popover(self);
  return G_SOURCE_REMOVE;
}

/* It stays until its choice has been acted on, since the pointer counts as being where it was opened. */
static void on_closed(LashCanvas *self)
{
  if (self->removal == 0)
    self->removal = g_idle_add_full(G_PRIORITY_HIGH_IDLE, remove_closed, self, NULL);
  if (!self->focus_before || !gtk_widget_get_mapped(self->focus_before) || !gtk_widget_grab_focus(self->focus_before))
    gtk_widget_grab_focus(GTK_WIDGET(self));
}

void lash_canvas_pop_up(LashCanvas *self, GtkWidget *popover, LashBox box)
{
  int width = gtk_widget_get_width(GTK_WIDGET(self)), height = gtk_widget_get_height(GTK_WIDGET(self));
  box = lash_canvas_box_in_widget(self, box);
  GdkRectangle target = {(int)CLAMP(box.x, 0, width), (int)CLAMP(box.y, 0, height)};
  target.width = (int)CLAMP(box.width, 1, MAX(1, width - target.x));
  target.height = (int)CLAMP(box.height, 1, MAX(1, height - target.y));
  gtk_popover_set_pointing_to(GTK_POPOVER(popover), &target);

  lash_canvas_close_popover(self);
  GtkWidget *focus = gtk_root_get_focus(gtk_widget_get_root(GTK_WIDGET(self)));
  if (focus && gtk_widget_get_ancestor(focus, LASH_TYPE_OUTLINE))
    g_set_weak_pointer(&self->focus_before, focus);
  self->popover = popover;
  gtk_widget_set_parent(popover, GTK_WIDGET(self));
  g_signal_connect_object(popover, "closed", G_CALLBACK(on_closed), self, G_CONNECT_SWAPPED);
  gtk_popover_popup(GTK_POPOVER(popover));
}
