#include "app/inspector/lash-entry.h"
#include "app/inspector/lash-rows.h"
#include "app/inspector/lash-typing.h"

struct _LashVectorRow {
  GtkBox parent_instance;
  GtkLabel *title;
  LashEntry *x, *y, *z;
};

G_DEFINE_FINAL_TYPE(LashVectorRow, lash_vector_row, GTK_TYPE_BOX)

static void bind_component(LashEntry *entry, LashField *vector, const char *index, const char *axis)
{
  g_autofree char *title = g_strjoin(" ", lash_field_get_title(vector), axis, NULL);
  g_autoptr(LashField) component = lash_field_new_part(vector, &(LashParamInfo){.name = index}, title);
  gtk_widget_set_name(GTK_WIDGET(entry), lash_field_get_path(component));
  gtk_widget_set_tooltip_text(GTK_WIDGET(entry), title);
  lash_entry_bind(entry, component);
}

/* An expression needs a line of its own to be read. */
static void follow_field(LashVectorRow *self, LashField *field)
{
  bool stacked = false;
  for (int i = 0; i < lash_value_count(lash_field_get_value(field)); i++)
    stacked |= lash_typing_is_expression(lash_value_text(lash_value_item(lash_field_get_value(field), i)));
  gtk_orientable_set_orientation(GTK_ORIENTABLE(gtk_widget_get_parent(GTK_WIDGET(self->x))),
                                 stacked ? GTK_ORIENTATION_VERTICAL : GTK_ORIENTATION_HORIZONTAL);
}

GtkWidget *lash_vector_row_new(LashField *field)
{
  LashVectorRow *self = g_object_new(LASH_TYPE_VECTOR_ROW, NULL);
  lash_row_set_up(GTK_WIDGET(self), self->title, field);
  bind_component(self->x, field, "0", "x");
  bind_component(self->y, field, "1", "y");
  bind_component(self->z, field, "2", "z");
  g_signal_connect_object(field, "changed", G_CALLBACK(follow_field), self, G_CONNECT_SWAPPED);
  follow_field(self, field);
  return GTK_WIDGET(self);
}

static void lash_vector_row_class_init(LashVectorRowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
  g_type_ensure(LASH_TYPE_ENTRY);
  gtk_widget_class_set_template_from_resource(widget_class, "/org/lashline/Lashline/window/lash-vector-row.ui");
  gtk_widget_class_bind_template_child(widget_class, LashVectorRow, title);
  gtk_widget_class_bind_template_child(widget_class, LashVectorRow, x);
  gtk_widget_class_bind_template_child(widget_class, LashVectorRow, y);
  gtk_widget_class_bind_template_child(widget_class, LashVectorRow, z);
}

static void lash_vector_row_init(LashVectorRow *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
}
