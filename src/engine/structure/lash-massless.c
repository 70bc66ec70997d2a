/* Finds the speeds that the points without mass would come to with the slightest mass.
 *
 * Newton's method nearly always does (lash-balancer.c). But past a fold there is no balance nearby, and a controller
 * whose force depends on the speed of another point than it pushes leaves no potential to search in. The points are
 * then given a small mass m and left to move, by (T + m/h)·δ = r in steps h that grow. At a fold, that is a leap. */
#include "engine/structure/lash-massless.h"

#include "engine/structure/lash-balancer.h"
#include "engine/structure/lash-rounding.h"

#include <math.h>
#include <string.h>

/* As the points are left to move, m/h starts at this, in SI, which is beyond any damper. It falls by the second factor
 * after a step that went as the tangent said, and else rises by the third, in so many steps at the most. */
#define FIRST_INERTIA 1e12
#define INERTIA_FALL 2
#define INERTIA_RISE 4
#define MOST_MOVES 1000
/* A push that brings it just to the fold is doubled, but only so often. */
#define MOST_PUSHES 4

/* Of the damped coordinates' loads, less inertia·δ. */
static double sum_loads(const LashBalancer *balancer, double inertia)
{
  const LashDynamics *dynamics = balancer->dynamics;
  double sum = 0;

  for (int i = dynamics->regime->damped.begin; i < dynamics->regime->damped.end; i++)
    sum += fabs(balancer->values[dynamics->system->channels.balance + i] - inertia * balancer->step[i]);
  return sum;
}

/* Returns whether the loads have changed about as the tangent says, and else takes the step back. */
static bool move_with_inertia(const LashBalancer *balancer, double inertia)
{
  const LashDynamics *dynamics = balancer->dynamics;
  const LashRegime *regime = dynamics->regime;
  g_autoptr(LashJacobian) jacobian =
      lash_jacobian_new_by_value(dynamics->system, dynamics->behaviours, balancer->values);
  g_autoptr(GArray) matrix = lash_regime_speed_matrix(regime, dynamics->system, dynamics->behaviours, jacobian);
  double before = sum_loads(balancer, 0);

  for (int i = regime->damped.begin; i < regime->damped.end; i++)
    lash_triplets_add(matrix, i, i, inertia);

  g_autoptr(LashFactors) factors =
      lash_factors_new(matrix, regime->massless.begin, regime->massless.end + dynamics->system->n_states);

  if (factors == NULL || !(lash_balancer_find_step(balancer, factors) > 0))
    return false;
  memcpy(balancer->start, balancer->speeds, regime->n_free * sizeof(double));
  lash_balancer_move(balancer, 1);
  if (sum_loads(balancer, inertia) <= before / 2)
    return true;
  lash_balancer_move(balancer, 0);
  return false;
}

/* It may stall at the rounding of a steep force, from where the search gets on. */
static void relax(const LashBalancer *balancer)
{
  double inertia = FIRST_INERTIA;

  lash_balancer_load(balancer);
  for (int i = 0; i < MOST_MOVES && !lash_balancer_is_balanced(balancer, LASH_LOAD_ROUNDING); i++)
    inertia = move_with_inertia(balancer, inertia) ? inertia / INERTIA_FALL : inertia * INERTIA_RISE;
}

/* Modes that are only being tried may have no balance, and the points then run away. Where the search has left them,
 * the guards can still tell which modes to try next. */
static bool balance(LashBalancer *balancer, double push)
{
  gsize size = balancer->dynamics->system->n_coordinates * sizeof(double);

  balancer->push = push;
  memcpy(balancer->guess, balancer->speeds, size);
  if (lash_balancer_search(balancer))
    return true;
  if (!balancer->dynamics->is_only_tried) {
    g_autofree double *searched = g_memdup2(balancer->speeds, size);

    memcpy(balancer->speeds, balancer->guess, size);
    relax(balancer);
    if (lash_balancer_search(balancer))
      return true;
    memcpy(balancer->speeds, searched, size);
  }
  lash_balancer_find_fold(balancer, NULL, NULL);
  return false;
}

static bool keeps_modes(const LashBalancer *balancer)
{
  const LashDynamics *dynamics = balancer->dynamics;

  for (int element = 0; element < dynamics->system->elements.n; element++) {
    const LashBehaviour *behaviour = &dynamics->behaviours[element];

    for (int i = 0; i < behaviour->n_guards && dynamics->is_massless[element] && !behaviour->locked; i++) {
      const LashForm *form = &behaviour->guards[i].form;

      if (lash_form_value(form, &dynamics->system->channels, element, balancer->values, 1) <
          -LASH_FOLD_PUSH * lash_form_size(dynamics, form, element, balancer->values))
        return false;
    }
  }
  return true;
}

/* An event has made the balance unstable, as where a damped flank lets go. One way leads back into the old modes. */
static bool topple(LashBalancer *balancer, double push)
{
  gsize size = balancer->dynamics->system->n_coordinates * sizeof(double);
  g_autofree double *speeds = g_memdup2(balancer->speeds, size);

  if (balance(balancer, push) && keeps_modes(balancer))
    return true;
  memcpy(balancer->speeds, speeds, size);
  return balance(balancer, -push);
}

/* Near a fold, one of the two pushes is towards it, and the other changes nothing. */
static bool leap(LashBalancer *balancer)
{
  const LashDynamics *dynamics = balancer->dynamics;
  int element = dynamics->system->elements.of_law[balancer->falling];
  double push =
      LASH_FOLD_PUSH * lash_form_size(dynamics, &dynamics->behaviours[element].force, element, balancer->values);

  balancer->pushed = balancer->falling;
  for (int i = 0; i < MOST_PUSHES; i++, push *= 2) {
    if ((balancer->is_unstable && !topple(balancer, push)) || !balance(balancer, push) || !balance(balancer, -push) ||
        !balance(balancer, 0))
      return false;
    if (!balancer->is_unstable)
      break;
  }
  return true;
}

void lash_massless_solve(LashDynamics *dynamics, double *values)
{
  const LashSystem *system = dynamics->system;
  int n = system->n_coordinates;
  g_autofree double *room = g_new0(double, 3 * n + system->n_states + 1);
  LashBalancer balancer = {
      dynamics, values, values + system->channels.speed, .start = room, .guess = room + n, .step = room + 2 * (gsize)n};
  bool is_found = balance(&balancer, 0);

  if (is_found && balancer.falling >= 0 && !dynamics->is_only_tried)
    is_found = leap(&balancer);
  dynamics->is_near_fold = balancer.falling >= 0;
  if (!is_found || balancer.is_unstable)
    dynamics->folding = balancer.falling;
}
