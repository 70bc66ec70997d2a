/* Newton's method on the loads r(u) of the damped coordinates: T·δ = r, where T = −∂r/∂u is the tangent damping.
 *
 * Forces that rise with their rates make r the slope of a concave function, the negative of the dissipation potential.
 * So δ·r falls along any line and is 0 at the best point on it, and a search for that zero converges from any guess,
 * even where a force is nearly a step. A force that falls with its rate can make T singular: a *fold*, where the
 * balance that the point has followed ends. From there it leaps to the next, as the slightest mass would.
 *
 * A controller's force may depend on the speed of another point than it pushes, and then there is no potential. Where
 * the search fails, the points are given a small mass m and left to move, by (T + m/h)·δ = r in steps h that grow. */
#include "engine/structure/lash-massless.h"

#include "engine/structure/lash-rounding.h"

#include <math.h>
#include <string.h>

/* A steep force takes about one for each decade from the guess to its width, and a tanh has no more than 16 of those.
 */
#define MOST_ITERATIONS 100
/* Halvings of a step that overshoots, down to the rounding of a double. */
#define MOST_HALVINGS 60
/* A load below this share of the forces that make it up is their rounding. */
#define BALANCED 1e-14
/* In SI. Where all has come to rest, each iteration leaves only the rounding of the one before, and never quite 0. */
#define LEAST_LOAD 1e-60
/* A rate below this share of its step, and of the speeds that make it up, is at rest already. */
#define AT_REST 1e-10
/* A point that gives way this many times more easily than its dampers alone allow may be near a fold. The steps would
 * only ever come nearer to that, so it leaps once this share of the force that falls would push it over. */
#define FOLD 100
#define FOLD_PUSH 1e-10
/* A push that brings it just to the fold is doubled, but only so often. */
#define MOST_PUSHES 4

/* As the points are left to move, m/h starts at this, in SI, which is beyond any damper. It falls by the second factor
 * after a step that went as the tangent said, and else rises by the third, in so many steps at the most. */
#define FIRST_INERTIA 1e12
#define INERTIA_FALL 2
#define INERTIA_RISE 4
#define MOST_MOVES 1000

typedef struct {
  LashDynamics *dynamics;
  double *values, *speeds;
  double *start, *step; /* For each coordinate; the step also for each state. */
  double *guess;
  int pushed; /* A law, along whose gap `push` is added. */
  double push;
  int falling;      /* A law that may be near a fold at the last balance, or −1. */
  bool is_unstable; /* It is past it. */
} Solver;

static void load(const Solver *solver)
{
  lash_dynamics_load(solver->dynamics, solver->values, (LashOrder){0, solver->values});
  if (solver->push != 0)
    lash_rows_spread(solver->dynamics->regime->laws, solver->pushed, solver->push,
                     solver->values + solver->dynamics->system->channels.balance);
}

static bool is_balanced(const Solver *solver, double share)
{
  const LashDynamics *dynamics = solver->dynamics;
  const double *sizes = lash_rounding_loads(dynamics, solver->values, share, 0);

  for (int i = dynamics->regime->damped.begin; i < dynamics->regime->damped.end; i++) {
    if (!(fabs(solver->values[dynamics->system->channels.balance + i]) <= sizes[i] + LEAST_LOAD) || isinf(sizes[i]))
      return false;
  }
  return true;
}

/* The rounding of large forces on one point would outweigh, in δ·r, what small ones leave on another. */
static void drop_rounding(const Solver *solver)
{
  const LashDynamics *dynamics = solver->dynamics;
  const double *sizes = lash_rounding_loads(dynamics, solver->values, BALANCED, 0);
  double *loads = solver->values + dynamics->system->channels.balance;

  for (int i = dynamics->regime->damped.begin; i < dynamics->regime->damped.end; i++)
    loads[i] = fabs(loads[i]) <= sizes[i] ? 0 : loads[i];
}

/* δ·r. */
static double find_power(const Solver *solver)
{
  const LashDynamics *dynamics = solver->dynamics;
  double power = 0;

  for (int i = dynamics->regime->damped.begin; i < dynamics->regime->damped.end; i++)
    power += solver->step[i] * solver->values[dynamics->system->channels.balance + i];
  return power;
}

static double find_step(const Solver *solver, LashFactors *factors)
{
  lash_dynamics_residuals(solver->dynamics, solver->values, solver->step);
  lash_factors_solve(factors, solver->step);
  return find_power(solver);
}

static void move(const Solver *solver, double share)
{
  LashIndices massless = solver->dynamics->regime->massless;

  for (int i = massless.begin; i < massless.end; i++)
    solver->speeds[i] = solver->start[i] + share * solver->step[i];
  load(solver);
}

/* The share of the step at which the first nonlinear law comes to rest, or 1. Smooth friction has a balance of its own
 * near there, in which the slightest mass would be caught. */
