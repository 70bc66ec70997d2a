/* What the palette offers: every kind of block, and every gear set. */
#pragma once

#include "blocks/lash-kind.h"
#include "model/lash-document.h"

typedef struct {
  const char *name;         /* The kind's or the set's. */
  const char *title, *help; /* Marked with N_(). */
  LashShelf shelf;
  LashDomain domain;
  const LashStroke *symbol;
  const LashKind *kind; /* NULL for a set. */
  bool common;          /* The palette shows it without being unfolded. */
  const char *keywords; /* Other words that find it, marked with N_(); or NULL. */
} LashStock;

/* In the order of the palette. */
const LashStock *lash_stock_list(int *n);
const LashStock *lash_stock_find(const char *name);
/* Translated. */
const char *lash_shelf_title(LashShelf shelf);
/* Those that a search finds, best first: by their titles, keywords and shelves, or failing that by their help. Of
 * twins, that of the preferred domain comes first. */
GPtrArray *lash_stock_search(const char *query, LashDomain preferred);
/* Adds its blocks, and returns their ids. Only a single block gets the placement: a set's are left to the layout. */
GStrv lash_stock_add(const LashStock *stock, LashDocument *document, LashPlacement placement);
/* The same, unplaced, with the first block that can be wired to the port attached to it. NULL if none can. A set
 * that the port already drives comes without a source of its own. */
GStrv lash_stock_add_at_port(const LashStock *stock, LashDocument *document, const char *port, GError **error);
