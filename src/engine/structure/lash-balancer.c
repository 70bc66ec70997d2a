/* Newton's method on the loads r(u) of the damped coordinates: T·δ = r, where T = −∂r/∂u is the tangent damping.
 *
 * Forces that rise with their rates make r the slope of a concave function, the negative of the dissipation potential.
 * So δ·r falls along any line and is 0 at the best point on it, and a search for that zero converges from any guess,
 * even where a force is nearly a step. A force that falls with its rate can make T singular: a *fold*, where the
 * balance that the point has followed ends. */
#include "engine/structure/lash-balancer.h"

#include "engine/structure/lash-rounding.h"

#include <math.h>
#include <string.h>

/* A steep force takes about one for each decade from the guess to its width, and a tanh has no more than 16 of those.
 */
#define MOST_ITERATIONS 100
/* Halvings of a step that overshoots, down to the rounding of a double. */
#define MOST_HALVINGS 60
/* In SI. Where all has come to rest, each iteration leaves only the rounding of the one before, and never quite 0. */
#define LEAST_LOAD 1e-60
/* A rate below this share of its step, and of the speeds that make it up, is at rest already. */
#define AT_REST 1e-10
/* A point that gives way this many times more easily than its dampers alone allow may be near a fold. */
#define FOLD 100

void lash_balancer_load(const LashBalancer *balancer)
{
  lash_dynamics_load(balancer->dynamics, balancer->values, (LashOrder){0, balancer->values});
  if (balancer->push != 0)
    lash_rows_spread(balancer->dynamics->regime->laws, balancer->pushed, balancer->push,
                     balancer->values + balancer->dynamics->system->channels.balance);
}

bool lash_balancer_is_balanced(const LashBalancer *balancer, double share)
{
  const LashDynamics *dynamics = balancer->dynamics;
  const double *sizes = lash_rounding_loads(dynamics, balancer->values, share, 0);

  for (int i = dynamics->regime->damped.begin; i < dynamics->regime->damped.end; i++) {
    if (!(fabs(balancer->values[dynamics->system->channels.balance + i]) <= sizes[i] + LEAST_LOAD) || isinf(sizes[i]))
      return false;
  }
  return true;
}

/* The rounding of large forces on one point would outweigh, in δ·r, what small ones leave on another. */
static void drop_rounding(const LashBalancer *balancer)
{
  const LashDynamics *dynamics = balancer->dynamics;
  const double *sizes = lash_rounding_loads(dynamics, balancer->values, LASH_LOAD_ROUNDING, 0);
  double *loads = balancer->values + dynamics->system->channels.balance;

  for (int i = dynamics->regime->damped.begin; i < dynamics->regime->damped.end; i++)
    loads[i] = fabs(loads[i]) <= sizes[i] ? 0 : loads[i];
}

/* δ·r. */
static double find_power(const LashBalancer *balancer)
{
  const LashDynamics *dynamics = balancer->dynamics;
  double power = 0;

  for (int i = dynamics->regime->damped.begin; i < dynamics->regime->damped.end; i++)
    power += balancer->step[i] * balancer->values[dynamics->system->channels.balance + i];
  return power;
}

double lash_balancer_find_step(const LashBalancer *balancer, LashFactors *factors)
{
  lash_dynamics_residuals(balancer->dynamics, balancer->values, balancer->step);
  lash_factors_solve(factors, balancer->step);
  return find_power(balancer);
}

void lash_balancer_move(const LashBalancer *balancer, double share)
{
  LashIndices massless = balancer->dynamics->regime->massless;

  for (int i = massless.begin; i < massless.end; i++)
    balancer->speeds[i] = balancer->start[i] + share * balancer->step[i];
  lash_balancer_load(balancer);
}

/* The share of the step at which the first nonlinear law comes to rest, or 1. Smooth friction has a balance of its own
 * near there, in which the slightest mass would be caught. */
static double find_first_rest(const LashBalancer *balancer)
{
  const LashSystem *system = balancer->dynamics->system;
  const LashRegime *regime = balancer->dynamics->regime;
  double first = 1;

  for (int i = 0; i < system->tape->n_elements; i++) {
    int element = system->tape->elements[i], law = system->elements.law[element];
    double rate = balancer->values[system->channels.rate + element], change = 0;

    LASH_FOR_ENTRIES (entry, regime->laws, law)
      change += lash_is_among(entry->column, regime->damped) ? entry->weight * balancer->step[entry->column] : 0;
    if (system->element[element].is_nonlinear && rate * change < 0 &&
        fabs(rate) > AT_REST * (fabs(change) + lash_rows_size(regime->laws, law, balancer->speeds)))
      first = fmin(first, -rate / change);
  }
  return first;
}

