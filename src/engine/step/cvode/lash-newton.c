/* With the changes g of the gaps, z of the states and u of the speeds, the equations are
 *
 *   g − γ·G·u = b_g,    z − γ·z′ = b_z,    u − γ·M⁻¹·(the load) = b_u
 *
 * The first gives g from u. With u = b_u + δu and z = b_z + γ·z′, the others become (M/γ + D + γ·K)·(δu, z′) = the
 * loads and states' rates that b itself leaves, which is the regime's matrix. */
#include "engine/step/cvode/lash-newton.h"

#include "engine/step/cvode/lash-instability.h"

#include <math.h>
#include <string.h>

/* Newton's method still converges quickly with slopes that are off by this share. */
#define SLOPE_DRIFT 0.02
/* But they may go only this share of the way to where a damping would be 0, down to the least drift. */
#define APPROACH 0.5
#define LEAST_DRIFT 1e-6

struct LashNewton {
  LashDynamics *dynamics;
  LashFactors *factors;
  double gamma, *values; /* Those that the factors were made with. */
  double most_drift;
  LashInstability *instability;
  double *slice, *unknowns;
};

LashNewton *lash_newton_new(LashDynamics *dynamics)
{
  LashNewton *newton = g_new0(LashNewton, 1);
  const LashSystem *system = dynamics->system;

  newton->dynamics = dynamics;
  newton->values = g_new0(double, system->channels.size);
  newton->slice = g_new0(double, system->channels.size);
  newton->unknowns = g_new0(double, system->channels.rate);
  newton->instability = lash_instability_new(system->n_coordinates);
  return newton;
}

void lash_newton_free(LashNewton *newton)
{
  lash_factors_free(newton->factors);
  g_free(newton->values);
  g_free(newton->slice);
  g_free(newton->unknowns);
  g_free(newton->instability);
  g_free(newton);
}

void lash_newton_forget(LashNewton *newton)
{
  lash_instability_forget(newton->instability);
  newton->most_drift = SLOPE_DRIFT;
  g_clear_pointer(&newton->factors, lash_factors_free);
}

/* The largest share by which a slope has changed since the factors were made. */
static double find_drift(const LashNewton *newton, const double *values)
{
  const LashTape *tape = newton->dynamics->system->tape;
  double drift = 0;

  for (const LashNode *node = tape->nodes; node < tape->nodes + tape->n_nodes; node++) {
    LashEntry now[2], then[2];

    if (lash_node_is_linear(node))
      continue;
    lash_node_slopes(node, newton->values, then);
    for (int i = lash_node_slopes(node, values, now) - 1; i >= 0; i--) {
      if (fabs(now[i].weight - then[i].weight) > drift * fabs(now[i].weight))
        drift = fabs(now[i].weight - then[i].weight) / fabs(now[i].weight);
    }
  }
  return drift;
}

/* Leaves no factors if the step is too long for a motion that grows. */
static void factor(LashNewton *newton, double gamma, const double *values, double drift)
{
  const LashDynamics *dynamics = newton->dynamics;
  const LashSystem *system = dynamics->system;
  g_autoptr(LashJacobian) jacobian = lash_jacobian_new(system, dynamics->behaviours, values);
  g_autoptr(GArray) matrix = lash_triplets_new(), stiffness = lash_triplets_new();
  double changes_left;

  g_clear_pointer(&newton->factors, lash_factors_free);
  lash_regime_linearize(dynamics->regime, system, dynamics->behaviours, jacobian, matrix, stiffness);
  changes_left = lash_instability_watch(newton->instability, dynamics->regime, matrix, stiffness);
  if (drift > 0)
    newton->most_drift = CLAMP(APPROACH * changes_left * drift, LEAST_DRIFT, SLOPE_DRIFT);
  newton->gamma = gamma;
  if (system->tape->is_nonlinear)
    memcpy(newton->values, values, system->channels.size * sizeof(double));
  if (lash_instability_is_hidden(newton->instability, dynamics->regime, matrix, gamma))
    return;
  lash_regime_complete_matrix(dynamics->regime, matrix, stiffness, gamma);
  newton->factors = lash_factors_new(matrix, 0, dynamics->regime->n_free + system->n_states);
}

/* Moves the slice's gaps as its speeds do. */
static void follow_speeds(const LashNewton *newton, const double *b)
{
  const LashSystem *system = newton->dynamics->system;
  const LashChannels *channels = &system->channels;
  double *slice = newton->slice;

  for (int element = 0; element < system->elements.n; element++) {
    slice[channels->rate + element] =
        lash_rows_dot(newton->dynamics->regime->laws, system->elements.law[element], slice + channels->speed);
    slice[channels->gap + element] = b[channels->gap + element] + newton->gamma * slice[channels->rate + element];
  }
}

bool lash_newton_solve(LashNewton *newton, double gamma, const double *values, const double *b, double *x)
{
  const LashSystem *system = newton->dynamics->system;
  const LashChannels *channels = &system->channels;
  const LashRegime *regime = newton->dynamics->regime;
  const LashOrder change = {1, newton->values};
  double *slice = newton->slice, *unknowns = newton->unknowns, drift = find_drift(newton, values);

  if (newton->factors == NULL || gamma != newton->gamma || drift > newton->most_drift)
    factor(newton, gamma, values, drift);
  if (newton->factors == NULL)
    return false;
  for (int i = channels->state; i < channels->rate; i++)
    slice[i] = i < channels->speed + regime->massive.end ? b[i] : 0;
  follow_speeds(newton, b);
  lash_dynamics_load(newton->dynamics, slice, change);
  memcpy(unknowns, slice + channels->balance, regime->massive.end * sizeof(double));
  lash_dynamics_residuals(newton->dynamics, slice, unknowns);
  lash_factors_solve(newton->factors, unknowns);

  for (int i = 0; i < regime->n_free; i++)
    slice[channels->speed + i] += unknowns[i];
  for (int i = 0; i < system->n_states; i++)
    slice[channels->state + i] += gamma * unknowns[regime->n_free + i];
  follow_speeds(newton, b);
  for (int i = 0; i < channels->rate; i++)
    x[i] = i < channels->speed + regime->massive.end ? slice[i] : b[i];
  if (system->tape->first_argument > 0)
    lash_tape_sweep(system, newton->dynamics->behaviours, slice, change);
  for (int i = 0; i < system->tape->first_argument; i++) {
    double result = slice[system->tape->results[i].channel];

    x[channels->rate + i] = b[channels->rate + i] + (isfinite(result) ? gamma * result : 0);
  }
  return true;
}
