#include "engine/step/cvode/lash-growth.h"

#include <math.h>

/* BDF follows a motion while |d| + γ·|k| is within this share of m/γ. */
#define GROWTH_SHARE 0.25

enum {
  MASS,
  DAMPING,
  STIFFNESS,
  N_MATRICES
};

struct LashGrowth {
  int n;
  struct {
    double own[N_MATRICES], last_damping;
  } coordinates[];
};

LashGrowth *lash_growth_new(int n_coordinates)
{
  LashGrowth *growth = g_malloc0(sizeof *growth + n_coordinates * sizeof growth->coordinates[0]);

  growth->n = n_coordinates;
  return growth;
}

void lash_growth_forget(LashGrowth *growth)
{
  for (int i = 0; i < growth->n; i++)
    growth->coordinates[i].own[DAMPING] = NAN;
}

static void sum_diagonal(LashGrowth *growth, int matrix, const GArray *triplets)
{
  for (int i = 0; i < growth->n; i++)
    growth->coordinates[i].own[matrix] = 0;
  for (guint i = 0; i < triplets->len; i++) {
    const LashTriplet *triplet = &g_array_index(triplets, LashTriplet, i);

    if (triplet->row == triplet->column && triplet->row < growth->n)
      growth->coordinates[triplet->row].own[matrix] += triplet->value;
  }
}

double lash_growth_watch(LashGrowth *growth, const LashRegime *regime, const GArray *damping, const GArray *stiffness)
{
  double left = INFINITY;

  for (int i = 0; i < growth->n; i++)
    growth->coordinates[i].last_damping = growth->coordinates[i].own[DAMPING];
  sum_diagonal(growth, MASS, regime->mass);
  sum_diagonal(growth, DAMPING, damping);
  sum_diagonal(growth, STIFFNESS, stiffness);
  for (int i = 0; i < regime->massive.end; i++) {
    double now = growth->coordinates[i].own[DAMPING], change = fabs(growth->coordinates[i].last_damping - now);

    if (now > 0 && change > 0)
      left = fmin(left, now / change);
  }
  return left;
}

static bool has_falling_part(const GArray *damping)
{
  for (guint i = 0; i < damping->len; i++) {
    const LashTriplet *triplet = &g_array_index(damping, LashTriplet, i);

    if (triplet->row == triplet->column && triplet->value < 0)
      return true;
  }
  return false;
}

/* Light masses that each have damping enough may still run away from each other. det(M·s + D) is positive for a large
 * s, so where it is negative, something grows faster than at s. */
static bool grows_between(const LashRegime *regime, const GArray *damping, double rate)
{
  g_autoptr(GArray) matrix = g_array_copy((GArray *)damping), stiffness = lash_triplets_new();
  g_autoptr(LashFactors) factors = NULL;

  lash_regime_complete_matrix(regime, matrix, stiffness, 1 / rate);
  factors = lash_factors_new(matrix, 0, regime->damped.end);
  return factors != NULL && lash_factors_have_negative_determinant(factors);
}

bool lash_growth_is_hidden(const LashGrowth *growth, const LashRegime *regime, const GArray *damping, double gamma)
{
  for (int i = 0; i < regime->massive.end; i++) {
    const double *own = growth->coordinates[i].own;

    if (own[DAMPING] < 0 && gamma * fabs(own[STIFFNESS]) - own[DAMPING] > GROWTH_SHARE * own[MASS] / gamma)
      return true;
  }
  return regime->massive.end > 0 && has_falling_part(damping) && grows_between(regime, damping, GROWTH_SHARE / gamma);
}
