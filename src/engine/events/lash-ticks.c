/* A tick goes along the tape. Each sampled element takes its output from what stands before it, so a chain of them adds
 * no delay, while the machine stays as it was just before. Then all take their other states from the finished tape. */
#include "engine/events/lash-ticks.h"

#include "engine/events/lash-switching.h"

#include <float.h>
#include <string.h>

/* Switches of one element's modes within a tick, beyond one for each of its branches. The guards do any that are left.
 */
#define MOST_SWITCHES 4

/* In periods. Late in a run, the clock's own rounding is more than the blur. */
static double find_blur(double ticks)
{
  return LASH_TICK_BLUR + 4 * DBL_EPSILON * ticks;
}

double lash_ticks_next(const LashSystem *system, double time)
{
  double next = INFINITY, known = 0;

  for (int i = 0; i < system->tape->n_elements; i++) {
    double period = system->element[system->tape->elements[i]].period;

    if (period > 0 && period != known) {
      double own = period * (floor(time / period + find_blur(time / period)) + 1);

      next = MIN(next, own);
      known = period;
    }
  }
  return next;
}

/* Most elements have the same period, so the answer for the last is kept. */
typedef struct {
  double time, period;
  bool ticks;
} Clock;

static bool ticks_now(const LashElement *self, Clock *clock)
{
  if (self->period > 0 && self->period != clock->period) {
    double ticks = clock->time / self->period;

    *clock = (Clock){clock->time, self->period, fabs(ticks - rint(ticks)) <= find_blur(ticks)};
  }
  return self->period > 0 && clock->ticks;
}

static double value_of(const LashRun *run, int element, const LashForm *form, const double *values)
{
  return lash_form_value(form, &run->system->channels, element, values, 1);
}

static double *find_values(LashRun *run, double before)
{
  const LashSystem *system = run->system;
  double *values = run->scratch, time = run->state->time;

  memcpy(values, run->state->values, system->channels.rate * sizeof(double));
  if (system->tape->reads_forces) {
    lash_dynamics_expand_inputs(run->dynamics, before, time, 1, values, 1);
    lash_dynamics_derive(run->dynamics, values, (LashOrder){0, values});
  }
  for (int i = 0; i < system->tape->n_elements && !system->tape->reads_forces; i++) {
    int element = system->tape->elements[i];

    values[system->channels.rate + element] =
        lash_rows_dot(run->regime->laws, system->elements.law[element], values + system->channels.speed);
  }
  lash_dynamics_expand_inputs(run->dynamics, time, time, 1, values, 1);
  return values;
}

/* The mode that the first guard which is negative leads to, or else its own. */
static int find_mode(const LashRun *run, int element, const LashBehaviour *behaviour, const double *values)
{
  for (const LashGuard *guard = behaviour->guards; guard < behaviour->guards + behaviour->n_guards; guard++) {
    double value = value_of(run, element, &guard->form, values);

    if (value < 0 || (value == 0 && guard->strict))
      return guard->beyond == LASH_MODE_BY_VALUE ? lash_first_mode(run->system, element, 0, values, 0) : guard->next;
  }
  return behaviour->mode;
}

static bool follow_guards(LashRun *run, int element, const double *values)
{
  int mode = find_mode(run, element, &run->dynamics->behaviours[element], values);

  if (mode == run->dynamics->behaviours[element].mode)
    return false;
  lash_switching_flip(run, (LashSwitch){element, mode});
  return true;
}

static void sweep_element(LashRun *run, int element, double *values)
{
  const LashElement *self = &run->system->element[element];
  bool has_switched = self->tape_nodes.end > self->tape_nodes.begin || run->dynamics->behaviours[element].n_guards > 0;

  for (int round = 0; has_switched && round <= MOST_SWITCHES + lash_count(self->branches); round++) {
    lash_tape_sweep_nodes(run->system, run->dynamics->behaviours, values, (LashOrder){0, values}, self->tape_nodes);
    if (self->law->gap.n > 0)
      return;
    has_switched = follow_guards(run, element, values);
    for (int branch = self->branches.begin; branch < self->branches.end && !has_switched; branch++)
      has_switched = follow_guards(run, branch, values);
  }
}