static double find_first_rest(const Solver *solver)
{
  const LashSystem *system = solver->dynamics->system;
  const LashRegime *regime = solver->dynamics->regime;
  double first = 1;

  for (int i = 0; i < system->tape->n_elements; i++) {
    int element = system->tape->elements[i], law = system->elements.law[element];
    double rate = solver->values[system->channels.rate + element], change = 0;

    LASH_FOR_ENTRIES (entry, regime->laws, law)
      change += lash_is_among(entry->column, regime->damped) ? entry->weight * solver->step[entry->column] : 0;
    if (system->element[element].is_nonlinear && rate * change < 0 &&
        fabs(rate) > AT_REST * (fabs(change) + lash_rows_size(regime->laws, law, solver->speeds)))
      first = fmin(first, -rate / change);
  }
  return first;
}

/* Goes that far unless it overshoots by much, and else bisects for the zero of δ·r. */
static void search_line(const Solver *solver, double power)
{
  double low = 0, high = find_first_rest(solver), share = high;

  for (int i = 0; i < MOST_HALVINGS; i++) {
    double left;

    move(solver, share);
    left = find_power(solver);
    if (fabs(left) > power / 2) {
      drop_rounding(solver);
      left = find_power(solver);
    }
    if (fabs(left) <= power / 2 || (i == 0 && left > 0))
      return;
    *(left > 0 ? &low : &high) = share;
    share = (low + high) / 2;
  }
}

/* The rate that a unit force along the law's gap gives it. */
static double find_mobility(const Solver *solver, LashFactors *factors, int law)
{
  const LashRegime *regime = solver->dynamics->regime;
  double mobility = 0;

  memset(solver->step, 0, (regime->n_coordinates + solver->dynamics->system->n_states) * sizeof(double));
  LASH_FOR_ENTRIES (entry, regime->laws, law) {
    if (lash_is_among(entry->column, regime->damped))
      solver->step[entry->column] = entry->weight;
  }
  lash_factors_solve(factors, solver->step);
  LASH_FOR_ENTRIES (entry, regime->laws, law)
    mobility += lash_is_among(entry->column, regime->damped) ? entry->weight * solver->step[entry->column] : 0;
  return mobility;
}

/* With NULL for the tangent, it blames the first law that could be at fault. */
static void find_fold(Solver *solver, LashJacobian *jacobian, LashFactors *tangent)
{
  const LashDynamics *dynamics = solver->dynamics;
  const LashSystem *system = dynamics->system;

  solver->falling = -1;
  solver->is_unstable = false;
  for (int i = 0; i < system->tape->n_elements && solver->falling < 0; i++) {
    int element = system->tape->elements[i], law = system->elements.law[element];
    double mobility;

    if (!system->element[element].is_nonlinear || !lash_regime_is_massless(dynamics->regime, law) ||
        (tangent != NULL && lash_jacobian_own_force(jacobian, element).rate <= -dynamics->gains[element].d))
      continue;
    mobility = tangent != NULL ? find_mobility(solver, tangent, law) : 0;
    solver->is_unstable = !(mobility > 0);
    if (solver->is_unstable || mobility >= FOLD * find_mobility(solver, dynamics->regime->speed_factors, law))
      solver->falling = law;
  }
}

/* Returns true once it is done. The last step is taken whole, for the sake of the elastic coordinates. */
static bool iterate(Solver *solver)
{
  LashDynamics *dynamics = solver->dynamics;
  g_autoptr(LashJacobian) jacobian = lash_jacobian_new_by_value(dynamics->system, dynamics->behaviours, solver->values);
  g_autoptr(LashFactors) tangent =
      lash_regime_factor_speeds(dynamics->regime, dynamics->system, dynamics->behaviours, jacobian);
  bool is_done = is_balanced(solver, BALANCED);
  double power;

  if (!is_done && lash_count(dynamics->regime->damped) > 1)
    drop_rounding(solver);
  power = tangent != NULL ? find_step(solver, tangent) : NAN;
  memcpy(solver->start, solver->speeds, dynamics->regime->n_free * sizeof(double));
  /* Rounding must not decide which way it leaves a balance that is unstable. */
  if (power < 0 && solver->push == 0 && is_balanced(solver, FOLD_PUSH)) {
    find_fold(solver, jacobian, tangent);
    if (solver->is_unstable)
      return true;
    find_step(solver, tangent);
  }
  /* Where the tangent leads uphill, the dampers alone show the way. */
  if (!(power > 0) && (!is_done || tangent == NULL))
    power = find_step(solver, dynamics->regime->speed_factors);
  if (!is_done) {
    search_line(solver, power);
    return false;
  }
  for (int i = dynamics->regime->massless.begin; i < dynamics->regime->massless.end; i++)
    solver->speeds[i] += solver->step[i];
  find_fold(solver, jacobian, tangent);
  return true;
}

static bool search(Solver *solver)
{
  load(solver);
  for (int i = 0; i < MOST_ITERATIONS; i++) {
    if (iterate(solver))
      return true;
  }
  return false;
}

