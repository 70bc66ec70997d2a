/* A sparse matrix that is built row by row, and a workspace for adding rows up. */
#pragma once

#include "engine/lash-laws.h"

/* From begin up to, but without, end. */
typedef struct {
  int begin, end;
} LashIndices;

static inline bool lash_is_among(int index, LashIndices indices)
{
  return index >= indices.begin && index < indices.end;
}

static inline int lash_count(LashIndices indices)
{
  return indices.end - indices.begin;
}

typedef struct {
  int column;
  double weight;
} LashEntry;

typedef struct {
  int n;
  int *first; /* Row i holds the entries from first[i] up to first[i + 1]. */
  LashEntry *entries;
  int n_entries, room_for_rows, room_for_entries;
} LashRows;

LashRows *lash_rows_new(void);
void lash_rows_free(LashRows *rows);
/* Adds to the row that is being built, which lash_rows_end() then closes. */
void lash_rows_add(LashRows *rows, int column, double weight);
void lash_rows_end(LashRows *rows);
/* Adds a whole row. */
void lash_rows_append(LashRows *rows, const LashEntry *entries, int n);
/* The transpose of the matrix that has these n of the rows. */
LashRows *lash_rows_transpose(const LashRows *rows, const int *chosen, int n, int n_columns);
/* Gives each of the first n columns its new number. */
void lash_rows_renumber(LashRows *rows, const int *numbers, int n);

/* NOLINTBEGIN(bugprone-macro-parentheses): entry is a name that is being declared. */
#define LASH_FOR_ENTRIES(entry, rows, row)                                                                             \
  for (const LashEntry *entry = (rows)->entries + (rows)->first[row];                                                  \
       entry < (rows)->entries + (rows)->first[(row) + 1]; entry++)
/* NOLINTEND(bugprone-macro-parentheses) */

static inline double lash_rows_dot(const LashRows *rows, int row, const double *values)
{
  double sum = 0;

  LASH_FOR_ENTRIES (entry, rows, row)
    sum += entry->weight * values[entry->column];
  return sum;
}

/* sums += factor·row. */
static inline void lash_rows_spread(const LashRows *rows, int row, double factor, double *sums)
{
  LASH_FOR_ENTRIES (entry, rows, row)
    sums[entry->column] += factor * entry->weight;
}

/* The sum of the sizes of the terms of lash_rows_dot(). */
double lash_rows_size(const LashRows *rows, int row, const double *values);
/* Whether the row has an entry in a column from `from` up to `to`. */
bool lash_rows_touch(const LashRows *rows, int row, int from, int to);

/* A sparse sum, in which what cancels to within rounding is gone. */
typedef struct LashSum LashSum;

LashSum *lash_sum_new(int n_columns);
void lash_sum_free(LashSum *sum);
void lash_sum_add(LashSum *sum, int column, double weight);
/* Empties the sum, and returns what it held, which is good until the next call. */
const LashEntry *lash_sum_take(LashSum *sum, int *n);
/* Adds a row to `rows`: the gap, with each point replaced by its row of `points`. */
void lash_sum_compose(LashSum *sum, const LashGap *gap, const LashRows *points, LashRows *rows);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(LashRows, lash_rows_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LashSum, lash_sum_free)
