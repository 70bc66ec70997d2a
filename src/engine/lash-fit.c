#include "engine/lash-fit.h"

#include "engine/lash-elimination.h"
#include "engine/lash-factors.h"

#include <string.h>

/* The normal equations of a long chain lose digits, which solving again for what is left wins back. */
#define PASSES 3

typedef struct {
  LashGap gap;
  double value, weight;
} Demand;

struct LashFit {
  int n_points;
  double *values;
  LashElimination *elimination;
  GArray *demands;
};

LashFit *lash_fit_new(int n_points, double *values)
{
  LashFit *fit = g_new0(LashFit, 1);

  fit->n_points = n_points;
  fit->values = values;
  fit->elimination = lash_elimination_new(n_points);
  fit->demands = g_array_new(FALSE, FALSE, sizeof(Demand));
  return fit;
}

void lash_fit_free(LashFit *fit)
{
  lash_elimination_free(fit->elimination);
  g_array_unref(fit->demands);
  g_free(fit);
}

void lash_fit_demand(LashFit *fit, const LashGap *gap, double value, double weight)
{
  Demand demand = {*gap, value, weight};

  g_array_append_val(fit->demands, demand);
}

void lash_fit_demand_point(LashFit *fit, int point, double value)
{
  LashGap gap = lash_gap_between(LASH_GROUND, point);

  lash_fit_demand(fit, &gap, value, 1);
}

/* Uses up the freedom that the tier's demands can see, and returns it: a row for each point, over n motions. */
static LashRows *take_freedom(LashFit *fit, int *n)
{
  g_autoptr(LashRows) before = lash_elimination_express(fit->elimination);
  g_autofree int *motion = g_new0(int, fit->n_points + 1); /* For each variable, counted from 1. */
  LashRows *basis = lash_rows_new();

  *n = 0;
  for (guint i = 0; i < fit->demands->len; i++) {
    int pivot = lash_elimination_fix(fit->elimination, &g_array_index(fit->demands, Demand, i).gap);

    if (pivot >= 0)
      motion[pivot] = ++*n;
  }
  for (int point = 0; point < fit->n_points; point++) {
    LASH_FOR_ENTRIES (entry, before, point) {
      if (motion[entry->column] > 0)
        lash_rows_add(basis, motion[entry->column] - 1, entry->weight);
    }
    lash_rows_end(basis);
  }
  return basis;
}

static void meet_demands(LashFit *fit, const LashRows *basis, int n, const double *loads)
{
  const Demand *demands = (const Demand *)fit->demands->data;
  g_autoptr(LashRows) rows = lash_rows_new();
  g_autoptr(LashSum) sum = lash_sum_new(n);
  g_autoptr(GArray) triplets = lash_triplets_new();
  g_autoptr(LashFactors) factors = NULL;
  g_autofree double *change = g_new(double, n);

  for (guint i = 0; i < fit->demands->len; i++) {
    lash_sum_compose(sum, &demands[i].gap, basis, rows);
    lash_triplets_add_square(triplets, rows, (int)i, demands[i].weight);
  }
  factors = lash_factors_new(triplets, 0, n);
  for (int pass = 0; pass < PASSES && factors != NULL; pass++) {
    memset(change, 0, n * sizeof(double));
    for (int i = 0; i < rows->n; i++) {
      double miss = demands[i].value - lash_gap_value(&demands[i].gap, fit->values);

      lash_rows_spread(rows, i, demands[i].weight * miss, change);
    }
    for (int point = 0; point < fit->n_points && loads != NULL; point++)
      lash_rows_spread(basis, point, loads[point], change);
    lash_factors_solve(factors, change);
    for (int point = 0; point < fit->n_points; point++)
      fit->values[point] += lash_rows_dot(basis, point, change);
  }
}

void lash_fit_solve(LashFit *fit, const double *loads)
{
  g_autoptr(LashRows) basis = NULL;
  int n;

  if (fit->demands->len == 0)
    return;
  basis = take_freedom(fit, &n);
  if (n > 0)
    meet_demands(fit, basis, n, loads);
  g_array_set_size(fit->demands, 0);
}
