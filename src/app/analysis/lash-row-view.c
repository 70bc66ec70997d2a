#include "app/analysis/lash-row-view.h"

#include "app/analysis/lash-row-list.h"
#include "base/lash-names.h"

#include <glib/gi18n.h>

/* What a column's callbacks are given. */
typedef struct {
  LashRowView *view;
  int index;
} Column;

typedef struct {
  double number;
  const char *name;
  int row;
} Key;

struct _LashRowView {
  AdwBin parent_instance;
  GtkColumnView *table;
  GtkSingleSelection *selection;
  LashRowList *list;

  const LashRowSource *source;
  Column *columns;
  gconstpointer data;
  int n_rows;
  int sort_column; /* Or −1. */
  bool descending;
};

static guint chosen_signal;

G_DEFINE_FINAL_TYPE(LashRowView, lash_row_view, ADW_TYPE_BIN)

static int compare_keys(gconstpointer first, gconstpointer second, gpointer descending)
{
  const Key *a = descending ? second : first;
  const Key *b = descending ? first : second;

  if (a->name != b->name)
    return lash_names_compare(a->name, b->name);
  return (a->number > b->number) - (a->number < b->number);
}

static Key make_key(LashRowView *self, int row)
{
  int column = self->sort_column;

  if (column < 0)
    return (Key){.row = row};
  if (self->source->columns[column].is_text)
    return (Key){.name = self->source->name(self->data, row, column), .row = row};
  return (Key){.number = self->source->number(self->data, row, column), .row = row};
}

/* GtkSortListModel would need an object for each row, and many times as long. */
static void list_rows(LashRowView *self)
{
  g_autofree Key *keys = g_new(Key, self->n_rows);
  GArray *rows = g_array_sized_new(FALSE, FALSE, sizeof(int), self->n_rows);

  for (int i = 0; i < self->n_rows; i++)
    keys[i] = make_key(self, i);
  if (self->sort_column >= 0)
    g_qsort_with_data(keys, self->n_rows, sizeof(Key), compare_keys, GINT_TO_POINTER(self->descending));
  for (int i = 0; i < self->n_rows; i++)
    g_array_append_val(rows, keys[i].row);
  lash_row_list_reset(self->list, rows);
}

static int note_sort_column(gconstpointer a, gconstpointer b, gpointer data)
{
  const Column *column = data;

  column->view->sort_column = column->index;
  return ((const LashRow *)a)->index - ((const LashRow *)b)->index;
}

/* GTK 4.8 doesn't tell which header was clicked, but its sorter shows it by how it orders two rows. */
static void sorter_changed(LashRowView *self)
{
  g_autoptr(LashRow) first = g_object_new(LASH_TYPE_ROW, NULL);
  g_autoptr(LashRow) second = g_object_new(LASH_TYPE_ROW, NULL);

  second->index = 1;
  self->sort_column = -1;
  self->descending = gtk_sorter_compare(gtk_column_view_get_sorter(self->table), first, second) == GTK_ORDERING_LARGER;
  list_rows(self);
}

static void set_up_cell(const Column *column, GtkListItem *item)
{
  const LashRowColumn *info = &column->view->source->columns[column->index];
  GtkWidget *cell = g_object_new(GTK_TYPE_INSCRIPTION, "min-chars", info->width, "nat-chars", info->width, "xalign",
                                 info->is_text ? 0.0 : 1.0, "text-overflow", GTK_INSCRIPTION_OVERFLOW_ELLIPSIZE_END,
                                 "valign", GTK_ALIGN_CENTER, NULL);

  gtk_list_item_set_child(item, cell);
}

static void bind_cell(const Column *column, GtkListItem *item)
{
  const LashRow *row = gtk_list_item_get_item(item);
  g_autofree char *text = column->view->source->text(column->view->data, row->index, column->index);

  gtk_inscription_set_text(GTK_INSCRIPTION(gtk_list_item_get_child(item)), text);
}

/* GTK has no call for this. A header is a row of titles, each with a box that holds its label and the sort arrow. */
static void align_last_title(LashRowView *self)
{
  GtkWidget *title = gtk_widget_get_last_child(gtk_widget_get_first_child(GTK_WIDGET(self->table)));
  GtkWidget *box = title ? gtk_widget_get_first_child(title) : NULL;

  if (GTK_IS_BOX(box)) {
    gtk_widget_set_halign(box, GTK_ALIGN_END);
    gtk_box_reorder_child_after(GTK_BOX(box), gtk_widget_get_last_child(box), NULL);
  }
}

