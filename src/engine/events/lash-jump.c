#include "engine/events/lash-jump.h"

#include "engine/structure/lash-rounding.h"

#include <float.h>
#include <math.h>
#include <string.h>

/* A load, or a way, below this share of its terms is their rounding and that of the steps before. A load below the
 * second, in SI, is that of a machine at rest. */
#define STEP_ROUNDING 1e-11
#define LEAST_LOAD 1e-25
/* A guard that ends within this share of its terms below zero still holds. */
#define GUARD_ROUNDING 1e-12
/* How many times what a projection has moved may come back; see lash_jump_project(). */
#define LEEWAY 8

/* The slices before and after the whole jump, the way that each coordinate goes, and the change of each state. */
typedef struct {
  double *before, *after, *way, *states;
} Jump;

/* Leaves only the loads that are more than rounding, and returns whether there are any. The rounding at one point must
 * not pass for a jump, and halt a friction there, because another point jumps. */
static bool keep_imbalance(const LashRun *run, double *slice, double *noise)
{
  const LashSystem *system = run->system;
  const LashRegime *regime = run->regime;
  double *loads = slice + system->channels.balance;
  bool has_any = false;

  memset(noise, 0, regime->n_coordinates * sizeof(double));
  for (int element = 0; element < system->elements.n; element++) {
    double size;

    if (!run->dynamics->is_massless[element])
      continue;
    /* A flank that has just let go exerts nothing, but leaves the rounding of its spring behind. */
    size = fmax(lash_form_size(run->dynamics, &run->dynamics->behaviours[element].force, element, slice),
                lash_form_size(run->dynamics, &run->dynamics->behaviours[element].spring, element, slice));
    LASH_FOR_ENTRIES (entry, regime->laws, system->elements.law[element])
      noise[entry->column] += STEP_ROUNDING * fabs(entry->weight) * size + LEAST_LOAD;
  }
  for (int i = regime->elastic.begin; i < regime->elastic.end; i++) {
    loads[i] = fabs(loads[i]) > noise[i] ? loads[i] : 0;
    has_any |= loads[i] != 0;
  }
  return has_any;
}

/* A state whose rate reads a gap's jumps with that gap, and may push back. The equations for the speeds hold all that.
 * The start is no jump: there, the states are given. */
static void solve_with_states(const LashRun *run, const Jump *jump)
{
  const LashRegime *regime = run->regime;
  int n_states = run->system->n_states;

  lash_factors_solve(regime->speed_factors, jump->way);
  memmove(jump->states, jump->way + regime->n_free, n_states * sizeof(double));
  for (int i = 0; i < regime->n_coordinates; i++)
    jump->way[i] = lash_is_among(i, regime->elastic) ? jump->way[i] : 0;
}

static void find_way(const LashRun *run, const Jump *jump)
{
  const LashRegime *regime = run->regime;

  for (int i = 0; i < regime->n_coordinates; i++)
    jump->way[i] = lash_is_among(i, regime->elastic) ? jump->before[run->system->channels.balance + i] : 0;
  memset(jump->states, 0, run->system->n_states * sizeof(double));
  if (run->system->n_states > 0 && run->state->has_begun)
    solve_with_states(run, jump);
  else
    lash_factors_solve(regime->position_factors, jump->way);
}

/* With the waveforms' pieces that hold the instant `piece`. The step's slices are free to work in, since it is about to
 * be made anew. */
static Jump plan(LashRun *run, double piece)
{
  const LashChannels *channels = &run->system->channels;
  const LashRegime *regime = run->regime;
  Jump jump = {run->scratch, run->scratch + channels->size, run->step->slices,
               run->step->slices + regime->n_coordinates};

  memcpy(jump.before, run->state->values, channels->rate * sizeof(double));
  lash_dynamics_expand_inputs(run->dynamics, piece, run->state->time, 1, jump.before, 1);
  lash_dynamics_derive(run->dynamics, jump.before, (LashOrder){0, jump.before});
  find_way(run, &jump);
  return jump;
}

static LashImbalance measure(const LashRun *run, const Jump *jump)
{
  LashImbalance imbalance = {0};

  for (int i = run->regime->elastic.begin; i < run->regime->elastic.end; i++) {
    imbalance.force = fmax(imbalance.force, fabs(jump->before[run->system->channels.balance + i]));
    imbalance.way = fmax(imbalance.way, fabs(jump->way[i]));
  }
  return imbalance;
}

/* Anything less is no jump, and must not bring a sliding friction to a halt. Nor is a way that the machine covers
 * within the clock's rounding: that is all that can be said of a spring without load, whose terms have no size. */
static bool exceeds_leeway(const LashRun *run, const Jump *jump)
{
  LashImbalance imbalance = measure(run, jump);

  return imbalance.force > run->leeway.force && imbalance.way > run->leeway.way &&
         imbalance.way > DBL_EPSILON * run->state->time * run->state->top_speed;
}

static void move(const LashRun *run, const Jump *jump, double share, double *values)
{
  const LashSystem *system = run->system;

  for (int element = 0; element < system->elements.n; element++)
    values[system->channels.gap + element] +=
        share * lash_rows_dot(run->regime->laws, system->elements.law[element], jump->way);
  for (int i = 0; i < system->n_states; i++)
    values[system->channels.state + i] += share * jump->states[i];
}

