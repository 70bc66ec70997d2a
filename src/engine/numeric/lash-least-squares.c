#include "engine/numeric/lash-least-squares.h"

#include "engine/numeric/lash-elimination.h"
#include "engine/numeric/lash-factors.h"

#include <string.h>

/* The normal equations of a long chain lose digits, which solving again for what is left wins back. */
#define PASSES 3

typedef struct {
  LashGap gap;
  double value, weight;
} Demand;

typedef struct {
  LashGap gap, read;
  double weight;
} Coupling;

struct LashLeastSquares {
  int n_points;
  double *values;
  LashElimination *elimination;
  GArray *demands, *couplings;
};

LashLeastSquares *lash_least_squares_new(int n_points, double *values)
{
  LashLeastSquares *squares = g_new(LashLeastSquares, 1);

  *squares = (LashLeastSquares){n_points, values, lash_elimination_new(n_points),
                                g_array_new(FALSE, FALSE, sizeof(Demand)), g_array_new(FALSE, FALSE, sizeof(Coupling))};
  return squares;
}

void lash_least_squares_free(LashLeastSquares *squares)
{
  lash_elimination_free(squares->elimination);
  g_array_unref(squares->demands);
  g_array_unref(squares->couplings);
  g_free(squares);
}

void lash_least_squares_reset(LashLeastSquares *squares, double *values)
{
  squares->values = values;
  lash_elimination_reset(squares->elimination);
}

void lash_least_squares_hold(LashLeastSquares *squares, const LashGap *gap)
{
  lash_elimination_fix(squares->elimination, gap);
}

void lash_least_squares_couple(LashLeastSquares *squares, const LashGap *gap, const LashGap *read, double weight)
{
  Coupling coupling = {*gap, *read, weight};

  g_array_append_val(squares->couplings, coupling);
}

void lash_least_squares_demand(LashLeastSquares *squares, const LashGap *gap, double value, double weight)
{
  Demand demand = {*gap, value, weight};

  g_array_append_val(squares->demands, demand);
}

void lash_least_squares_demand_point(LashLeastSquares *squares, int point, double value)
{
  LashGap gap = lash_gap_between(LASH_GROUND, point);

  lash_least_squares_demand(squares, &gap, value, 1);
}

/* Uses up the freedom that the tier's demands can see, and returns it: a row for each point, over n motions. */
static LashRows *take_freedom(LashLeastSquares *squares, int *n)
{
  g_autoptr(LashRows) before = lash_elimination_express(squares->elimination);
  g_autofree int *motion = g_new0(int, squares->n_points + 1); /* For each variable, counted from 1. */
  LashRows *basis = lash_rows_new();

  *n = 0;
  for (guint i = 0; i < squares->demands->len; i++) {
    int pivot = lash_elimination_fix(squares->elimination, &g_array_index(squares->demands, Demand, i).gap);

    if (pivot >= 0)
      motion[pivot] = ++*n;
  }
  for (int point = 0; point < squares->n_points; point++) {
    LASH_FOR_ENTRIES (entry, before, point) {
      if (motion[entry->column] > 0)
        lash_rows_add(basis, motion[entry->column] - 1, entry->weight);
    }
    lash_rows_end(basis);
  }
  return basis;
}

/* Adds them to the matrix, and returns a row for the gap of each. */
static LashRows *add_couplings(const LashLeastSquares *squares, const LashRows *basis, LashSum *sum, GArray *triplets)
{
  const Coupling *couplings = (const Coupling *)squares->couplings->data;
  g_autoptr(LashRows) reads = squares->couplings->len > 0 ? lash_rows_new() : NULL;
  LashRows *gaps = lash_rows_new();

  for (int i = 0; i < (int)squares->couplings->len; i++) {
    lash_sum_compose(sum, &couplings[i].gap, basis, gaps);
    lash_sum_compose(sum, &couplings[i].read, basis, reads);
    LASH_FOR_ENTRIES (gap, gaps, i) {
      LASH_FOR_ENTRIES (read, reads, i)
        lash_triplets_add(triplets, gap->column, read->column, couplings[i].weight * gap->weight * read->weight);
    }
  }
  return gaps;
}

static void meet_demands(LashLeastSquares *squares, const LashRows *basis, int n, const double *loads)
{
  const Demand *demands = (const Demand *)squares->demands->data;
  g_autoptr(LashRows) rows = lash_rows_new();
  g_autoptr(LashSum) sum = lash_sum_new(n);
  g_autoptr(GArray) triplets = lash_triplets_new();
  g_autoptr(LashRows) coupled = add_couplings(squares, basis, sum, triplets);
  g_autoptr(LashFactors) factors = NULL;
  g_autofree double *change = g_new(double, n);

  for (guint i = 0; i < squares->demands->len; i++) {
    lash_sum_compose(sum, &demands[i].gap, basis, rows);
    lash_triplets_add_square(triplets, rows, (int)i, demands[i].weight);
  }
  factors = lash_factors_new(triplets, 0, n);
  for (int pass = 0; pass < PASSES && factors != NULL; pass++) {
    memset(change, 0, n * sizeof(double));
    for (int i = 0; i < rows->n; i++) {
      double miss = demands[i].value - lash_gap_value(&demands[i].gap, squares->values);

      lash_rows_spread(rows, i, demands[i].weight * miss, change);
    }
    for (int i = 0; i < coupled->n; i++) {
      const Coupling *coupling = &g_array_index(squares->couplings, Coupling, i);

      lash_rows_spread(coupled, i, -coupling->weight * lash_gap_value(&coupling->read, squares->values), change);
    }
    for (int point = 0; point < squares->n_points && loads != NULL; point++)
      lash_rows_spread(basis, point, loads[point], change);
    lash_factors_solve(factors, change);
    for (int point = 0; point < squares->n_points; point++)
      squares->values[point] += lash_rows_dot(basis, point, change);
  }
}

void lash_least_squares_solve(LashLeastSquares *squares, const double *loads)
{
  g_autoptr(LashRows) basis = NULL;
  int n = 0;

  if (squares->demands->len > 0 && lash_elimination_count_free(squares->elimination) > 0)
    basis = take_freedom(squares, &n);
  if (n > 0)
    meet_demands(squares, basis, n, loads);
  g_array_set_size(squares->demands, 0);
  g_array_set_size(squares->couplings, 0);
}