static void add_column(LashRowView *self, Column *column)
{
  GtkListItemFactory *factory = gtk_signal_list_item_factory_new();
  g_autoptr(GtkColumnViewColumn) shown =
      gtk_column_view_column_new(_(self->source->columns[column->index].title), factory);
  g_autoptr(GtkSorter) sorter = GTK_SORTER(gtk_custom_sorter_new(note_sort_column, column, NULL));

  g_signal_connect_swapped(factory, "setup", G_CALLBACK(set_up_cell), column);
  g_signal_connect_swapped(factory, "bind", G_CALLBACK(bind_cell), column);
  gtk_column_view_column_set_sorter(shown, sorter);
  gtk_column_view_column_set_expand(shown, TRUE);
  gtk_column_view_append_column(self->table, shown);
  if (!self->source->columns[column->index].is_text)
    align_last_title(self);
}

static void announce_choice(LashRowView *self)
{
  g_signal_emit(self, chosen_signal, 0, lash_row_view_get_chosen(self));
}

static void lash_row_view_dispose(GObject *object)
{
  LashRowView *self = LASH_ROW_VIEW(object);

  if (self->table) {
    g_signal_handlers_disconnect_by_data(gtk_column_view_get_sorter(self->table), self);
    g_signal_handlers_disconnect_by_data(self->selection, self);
    self->table = NULL;
  }
  G_OBJECT_CLASS(lash_row_view_parent_class)->dispose(object);
}

static void lash_row_view_finalize(GObject *object)
{
  g_free(LASH_ROW_VIEW(object)->columns);
  G_OBJECT_CLASS(lash_row_view_parent_class)->finalize(object);
}

static void lash_row_view_class_init(LashRowViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

  G_OBJECT_CLASS(klass)->dispose = lash_row_view_dispose;
  G_OBJECT_CLASS(klass)->finalize = lash_row_view_finalize;
  chosen_signal =
      g_signal_new("chosen", LASH_TYPE_ROW_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1, G_TYPE_INT);
  g_type_ensure(LASH_TYPE_ROW_LIST);
  gtk_widget_class_set_template_from_resource(widget_class, "/org/lashline/Lashline/analysis/lash-row-view.ui");
  gtk_widget_class_bind_template_child(widget_class, LashRowView, table);
  gtk_widget_class_bind_template_child(widget_class, LashRowView, selection);
  gtk_widget_class_bind_template_child(widget_class, LashRowView, list);
  gtk_widget_class_bind_template_callback(widget_class, announce_choice);
}

static void lash_row_view_init(LashRowView *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
  self->sort_column = -1;
  g_signal_connect_swapped(gtk_column_view_get_sorter(self->table), "changed", G_CALLBACK(sorter_changed), self);
}

void lash_row_view_set_source(LashRowView *self, const LashRowSource *source, const char *label)
{
  self->source = source;
  self->columns = g_new(Column, source->n_columns);
  for (int i = 0; i < source->n_columns; i++) {
    self->columns[i] = (Column){self, i};
    add_column(self, &self->columns[i]);
  }
  gtk_accessible_update_property(GTK_ACCESSIBLE(self->table), GTK_ACCESSIBLE_PROPERTY_LABEL, label, -1);
}

void lash_row_view_set_rows(LashRowView *self, gconstpointer data, int n_rows)
{
  self->data = data;
  self->n_rows = n_rows;
  list_rows(self);
}

void lash_row_view_choose(LashRowView *self, int row)
{
  guint position = GTK_INVALID_LIST_POSITION;

  for (int i = 0; row >= 0 && i < self->n_rows; i++) {
    if (lash_row_list_get(self->list, i) == row)
      position = i;
  }
  if (position != GTK_INVALID_LIST_POSITION)
    lash_row_list_reach(self->list, position);
  gtk_single_selection_set_selected(self->selection, position);
}

int lash_row_view_get_chosen(LashRowView *self)
{
  return lash_row_list_get(self->list, gtk_single_selection_get_selected(self->selection));
}