/* Of the damped coordinates' loads, less inertia·δ. */
static double sum_loads(const Solver *solver, double inertia)
{
  const LashDynamics *dynamics = solver->dynamics;
  double sum = 0;

  for (int i = dynamics->regime->damped.begin; i < dynamics->regime->damped.end; i++)
    sum += fabs(solver->values[dynamics->system->channels.balance + i] - inertia * solver->step[i]);
  return sum;
}

/* Returns whether the loads have changed about as the tangent says, and else takes the step back. */
static bool move_with_inertia(const Solver *solver, double inertia)
{
  const LashDynamics *dynamics = solver->dynamics;
  const LashRegime *regime = dynamics->regime;
  g_autoptr(LashJacobian) jacobian = lash_jacobian_new_by_value(dynamics->system, dynamics->behaviours, solver->values);
  g_autoptr(GArray) matrix = lash_regime_matrix(regime, dynamics->system, dynamics->behaviours, jacobian, 0);
  double before = sum_loads(solver, 0);

  for (int i = regime->damped.begin; i < regime->damped.end; i++)
    lash_triplets_add(matrix, i, i, inertia);

  g_autoptr(LashFactors) factors =
      lash_factors_new(matrix, regime->massless.begin, regime->massless.end + dynamics->system->n_states);

  if (factors == NULL || !(find_step(solver, factors) > 0))
    return false;
  memcpy(solver->start, solver->speeds, regime->n_free * sizeof(double));
  move(solver, 1);
  if (sum_loads(solver, inertia) <= before / 2)
    return true;
  move(solver, 0);
  return false;
}

static bool relax(const Solver *solver)
{
  double inertia = FIRST_INERTIA;

  load(solver);
  for (int i = 0; i < MOST_MOVES && !is_balanced(solver, BALANCED); i++)
    inertia = move_with_inertia(solver, inertia) ? inertia / INERTIA_FALL : inertia * INERTIA_RISE;
  return is_balanced(solver, BALANCED);
}

/* Modes that are only being tried may have no balance, and the points then run away. Where the search has left them,
 * the guards can still tell which modes to try next. */
static bool balance(Solver *solver, double push)
{
  gsize size = solver->dynamics->system->n_coordinates * sizeof(double);

  solver->push = push;
  memcpy(solver->guess, solver->speeds, size);
  if (search(solver))
    return true;
  if (!solver->dynamics->is_only_tried) {
    g_autofree double *searched = g_memdup2(solver->speeds, size);

    memcpy(solver->speeds, solver->guess, size);
    if (relax(solver) && search(solver))
      return true;
    memcpy(solver->speeds, searched, size);
  }
  find_fold(solver, NULL, NULL);
  return false;
}

static bool keeps_modes(const Solver *solver)
{
  const LashDynamics *dynamics = solver->dynamics;

  for (int element = 0; element < dynamics->system->elements.n; element++) {
    const LashBehaviour *behaviour = &dynamics->behaviours[element];

    for (int i = 0; i < behaviour->n_guards && dynamics->is_massless[element] && !behaviour->locked; i++) {
      const LashForm *form = &behaviour->guards[i].form;

      if (lash_form_value(form, &dynamics->system->channels, element, solver->values, 1) <
          -FOLD_PUSH * lash_form_size(dynamics, form, element, solver->values))
        return false;
    }
  }
  return true;
}

/* An event has made the balance unstable, as where a damped flank lets go. One way leads back into the old modes. */
static bool topple(Solver *solver, double push)
{
  gsize size = solver->dynamics->system->n_coordinates * sizeof(double);
  g_autofree double *speeds = g_memdup2(solver->speeds, size);

  if (balance(solver, push) && keeps_modes(solver))
    return true;
  memcpy(solver->speeds, speeds, size);
  return balance(solver, -push);
}

/* Near a fold, one of the two pushes is towards it, and the other changes nothing. */
static bool leap(Solver *solver)
{
  const LashDynamics *dynamics = solver->dynamics;
  int element = dynamics->system->elements.of_law[solver->falling];
  double push = FOLD_PUSH * lash_form_size(dynamics, &dynamics->behaviours[element].force, element, solver->values);

  solver->pushed = solver->falling;
  for (int i = 0; i < MOST_PUSHES; i++, push *= 2) {
    if ((solver->is_unstable && !topple(solver, push)) || !balance(solver, push) || !balance(solver, -push) ||
        !balance(solver, 0))
      return false;
    if (!solver->is_unstable)
      break;
  }
  return true;
}

void lash_massless_solve(LashDynamics *dynamics, double *values)
{
  const LashSystem *system = dynamics->system;
  int n = system->n_coordinates;
  g_autofree double *room = g_new0(double, 3 * n + system->n_states + 1);
  Solver solver = {
      dynamics, values, values + system->channels.speed, .start = room, .guess = room + n, .step = room + 2 * (gsize)n};
  bool is_found = balance(&solver, 0);

  if (is_found && solver.falling >= 0 && !dynamics->is_only_tried)
    is_found = leap(&solver);
  dynamics->is_near_fold = solver.falling >= 0;
  if (!is_found || solver.is_unstable)
    dynamics->folding = solver.falling;
}
