#include "engine/numeric/lash-factors.h"

#include <suitesparse/klu.h>

struct LashFactors {
  int from, n;
  double *inverse_diagonal;
  klu_common common;
  klu_symbolic *symbolic;
  klu_numeric *numeric;
};

/* Compressed columns, as KLU wants them. */
typedef struct {
  int *first, *rows;
  double *values;
} Columns;

GArray *lash_triplets_new(void)
{
  return g_array_new(FALSE, FALSE, sizeof(LashTriplet));
}

void lash_triplets_add(GArray *triplets, int row, int column, double value)
{
  LashTriplet triplet = {row, column, value};

  if (value != 0)
    g_array_append_val(triplets, triplet);
}

void lash_triplets_add_square(GArray *triplets, const LashRows *rows, int row, double factor)
{
  LASH_FOR_ENTRIES (left, rows, row) {
    LASH_FOR_ENTRIES (right, rows, row)
      lash_triplets_add(triplets, left->column, right->column, factor * left->weight * right->weight);
  }
}

static bool inside(const LashTriplet *triplet, int from, int n)
{
  return triplet->row >= from && triplet->row < from + n && triplet->column >= from && triplet->column < from + n;
}

static void merge_repeats(Columns *columns, int n)
{
  g_autofree int *place = g_new0(int, n + 1); /* Of each row's newest entry, plus 1. */
  int kept = 0;

  for (int column = 0; column < n; column++) {
    int begin = columns->first[column], end = columns->first[column + 1];

    columns->first[column] = kept;
    for (int i = begin; i < end; i++) {
      int row = columns->rows[i];

      if (place[row] > columns->first[column]) {
        columns->values[place[row] - 1] += columns->values[i];
      } else {
        columns->rows[kept] = row;
        columns->values[kept] = columns->values[i];
        place[row] = ++kept;
      }
    }
  }
  columns->first[n] = kept;
}

static Columns compress(const GArray *triplets, int from, int n)
{
  const LashTriplet *all = (const LashTriplet *)triplets->data;
  Columns columns = {g_new0(int, n + 2), g_new(int, triplets->len + 1), g_new(double, triplets->len + 1)};

  for (guint i = 0; i < triplets->len; i++) {
    if (inside(&all[i], from, n))
      columns.first[all[i].column - from + 2]++;
  }
  for (int column = 0; column < n; column++)
    columns.first[column + 2] += columns.first[column + 1];
  for (guint i = 0; i < triplets->len; i++) {
    if (inside(&all[i], from, n)) {
      int place = columns.first[all[i].column - from + 1]++;

      columns.rows[place] = all[i].row - from;
      columns.values[place] = all[i].value;
    }
  }
  merge_repeats(&columns, n);
  return columns;
}

static bool is_diagonal(const Columns *columns, int n)
{
  for (int column = 0; column < n; column++) {
    if (columns->first[column + 1] != column + 1 || columns->rows[column] != column || columns->values[column] == 0)
      return false;
  }
  return true;
}

LashFactors *lash_factors_new(const GArray *triplets, int from, int to)
{
  LashFactors *factors = g_new0(LashFactors, 1);
  Columns columns = compress(triplets, from, to - from);

  factors->from = from;
  factors->n = to - from;
  if (is_diagonal(&columns, factors->n)) {
    factors->inverse_diagonal = g_new(double, factors->n + 1);
    for (int i = 0; i < factors->n; i++)
      factors->inverse_diagonal[i] = 1 / columns.values[i];
  } else {
    klu_defaults(&factors->common);
    factors->common.tol = 0.1; /* KLU's own 0.001 suits circuits, and gives up digits that events need. */
    factors->symbolic = klu_analyze(factors->n, columns.first, columns.rows, &factors->common);
    if (factors->symbolic != NULL)
      factors->numeric = klu_factor(columns.first, columns.rows, columns.values, factors->symbolic, &factors->common);
    if (factors->numeric == NULL)
      g_clear_pointer(&factors, lash_factors_free);
  }
  g_free(columns.first);
  g_free(columns.rows);
  g_free(columns.values);
  return factors;
}

void lash_factors_free(LashFactors *factors)
{
  if (factors == NULL)
    return;
  if (factors->numeric != NULL)
    klu_free_numeric(&factors->numeric, &factors->common);
  if (factors->symbolic != NULL)
    klu_free_symbolic(&factors->symbolic, &factors->common);
  g_free(factors->inverse_diagonal);
  g_free(factors);
}

void lash_factors_solve(LashFactors *factors, double *vector)
{
  vector += factors->from;
  if (factors->inverse_diagonal == NULL) {
    klu_solve(factors->symbolic, factors->numeric, factors->n, 1, vector, &factors->common);
    return;
  }
  for (int i = 0; i < factors->n; i++)
    vector[i] *= factors->inverse_diagonal[i];
}

const double *lash_factors_inverse_diagonal(const LashFactors *factors)
{
  return factors->inverse_diagonal;
}

static bool is_odd(const int *permutation, int n)
{
  g_autofree bool *is_seen = g_new0(bool, n + 1);
  bool odd = false;

  for (int first = 0; first < n; first++) {
    for (int i = permutation[first]; !is_seen[first] && i != first; i = permutation[i]) {
      is_seen[i] = true;
      odd = !odd;
    }
  }
  return odd;
}

/* KLU scales the rows by positive numbers, and its L has ones on the diagonal. */
bool lash_factors_have_negative_determinant(const LashFactors *factors)
{
  const klu_numeric *numeric = factors->numeric;
  const double *pivots = numeric != NULL ? numeric->Udiag : factors->inverse_diagonal;
  bool is_negative = numeric != NULL && is_odd(numeric->Pnum, factors->n) != is_odd(factors->symbolic->Q, factors->n);

  for (int i = 0; i < factors->n; i++)
    is_negative ^= pivots[i] < 0;
  return is_negative;
}
