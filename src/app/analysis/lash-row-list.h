/* Row numbers as a list model, whose items are made when they are asked for. */
#pragma once

#include <gio/gio.h>

#define LASH_TYPE_ROW (lash_row_get_type())
G_DECLARE_FINAL_TYPE(LashRow, lash_row, LASH, ROW, GObject)

struct _LashRow {
  GObject parent_instance;
  int index;
};

#define LASH_TYPE_ROW_LIST (lash_row_list_get_type())
G_DECLARE_FINAL_TYPE(LashRowList, lash_row_list, LASH, ROW_LIST, GObject)

/* Takes over the array of ints, which replace all items: the first few at once, and the rest over some frames. */
void lash_row_list_reset(LashRowList *self, GArray *rows);
/* Makes the row at a position an item now. */
void lash_row_list_reach(LashRowList *self, guint position);
/* The row at a position, or −1 past the end. */
int lash_row_list_get(LashRowList *self, guint position);
