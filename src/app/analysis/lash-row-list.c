#include "app/analysis/lash-row-list.h"

/* A view makes widgets for up to about this many items at once, however few it shows. That takes it a fifth of a
 * second, so it is told of them a batch at a time. */
#define MOST_WIDGETS 220
#define BATCH 12
#define BATCH_MS 30

struct _LashRowList {
  GObject parent_instance;
  GArray *rows;
  guint n_items; /* The first so many rows. */
  guint growing;
};

static void list_model_init(GListModelInterface *interface);

G_DEFINE_FINAL_TYPE(LashRow, lash_row, G_TYPE_OBJECT)
G_DEFINE_FINAL_TYPE_WITH_CODE(LashRowList, lash_row_list, G_TYPE_OBJECT,
                              G_IMPLEMENT_INTERFACE(G_TYPE_LIST_MODEL, list_model_init))

static void lash_row_class_init(LashRowClass *klass)
{
}

static void lash_row_init(LashRow *self)
{
}

static GType get_item_type(GListModel *model)
{
  return LASH_TYPE_ROW;
}

static guint get_n_items(GListModel *model)
{
  return LASH_ROW_LIST(model)->n_items;
}

static gpointer get_item(GListModel *model, guint position)
{
  if (position >= get_n_items(model))
    return NULL;

  LashRow *row = g_object_new(LASH_TYPE_ROW, NULL);

  row->index = lash_row_list_get(LASH_ROW_LIST(model), position);
  return row;
}

static void list_model_init(GListModelInterface *interface)
{
  interface->get_item_type = get_item_type;
  interface->get_n_items = get_n_items;
  interface->get_item = get_item;
}

static void lash_row_list_finalize(GObject *object)
{
  g_clear_handle_id(&LASH_ROW_LIST(object)->growing, g_source_remove);
  g_array_unref(LASH_ROW_LIST(object)->rows);
  G_OBJECT_CLASS(lash_row_list_parent_class)->finalize(object);
}

static void lash_row_list_class_init(LashRowListClass *klass)
{
  G_OBJECT_CLASS(klass)->finalize = lash_row_list_finalize;
}

static void lash_row_list_init(LashRowList *self)
{
  self->rows = g_array_new(FALSE, FALSE, sizeof(int));
}

void lash_row_list_reach(LashRowList *self, guint position)
{
  guint before = self->n_items, wanted = position < MOST_WIDGETS ? MIN(position + 1, self->rows->len) : self->rows->len;

  if (wanted <= before)
    return;
  self->n_items = wanted;
  g_list_model_items_changed(G_LIST_MODEL(self), before, 0, wanted - before);
}

static gboolean grow(gpointer data)
{
  LashRowList *self = data;

  lash_row_list_reach(self, self->n_items + BATCH - 1);
  self->growing = self->n_items < self->rows->len ? g_timeout_add(BATCH_MS, grow, self) : 0;
  return G_SOURCE_REMOVE;
}

/* In two steps, since a view that is told of both at once looks through all the new items for its old ones. */
void lash_row_list_reset(LashRowList *self, GArray *rows)
{
  guint before = self->n_items;

  g_clear_handle_id(&self->growing, g_source_remove);
  self->n_items = 0;
  if (before > 0)
    g_list_model_items_changed(G_LIST_MODEL(self), 0, before, 0);
  g_array_unref(self->rows);
  self->rows = rows;
  grow(self);
}

int lash_row_list_get(LashRowList *self, guint position)
{
  return position < self->rows->len ? g_array_index(self->rows, int, position) : -1;
}