static void go(LashRun *run, const Jump *jump, double share)
{
  move(run, jump, share, run->state->values);
  for (int i = run->regime->elastic.begin; i < run->regime->elastic.end; i++)
    run->state->travel[i] += share * jump->way[i];
}

/* A gap that jumps has an infinite rate. This is the sign of what that adds to a form. */
static int find_impulse(const LashRun *run, const Jump *jump, LashJacobian *jacobian, int element, const LashForm *form)
{
  const LashSystem *system = run->system;
  double way = 0, size = 0;
  int n;
  const LashEntry *row = lash_jacobian_row(jacobian, element, form, &n);

  for (const LashEntry *entry = row; entry < row + n; entry++) {
    if (entry->column >= system->channels.rate && entry->column < system->channels.state_rate) {
      int law = system->elements.law[entry->column - system->channels.rate];

      way += entry->weight * lash_rows_dot(run->regime->laws, law, jump->way);
      size += fabs(entry->weight) * lash_rows_size(run->regime->laws, law, jump->way);
    }
  }
  return (way > STEP_ROUNDING * size) - (way < -STEP_ROUNDING * size);
}

/* The share of the way at which the guard is due; 1 or more if it is not. */
static double find_guard(const LashRun *run, const Jump *jump, LashJacobian *jacobian, int element,
                         const LashForm *form)
{
  const LashChannels *channels = &run->system->channels;
  int impulse = find_impulse(run, jump, jacobian, element, form);
  double before, after;

  /* The rate of a gap that doesn't jump means nothing until the jump is over. */
  if (impulse != 0 || form->rate != 0)
    return impulse < 0 ? 0 : 1;
  before = lash_form_value(form, channels, element, jump->before, 1);
  after = lash_form_value(form, channels, element, jump->after, 1);
  if (after >= -GUARD_ROUNDING * (lash_form_size(run->dynamics, form, element, jump->after) + fabs(before)))
    return 1;
  return before > 0 ? before / (before - after) : 0;
}

static double find_first_guards(LashRun *run, const Jump *jump)
{
  g_autoptr(LashJacobian) jacobian = lash_jacobian_new(run->system, run->dynamics->behaviours, NULL);
  double first = 1;

  run->due.n = 0;
  for (int element = 0; element < run->system->elements.n; element++) {
    const LashBehaviour *behaviour = &run->dynamics->behaviours[element];

    for (const LashGuard *guard = behaviour->guards; guard < behaviour->guards + behaviour->n_guards; guard++) {
      double share = find_guard(run, jump, jacobian, element, &guard->form);

      if (share < first) {
        first = share;
        run->due.n = 0;
      }
      if (share == first && share < 1)
        lash_due_add(&run->due, (LashSwitch){element, guard->next}, guard->patient);
    }
  }
  return first;
}

/* What the sources put in and the springs don't keep is lost, as it would be in a damper however weak. */
static void account(LashRun *run, const Jump *jump, double share)
{
  const LashSystem *system = run->system;

  for (int element = 0; element < system->elements.n; element++) {
    double way = share * lash_rows_dot(run->regime->laws, system->elements.law[element], jump->way);
    const LashForm *spring = &run->dynamics->behaviours[element].spring;
    double before = jump->before[system->channels.force + element],
           after = jump->after[system->channels.force + element];

    /* A state that jumps with the gap, as a coil's current does, stores energy as a spring would. */
    if (system->element[element].type->is_source || lash_count(system->element[element].states) > 0) {
      double work = way * (before + share * (after - before) / 2);

      run->state->input += system->element[element].type->is_source ? work : 0;
      run->state->lost += work;
    }
    run->state->lost +=
        way * (lash_form_value(spring, &system->channels, element, jump->before, 1) + spring->gap * way / 2);
  }
}

bool lash_jump_to_balance(LashRun *run)
{
  Jump jump;
  double share = 1;

  if (lash_count(run->regime->elastic) == 0)
    return true;
  jump = plan(run, run->state->time);
  if (exceeds_leeway(run, &jump) && keep_imbalance(run, jump.before, jump.after)) {
    find_way(run, &jump);
    memcpy(jump.after, jump.before, run->system->channels.size * sizeof(double));
    move(run, &jump, 1, jump.after);
    lash_dynamics_derive(run->dynamics, jump.after, (LashOrder){0, jump.after});
    share = find_first_guards(run, &jump);
    if (run->state->has_begun)
      account(run, &jump, share);
  }
  go(run, &jump, share);
  return share == 1;
}

/* This moves the gaps off the root that ended the step. A flank that then opens gives the force back, and one that
 * closes takes the way back, so the leeway is a few times each. */
void lash_jump_project(LashRun *run)
{
  run->leeway = (LashImbalance){0};
  if (run->memory->stride > 0 && lash_count(run->regime->elastic) > 0) {
    Jump jump = plan(run, nextafter(run->state->time, -INFINITY));
    LashImbalance imbalance = measure(run, &jump);

    run->leeway = (LashImbalance){LEEWAY * imbalance.force, LEEWAY * imbalance.way};
    go(run, &jump, 1);
  }
}
