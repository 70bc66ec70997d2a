#include "app/analysis/lash-row-list.h"

struct _LashRowList {
  GObject parent_instance;
  guint count;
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
  return LASH_ROW_LIST(model)->count;
}

static gpointer get_item(GListModel *model, guint position)
{
  if (position >= get_n_items(model))
    return NULL;

  LashRow *row = g_object_new(LASH_TYPE_ROW, NULL);

  row->index = (int)position;
  return row;
}

static void list_model_init(GListModelInterface *interface)
{
  interface->get_item_type = get_item_type;
  interface->get_n_items = get_n_items;
  interface->get_item = get_item;
}

static void lash_row_list_class_init(LashRowListClass *klass)
{
}

static void lash_row_list_init(LashRowList *self)
{
}

void lash_row_list_reset(LashRowList *self, guint count)
{
  guint before = self->count;

  self->count = count;
  if (before > 0 || count > 0)
    g_list_model_items_changed(G_LIST_MODEL(self), 0, before, count);
}