/* Returns whether any has changed. */
static bool start_followers(LashRun *run, int element, double *values)
{
  const LashElement *self = &run->system->element[element];
  bool has_changed = false;

  for (int i = self->states.begin; i < self->states.end; i++) {
    int channel = run->system->channels.state + i;
    double followed;

    if (!isnan(run->system->states[i].info.initial))
      continue;
    followed = lash_element_followed(self).weight * values[lash_element_followed(self).column];
    has_changed |= values[channel] != followed;
    run->state->values[channel] = values[channel] = followed;
  }
  return has_changed;
}

/* Leaves in run->ticking what the element does at this tick. */
static const LashForm *find_next_states(LashRun *run, int element, const double *values)
{
  LashBehaviour *behaviour = &run->ticking[element];
  int mode;

  if (behaviour->mode != 0 || !run->has_ticked[element])
    lash_behave(run->system, element, LASH_IDEAL_TICK, 0, behaviour);
  run->has_ticked[element] = true;
  mode = find_mode(run, element, behaviour, values);
  if (mode != 0)
    lash_behave(run->system, element, LASH_IDEAL_TICK, mode, behaviour);
  return behaviour->state_rates;
}

static void tick(LashRun *run, double *values, Clock clock, bool is_first)
{
  const LashSystem *system = run->system;
  const LashTape *tape = system->tape;
  double *states = run->state->values;

  if (run->ticking == NULL) {
    run->ticking = lash_behaviours_new(system);
    run->has_ticked = g_new0(bool, system->elements.n + 1);
  }
  for (int i = 0; i < tape->n_elements; i++) {
    int element = tape->elements[i];
    const LashElement *self = &system->element[element];
    double output;

    sweep_element(run, element, values);
    if (is_first && !self->type->no_feedthrough && start_followers(run, element, values))
      sweep_element(run, element, values);
    if (!ticks_now(self, &clock))
      continue;
    output = value_of(run, element, find_next_states(run, element, values), values);
    states[self->state] = values[self->state] =
        self->resolution > 0 ? self->resolution * round(output / self->resolution) : output;
  }
  lash_tape_sweep_nodes(system, run->dynamics->behaviours, values, (LashOrder){0, values},
                        (LashIndices){tape->first_late_node, tape->n_nodes});
  for (int i = 0; i < tape->n_elements; i++) {
    int element = tape->elements[i];
    const LashElement *self = &system->element[element];

    for (int k = 1; k < lash_count(self->states) && ticks_now(self, &clock); k++)
      states[self->state + k] = value_of(run, element, &run->ticking[element].state_rates[k], values);
  }
}

void lash_ticks_apply(LashRun *run, double before)
{
  const LashTape *tape = run->system->tape;
  Clock clock = {run->state->time};

  for (int i = 0; i < tape->n_elements; i++) {
    if (ticks_now(&run->system->element[tape->elements[i]], &clock)) {
      tick(run, find_values(run, before), clock, false);
      return;
    }
  }
}

/* What has no feedthrough may stand before what it follows, and may follow another such. */
static void start_late_followers(LashRun *run, double *values)
{
  const LashTape *tape = run->system->tape;
  bool has_changed = true;

  for (int round = 0; has_changed && round <= run->system->n_states; round++) {
    has_changed = false;
    for (int i = 0; i < tape->n_elements; i++)
      sweep_element(run, tape->elements[i], values);
    lash_tape_sweep(run->system, run->dynamics->behaviours, values, (LashOrder){0, values});
    for (int i = 0; i < tape->n_elements; i++) {
      if (run->system->element[tape->elements[i]].period == 0)
        has_changed |= start_followers(run, tape->elements[i], values);
    }
  }
}

void lash_ticks_begin(LashRun *run)
{
  double *values = find_values(run, run->state->time);

  start_late_followers(run, values);
  tick(run, values, (Clock){run->state->time}, true);
  start_late_followers(run, values);
}
