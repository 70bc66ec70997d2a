#include "app/schematic/lash-picker.h"

#include "app/lash-widgets.h"

#define MOST_ROWS 70

struct _LashPicker {
  GtkPopover parent;
  GtkWidget *entry;
  GtkListBox *list;
  GtkScrolledWindow *scroller;
  GPtrArray *keys;
};

G_DEFINE_FINAL_TYPE(LashPicker, lash_picker, GTK_TYPE_POPOVER)

bool lash_picker_offer(LashPicker *self, const char *key, GtkWidget *icon, const char *title, const char *detail)
{
  GtkWidget *row = gtk_list_box_row_new(), *box = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 8);
  GtkWidget *aside =
      g_object_new(GTK_TYPE_LABEL, "label", detail, "ellipsize", PANGO_ELLIPSIZE_END, "max-width-chars", 16, NULL);
  g_autofree char *name = g_strjoin(", ", title, detail, NULL);

  if (icon)
    gtk_box_append(GTK_BOX(box), icon);
  gtk_box_append(GTK_BOX(box), g_object_new(GTK_TYPE_LABEL, "label", title, "xalign", 0.0, "hexpand", TRUE, "ellipsize",
                                            PANGO_ELLIPSIZE_MIDDLE, "max-width-chars", 30, NULL));
  gtk_widget_add_css_class(aside, "dim-label");
  gtk_widget_add_css_class(aside, "caption");
  gtk_box_append(GTK_BOX(box), aside);
  gtk_list_box_row_set_child(GTK_LIST_BOX_ROW(row), box);
  lash_widgets_name(row, name);
  gtk_list_box_append(self->list, row);
  if (self->keys->len == 0)
    gtk_list_box_select_row(self->list, GTK_LIST_BOX_ROW(row));
  g_ptr_array_add(self->keys, g_strdup(key));
  return self->keys->len < MOST_ROWS;
}

static void search(LashPicker *self)
{
  for (GtkListBoxRow *row; (row = gtk_list_box_get_row_at_index(self->list, 0));)
    gtk_list_box_remove(self->list, GTK_WIDGET(row));
  g_ptr_array_set_size(self->keys, 0);
  g_signal_emit_by_name(self, "search", gtk_editable_get_text(GTK_EDITABLE(self->entry)));
  gtk_adjustment_set_value(gtk_scrolled_window_get_vadjustment(self->scroller), 0);
}

static void on_row_activated(LashPicker *self, GtkListBoxRow *row)
{
  g_autofree char *key = g_strdup(self->keys->pdata[gtk_list_box_row_get_index(row)]);
  g_object_ref(self);
  gtk_popover_popdown(GTK_POPOVER(self));
  g_signal_emit_by_name(self, "picked", key);
  g_object_unref(self);
}

static void on_entry_activated(LashPicker *self)
{
  GtkListBoxRow *row = gtk_list_box_get_selected_row(self->list);
  if (row)
    on_row_activated(self, row);
}

/* The arrows move through the list while the cursor stays in the field. */
static gboolean on_key_pressed(LashPicker *self, guint key)
{
  GtkListBoxRow *row = gtk_list_box_get_selected_row(self->list);
  if (!row || (key != GDK_KEY_Up && key != GDK_KEY_Down))
    return FALSE;
  row =
      gtk_list_box_get_row_at_index(self->list, MAX(0, gtk_list_box_row_get_index(row) + (key == GDK_KEY_Up ? -1 : 1)));
  graphene_rect_t bounds;
  if (row && gtk_widget_compute_bounds(GTK_WIDGET(row), GTK_WIDGET(self->list), &bounds)) {
    gtk_list_box_select_row(self->list, row);
    gtk_adjustment_clamp_page(gtk_scrolled_window_get_vadjustment(self->scroller), bounds.origin.y,
                              bounds.origin.y + bounds.size.height);
  }
  return TRUE;
}

static void lash_picker_show(GtkWidget *widget)
{
  search(LASH_PICKER(widget));
  GTK_WIDGET_CLASS(lash_picker_parent_class)->show(widget);
}

static void lash_picker_finalize(GObject *object)
{
  g_ptr_array_unref(LASH_PICKER(object)->keys);
  G_OBJECT_CLASS(lash_picker_parent_class)->finalize(object);
}

static void lash_picker_class_init(LashPickerClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->finalize = lash_picker_finalize;
  widget_class->show = lash_picker_show;
  g_signal_new("search", LASH_TYPE_PICKER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1, G_TYPE_STRING);
  g_signal_new("picked", LASH_TYPE_PICKER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1, G_TYPE_STRING);

  gtk_widget_class_set_template_from_resource(widget_class, "/org/lashline/Lashline/ui/lash-picker.ui");
  gtk_widget_class_bind_template_child(widget_class, LashPicker, entry);
  gtk_widget_class_bind_template_child(widget_class, LashPicker, list);
  gtk_widget_class_bind_template_child(widget_class, LashPicker, scroller);
  gtk_widget_class_bind_template_callback(widget_class, search);
  gtk_widget_class_bind_template_callback(widget_class, on_entry_activated);
  gtk_widget_class_bind_template_callback(widget_class, on_key_pressed);
  gtk_widget_class_bind_template_callback(widget_class, on_row_activated);
  gtk_widget_class_bind_template_callback(widget_class, gtk_popover_popdown);
}

static void lash_picker_init(LashPicker *self)
{
  self->keys = g_ptr_array_new_with_free_func(g_free);
  gtk_widget_init_template(GTK_WIDGET(self));
}

GtkWidget *lash_picker_new(const char *prompt)
{
  LashPicker *self = g_object_new(LASH_TYPE_PICKER, NULL);
  g_object_set(self->entry, "placeholder-text", prompt, NULL);
  lash_widgets_name(self->entry, prompt);
  return GTK_WIDGET(self);
}
