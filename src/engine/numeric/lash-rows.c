#include "engine/numeric/lash-rows.h"

#include <math.h>
#include <string.h>

/* Two paths through a train of gears whose ratios agree to within this share are taken to agree. */
#define CANCELLATION 1e-10
#define FIRST_ROOM 16

struct LashSum {
  double *weights, *sizes;
  int n;
  LashEntry entries[];
};

LashRows *lash_rows_new(void)
{
  LashRows *rows = g_new(LashRows, 1);

  *rows = (LashRows){0, g_new(int, FIRST_ROOM), g_new(LashEntry, FIRST_ROOM), 0, FIRST_ROOM, FIRST_ROOM};
  rows->first[0] = 0;
  return rows;
}

void lash_rows_free(LashRows *rows)
{
  if (rows == NULL)
    return;
  g_free(rows->first);
  g_free(rows->entries);
  g_free(rows);
}

void lash_rows_add(LashRows *rows, int column, double weight)
{
  if (rows->n_entries == rows->room_for_entries) {
    rows->room_for_entries *= 2;
    rows->entries = g_renew(LashEntry, rows->entries, rows->room_for_entries);
  }
  rows->entries[rows->n_entries++] = (LashEntry){column, weight};
}

void lash_rows_end(LashRows *rows)
{
  if (rows->n + 1 == rows->room_for_rows) {
    rows->room_for_rows *= 2;
    rows->first = g_renew(int, rows->first, rows->room_for_rows);
  }
  rows->first[++rows->n] = rows->n_entries;
}

void lash_rows_append(LashRows *rows, const LashEntry *entries, int n)
{
  for (int i = 0; i < n; i++)
    lash_rows_add(rows, entries[i].column, entries[i].weight);
  lash_rows_end(rows);
}

LashRows *lash_rows_transpose(const LashRows *rows, const int *chosen, int n, int n_columns)
{
  int *first = g_new0(int, n_columns + 2);

  /* Each count stands two places on, so that filling in the entries leaves each row's beginning in its place. */
  for (int i = 0; i < n; i++) {
    LASH_FOR_ENTRIES (entry, rows, chosen[i])
      first[entry->column + 2]++;
  }
  for (int column = 0; column < n_columns; column++)
    first[column + 2] += first[column + 1];

  int n_entries = first[n_columns + 1];
  LashEntry *entries = g_new(LashEntry, n_entries + 1);

  for (int i = 0; i < n; i++) {
    LASH_FOR_ENTRIES (entry, rows, chosen[i])
      entries[first[entry->column + 1]++] = (LashEntry){i, entry->weight};
  }
  return g_memdup2(&(LashRows){n_columns, first, entries, n_entries, n_columns + 1, n_entries + 1}, sizeof(LashRows));
}

void lash_rows_renumber(LashRows *rows, const int *numbers, int n)
{
  for (LashEntry *entry = rows->entries; entry < rows->entries + rows->n_entries; entry++) {
    if (entry->column < n)
      entry->column = numbers[entry->column];
  }
}

double lash_rows_size(const LashRows *rows, int row, const double *values)
{
  double sum = 0;

  LASH_FOR_ENTRIES (entry, rows, row)
    sum += fabs(entry->weight * values[entry->column]);
  return sum;
}

bool lash_rows_touch(const LashRows *rows, int row, int from, int to)
{
  LASH_FOR_ENTRIES (entry, rows, row) {
    if (entry->column >= from && entry->column < to)
      return true;
  }
  return false;
}

LashSum *lash_sum_new(int n_columns)
{
  gsize room = n_columns + 1;
  LashSum *sum = g_malloc(sizeof *sum + room * (sizeof(LashEntry) + 2 * sizeof(double)));

  sum->weights = memset(sum->entries + room, 0, 2 * room * sizeof(double));
  sum->sizes = sum->weights + room;
  sum->n = 0;
  return sum;
}

void lash_sum_free(LashSum *sum)
{
  g_free(sum);
}

void lash_sum_add(LashSum *sum, int column, double weight)
{
  if (weight == 0)
    return;
  if (sum->sizes[column] == 0)
    sum->entries[sum->n++].column = column;
  sum->weights[column] += weight;
  sum->sizes[column] += fabs(weight);
}

const LashEntry *lash_sum_take(LashSum *sum, int *n)
{
  *n = 0;
  for (int i = 0; i < sum->n; i++) {
    int column = sum->entries[i].column;

    if (fabs(sum->weights[column]) > CANCELLATION * sum->sizes[column])
      sum->entries[(*n)++] = (LashEntry){column, sum->weights[column]};
    sum->weights[column] = sum->sizes[column] = 0;
  }
  sum->n = 0;
  return sum->entries;
}

void lash_sum_compose(LashSum *sum, const LashGap *gap, const LashRows *points, LashRows *rows)
{
  const LashEntry *entries;
  int n;

  for (int i = 0; i < gap->n; i++) {
    LASH_FOR_ENTRIES (entry, points, gap->point[i])
      lash_sum_add(sum, entry->column, gap->weight[i] * entry->weight);
  }
  entries = lash_sum_take(sum, &n);
  lash_rows_append(rows, entries, n);
}
