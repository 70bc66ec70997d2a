#include "engine/step/cvode/lash-instability.h"

#include <math.h>

/* BDF follows a motion while |d| + γ·|k| is within this share of m/γ. */
#define GROWTH_SHARE 0.25

enum {
  MASS,
  DAMPING,
  STIFFNESS,
  N_MATRICES
};

struct LashInstability {
  int n;
  struct {
    double own[N_MATRICES], last_damping;
  } coordinates[];
};

LashInstability *lash_instability_new(int n_coordinates)
{
  LashInstability *instability = g_malloc0(sizeof *instability + n_coordinates * sizeof instability->coordinates[0]);

  instability->n = n_coordinates;
  return instability;
}

void lash_instability_forget(LashInstability *instability)
{
  for (int i = 0; i < instability->n; i++)
    instability->coordinates[i].own[DAMPING] = NAN;
}

static void sum_diagonal(LashInstability *instability, int matrix, const GArray *triplets)
{
  for (int i = 0; i < instability->n; i++)
    instability->coordinates[i].own[matrix] = 0;
  for (guint i = 0; i < triplets->len; i++) {
    const LashTriplet *triplet = &g_array_index(triplets, LashTriplet, i);

    if (triplet->row == triplet->column && triplet->row < instability->n)
      instability->coordinates[triplet->row].own[matrix] += triplet->value;
  }
}

double lash_instability_watch(LashInstability *instability, const LashRegime *regime, const GArray *damping,
                              const GArray *stiffness)
{
  double left = INFINITY;

  for (int i = 0; i < instability->n; i++)
    instability->coordinates[i].last_damping = instability->coordinates[i].own[DAMPING];
  sum_diagonal(instability, MASS, regime->mass);
  sum_diagonal(instability, DAMPING, damping);
  sum_diagonal(instability, STIFFNESS, stiffness);
  for (int i = 0; i < regime->massive.end; i++) {
    double now = instability->coordinates[i].own[DAMPING],
           change = fabs(instability->coordinates[i].last_damping - now);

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

bool lash_instability_is_hidden(const LashInstability *instability, const LashRegime *regime, const GArray *damping,
                                double gamma)
{
  for (int i = 0; i < regime->massive.end; i++) {
    const double *own = instability->coordinates[i].own;

    if (own[DAMPING] < 0 && gamma * fabs(own[STIFFNESS]) - own[DAMPING] > GROWTH_SHARE * own[MASS] / gamma)
      return true;
  }
  return regime->massive.end > 0 && has_falling_part(damping) && grows_between(regime, damping, GROWTH_SHARE / gamma);
}
