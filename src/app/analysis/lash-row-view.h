/* A table that can be sorted by any column, and stays smooth with a million rows: a row is only an index until it
 * comes into sight.
 *
 * Signals:
 *   chosen (int row)   by a click or the arrow keys, in the numbering of the data; −1 when no row is chosen any more */
#pragma once

#include <adwaita.h>
#include <stdbool.h>

#define LASH_TYPE_ROW_VIEW (lash_row_view_get_type())
G_DECLARE_FINAL_TYPE(LashRowView, lash_row_view, LASH, ROW_VIEW, AdwBin)

typedef struct {
  const char *title; /* Marked with N_(). */
  int width;         /* In characters. */
  bool is_text;      /* It is set flush left, and sorted by its name and not by its number. */
} LashRowColumn;

/* How the view reads the data. Columns are counted from 0. */
typedef struct {
  const LashRowColumn *columns;
  int n_columns;
  char *(*text)(gconstpointer data, int row, int column);
  double (*number)(gconstpointer data, int row, int column);
  const char *(*name)(gconstpointer data, int row, int column);
} LashRowSource;

/* Once. The source is static, and label is the table's accessible name. */
void lash_row_view_set_source(LashRowView *self, const LashRowSource *source, const char *label);
/* The data is borrowed until the next call. The order stays, and no row is chosen. */
void lash_row_view_set_rows(LashRowView *self, gconstpointer data, int n_rows);
/* Chooses a row, or with −1 none. */
void lash_row_view_choose(LashRowView *self, int row);
/* The chosen row, or −1. */
int lash_row_view_get_chosen(LashRowView *self);
