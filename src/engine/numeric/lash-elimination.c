#include "engine/numeric/lash-elimination.h"

#include <math.h>
#include <string.h>

typedef struct {
  bool used;     /* It is then the sum of its entries, whose variables may since have been used up in turn. */
  int first, n;  /* In the pool. */
  int followers; /* How many variables lead to it. */
} Variable;

struct LashElimination {
  int n_points, n_claims, n_used;
  Variable *variables;
  GArray *pool; /* LashEntry. */
  GArray *stack;
  LashSum *sum;
};

LashElimination *lash_elimination_new(int n_points)
{
  LashElimination *elimination = g_new0(LashElimination, 1);

  elimination->n_points = n_points;
  elimination->variables = g_new0(Variable, 2 * n_points + 1);
  elimination->pool = g_array_new(FALSE, FALSE, sizeof(LashEntry));
  elimination->stack = g_array_new(FALSE, FALSE, sizeof(int));
  elimination->sum = lash_sum_new(2 * n_points);
  return elimination;
}

void lash_elimination_free(LashElimination *elimination)
{
  g_free(elimination->variables);
  g_array_unref(elimination->pool);
  g_array_unref(elimination->stack);
  lash_sum_free(elimination->sum);
  g_free(elimination);
}

void lash_elimination_reset(LashElimination *elimination)
{
  memset(elimination->variables, 0, 2 * sizeof(Variable) * elimination->n_points);
  elimination->pool->len = 0;
  elimination->n_claims = elimination->n_used = 0;
}

static LashEntry entry_of(const LashElimination *elimination, int variable, int index)
{
  return g_array_index(elimination->pool, LashEntry, elimination->variables[variable].first + index);
}

static bool is_stale(const LashElimination *elimination, int variable)
{
  for (int i = 0; i < elimination->variables[variable].n; i++) {
    if (elimination->variables[entry_of(elimination, variable, i).column].used)
      return true;
  }
  return false;
}

/* The variable must not be stale. */
static void add_to_sum(LashElimination *elimination, int variable, double weight)
{
  if (!elimination->variables[variable].used)
    lash_sum_add(elimination->sum, variable, weight);
  for (int i = 0; i < elimination->variables[variable].n; i++) {
    LashEntry entry = entry_of(elimination, variable, i);

    lash_sum_add(elimination->sum, entry.column, weight * entry.weight);
  }
}

static void rewrite(LashElimination *elimination, int variable)
{
  Variable *record = &elimination->variables[variable];
  const LashEntry *entries;

  for (int i = 0; i < record->n; i++) {
    LashEntry entry = entry_of(elimination, variable, i);

    add_to_sum(elimination, entry.column, entry.weight);
  }
  entries = lash_sum_take(elimination->sum, &record->n);
  record->first = (int)elimination->pool->len;
  g_array_append_vals(elimination->pool, entries, record->n);
}

static void refresh(LashElimination *elimination, int variable)
{
  GArray *stack = elimination->stack;

  if (is_stale(elimination, variable))
    g_array_append_val(stack, variable);
  while (stack->len > 0) {
    guint depth = stack->len;
    int top = g_array_index(stack, int, depth - 1);

    for (int i = 0; i < elimination->variables[top].n; i++) {
      int next = entry_of(elimination, top, i).column;

      if (is_stale(elimination, next))
        g_array_append_val(stack, next);
    }
    if (stack->len == depth) {
      if (is_stale(elimination, top))
        rewrite(elimination, top);
      g_array_set_size(stack, depth - 1);
    }
  }
}

/* The largest weight keeps the elimination stable; among equals, the fewest followers keep paths short. */
static const LashEntry *choose_pivot(const LashElimination *elimination, const LashEntry *entries, int n)
{
  const LashEntry *best = NULL;

  for (const LashEntry *entry = entries; entry < entries + n; entry++) {
    if (entry->column >= elimination->n_points)
      continue;
    if (best == NULL || fabs(entry->weight) > fabs(best->weight) ||
        (fabs(entry->weight) == fabs(best->weight) &&
         elimination->variables[entry->column].followers < elimination->variables[best->column].followers))
      best = entry;
  }
  return best;
}

/* The gap in the variables that are left, good until the sum is used again. */
static const LashEntry *substitute(LashElimination *elimination, const LashGap *gap, int *n)
{
  for (int i = 0; i < gap->n; i++)
    refresh(elimination, gap->point[i]);
  for (int i = 0; i < gap->n; i++)
    add_to_sum(elimination, gap->point[i], gap->weight[i]);
  return lash_sum_take(elimination->sum, n);
}

/* The sum of the sizes of the terms that one variable has in the gap, whose points must not be stale. */
static double size_of_terms(const LashElimination *elimination, const LashGap *gap, int variable)
{
  double size = 0;

  for (int i = 0; i < gap->n; i++) {
    if (gap->point[i] == variable)
      size += fabs(gap->weight[i]);
    for (int k = 0; k < elimination->variables[gap->point[i]].n; k++) {
      LashEntry entry = entry_of(elimination, gap->point[i], k);

      size += entry.column == variable ? fabs(gap->weight[i] * entry.weight) : 0;
    }
  }
  return size;
}

double lash_elimination_share_left(LashElimination *elimination, const LashGap *gap)
{
  int n;
  const LashEntry *entries = substitute(elimination, gap, &n);
  double share = 0;

  for (int i = 0; i < n && share < 1; i++)
    share = fmax(share, fabs(entries[i].weight) / size_of_terms(elimination, gap, entries[i].column));
  return share;
}

static int eliminate(LashElimination *elimination, const LashGap *gap, bool claim)
{
  int n;
  const LashEntry *entries = substitute(elimination, gap, &n), *pivot = choose_pivot(elimination, entries, n);
  Variable *record;

  if (pivot == NULL)
    return -1;

  record = &elimination->variables[pivot->column];
  record->used = true;
  elimination->n_used++;
  record->first = (int)elimination->pool->len;
  for (const LashEntry *entry = entries; entry < entries + n; entry++) {
    LashEntry term = {entry->column, -entry->weight / pivot->weight};

    if (entry != pivot) {
      Variable *leader = &elimination->variables[entry->column];

      g_array_append_val(elimination->pool, term);
      leader->followers = MIN(leader->followers + record->followers + 1, elimination->n_points);
    }
  }
  if (claim) {
    LashEntry term = {elimination->n_points + elimination->n_claims++, 1 / pivot->weight};

    g_array_append_val(elimination->pool, term);
  }
  record->n = (int)elimination->pool->len - record->first;
  return pivot->column;
}

int lash_elimination_fix(LashElimination *elimination, const LashGap *gap)
{
  return eliminate(elimination, gap, false);
}

int lash_elimination_claim(LashElimination *elimination, const LashGap *gap)
{
  return eliminate(elimination, gap, true);
}

int lash_elimination_count_free(const LashElimination *elimination)
{
  return elimination->n_points - elimination->n_used;
}

bool lash_elimination_is_free(const LashElimination *elimination, int point)
{
  return !elimination->variables[point].used;
}

LashRows *lash_elimination_express(LashElimination *elimination)
{
  LashRows *rows = lash_rows_new();

  for (int point = 0; point < elimination->n_points; point++) {
    refresh(elimination, point);
    if (!elimination->variables[point].used)
      lash_rows_add(rows, point, 1);
    for (int i = 0; i < elimination->variables[point].n; i++) {
      LashEntry entry = entry_of(elimination, point, i);

      lash_rows_add(rows, entry.column, entry.weight);
    }
    lash_rows_end(rows);
  }
  return rows;
}