/* Goes that far unless it overshoots by much, and else bisects for the zero of δ·r. */
static void search_line(const LashBalancer *balancer, double power)
{
  double low = 0, high = find_first_rest(balancer), share = high;

  for (int i = 0; i < MOST_HALVINGS; i++) {
    double left;

    lash_balancer_move(balancer, share);
    left = find_power(balancer);
    if (fabs(left) > power / 2) {
      drop_rounding(balancer);
      left = find_power(balancer);
    }
    if (fabs(left) <= power / 2 || (i == 0 && left > 0))
      return;
    *(left > 0 ? &low : &high) = share;
    share = (low + high) / 2;
  }
}

/* The rate that a unit force along the law's gap gives it. */
static double find_mobility(const LashBalancer *balancer, LashFactors *factors, int law)
{
  const LashRegime *regime = balancer->dynamics->regime;
  double mobility = 0;

  memset(balancer->step, 0, (regime->n_coordinates + balancer->dynamics->system->n_states) * sizeof(double));
  LASH_FOR_ENTRIES (entry, regime->laws, law) {
    if (lash_is_among(entry->column, regime->damped))
      balancer->step[entry->column] = entry->weight;
  }
  lash_factors_solve(factors, balancer->step);
  LASH_FOR_ENTRIES (entry, regime->laws, law)
    mobility += lash_is_among(entry->column, regime->damped) ? entry->weight * balancer->step[entry->column] : 0;
  return mobility;
}

void lash_balancer_find_fold(LashBalancer *balancer, LashJacobian *jacobian, LashFactors *tangent)
{
  const LashDynamics *dynamics = balancer->dynamics;
  const LashSystem *system = dynamics->system;

  balancer->falling = -1;
  balancer->is_unstable = false;
  for (int i = 0; i < system->tape->n_elements && balancer->falling < 0; i++) {
    int element = system->tape->elements[i], law = system->elements.law[element];
    double mobility;

    if (!system->element[element].is_nonlinear || !lash_regime_is_massless(dynamics->regime, law) ||
        (tangent != NULL && lash_jacobian_own_force(jacobian, element).rate <= -dynamics->gains.d[element]))
      continue;
    mobility = tangent != NULL ? find_mobility(balancer, tangent, law) : 0;
    balancer->is_unstable = !(mobility > 0);
    if (balancer->is_unstable || mobility >= FOLD * find_mobility(balancer, dynamics->regime->speed_factors, law))
      balancer->falling = law;
  }
}

/* Returns true once it is done. The last step is taken whole, for the sake of the elastic coordinates. */
static bool iterate(LashBalancer *balancer)
{
  LashDynamics *dynamics = balancer->dynamics;
  g_autoptr(LashJacobian) jacobian =
      lash_jacobian_new_by_value(dynamics->system, dynamics->behaviours, balancer->values);
  g_autoptr(LashFactors) tangent =
      lash_regime_factor_speeds(dynamics->regime, dynamics->system, dynamics->behaviours, jacobian);
  bool is_done = lash_balancer_is_balanced(balancer, LASH_LOAD_ROUNDING);
  double power;

  if (!is_done && lash_count(dynamics->regime->damped) > 1)
    drop_rounding(balancer);
  power = tangent != NULL ? lash_balancer_find_step(balancer, tangent) : NAN;
  memcpy(balancer->start, balancer->speeds, dynamics->regime->n_free * sizeof(double));
  /* Rounding must not decide which way it leaves a balance that is unstable. */
  if (power < 0 && balancer->push == 0 && lash_balancer_is_balanced(balancer, LASH_FOLD_PUSH)) {
    lash_balancer_find_fold(balancer, jacobian, tangent);
    if (balancer->is_unstable)
      return true;
    lash_balancer_find_step(balancer, tangent);
  }
  /* Where the tangent leads uphill, the dampers alone show the way. */
  if (!(power > 0) && (!is_done || tangent == NULL))
    power = lash_balancer_find_step(balancer, dynamics->regime->speed_factors);
  if (!is_done) {
    search_line(balancer, power);
    return false;
  }
  for (int i = dynamics->regime->massless.begin; i < dynamics->regime->massless.end; i++)
    balancer->speeds[i] += balancer->step[i];
  lash_balancer_find_fold(balancer, jacobian, tangent);
  return true;
}

bool lash_balancer_search(LashBalancer *balancer)
{
  lash_balancer_load(balancer);
  for (int i = 0; i < MOST_ITERATIONS; i++) {
    if (iterate(balancer))
      return true;
  }
  return false;
}
