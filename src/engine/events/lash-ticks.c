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
  double next = INFINITY;

  for (int i = 0; i < system->n_clocks; i++) {
    double ticks = time / system->periods[i], own = system->periods[i] * (floor(ticks + find_blur(ticks)) + 1);

    next = MIN(next, own);
  }
  return next;
}

/* A taped element, with all that a tick asks of it at hand. */
typedef struct {
  int element, clock;
  LashIndices nodes, branches;
  int state, n_states;
  double resolution;
  bool switches; /* Its guards are followed within a tick, as those of an element with a gap are not. */
  const LashBehaviour *own;
  LashBehaviour *ticking; /* What it did at its last tick. */
} Station;

struct LashTicks {
  Station *stations, *end; /* In the tape's order, but for those that have nothing to do. */
  LashBehaviour *ticking;
  bool clocks[]; /* Whether each ticks at this instant. */
};

LashTicks *lash_ticks_new(const LashDynamics *dynamics)
{
  const LashSystem *system = dynamics->system;
  LashTicks *ticks = g_malloc0(sizeof *ticks + system->n_clocks * sizeof(bool));

  ticks->stations = ticks->end = g_new(Station, system->tape->n_elements + 1);
  ticks->ticking = system->n_clocks > 0 ? lash_behaviours_new(system) : NULL;
  for (int i = 0; i < system->tape->n_elements; i++) {
    int element = system->tape->elements[i];
    const LashElement *self = &system->element[element];
    Station station = {element,
                       self->clock,
                       self->tape_nodes,
                       self->branches,
                       self->state,
                       lash_count(self->states),
                       self->resolution,
                       self->law->gap.n == 0 && (self->type->behave != NULL || lash_count(self->branches) > 0),
                       &dynamics->behaviours[element]};

    if (self->clock >= 0) {
      station.ticking = &ticks->ticking[element];
      lash_behave(system, element, LASH_IDEAL_TICK, 0, station.ticking);
    }
    if (lash_count(station.nodes) > 0 || station.n_states > 0 || station.switches)
      *ticks->end++ = station;
  }
  return ticks;
}

void lash_ticks_free(LashTicks *ticks)
{
  g_free(ticks->stations);
  g_free(ticks->ticking);
  g_free(ticks);
}

/* Returns whether any ticks at this instant. */
static bool read_clocks(const LashRun *run)
{
  bool has_any = false;

  for (int i = 0; i < run->system->n_clocks; i++) {
    double ticks = run->state->time / run->system->periods[i];

    run->ticks->clocks[i] = fabs(ticks - rint(ticks)) <= find_blur(ticks);
    has_any |= run->ticks->clocks[i];
  }
  return has_any;
}

static bool ticks_now(const LashTicks *ticks, const Station *station)
{
  return station->clock >= 0 && ticks->clocks[station->clock];
}

static inline double value_of(const LashRun *run, int element, const LashForm *form, const double *values)
{
  return lash_form_value(form, &run->system->channels, element, values, 1);
}

static double *find_values(LashRun *run, double before)
{
  const LashSystem *system = run->system;
  double *values = run->scratch, time = run->state->time;

  memcpy(values, run->state->values, system->channels.rate * sizeof(double));
  if (system->tape->reads_forces) {
    lash_dynamics_expand_inputs(run->dynamics, run->state->has_begun ? nextafter(before, -INFINITY) : time, time, 1,
                                values, 1);
    lash_dynamics_derive(run->dynamics, values, (LashOrder){0, values});
  } else {
    lash_dynamics_find_rates(run->dynamics, values, 1);
  }
  lash_dynamics_expand_inputs(run->dynamics, time, time, 1, values, 1);
  return values;
}

/* The mode that the first guard which is negative leads to, or else its own. */
static inline int find_mode(const LashRun *run, int element, const LashBehaviour *behaviour, const double *values)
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

static void sweep_nodes(const LashRun *run, LashIndices nodes, double *values)
{
  if (nodes.end > nodes.begin)
    lash_tape_find_values(run->system, run->dynamics->behaviours, values, nodes);
}

/* Returns whether the element or one of its branches has switched. */
static bool follow_any_guard(LashRun *run, const Station *station, const double *values)
{
  bool has_switched = follow_guards(run, station->element, values);

  for (int branch = station->branches.begin; branch < station->branches.end && !has_switched; branch++)
    has_switched = follow_guards(run, branch, values);
  return has_switched;
}

G_ALWAYS_INLINE static inline void sweep_station(LashRun *run, const Station *station, double *values)
{
  sweep_nodes(run, station->nodes, values);
  if (!station->switches || station->own->n_guards + lash_count(station->branches) == 0)
    return;
  for (int left = MOST_SWITCHES + lash_count(station->branches); follow_any_guard(run, station, values) && left > 0;
       left--)
    sweep_nodes(run, station->nodes, values);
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

/* Leaves the station with what it does at this tick. */
static inline void take_output(LashRun *run, const Station *station, double *values)
{
  LashBehaviour *ticking = station->ticking;
  double output;
  int mode;

  if (ticking->mode != 0)
    lash_behave(run->system, station->element, LASH_IDEAL_TICK, 0, ticking);
  mode = find_mode(run, station->element, ticking, values);
  if (mode != 0)
    lash_behave(run->system, station->element, LASH_IDEAL_TICK, mode, ticking);
  output = value_of(run, station->element, ticking->state_rates, values);
  run->state->values[station->state] = values[station->state] =
      station->resolution > 0 ? station->resolution * round(output / station->resolution) : output;
}

G_ALWAYS_INLINE static inline void tick(LashRun *run, double *values, bool is_first)
{
  const LashTicks *ticks = run->ticks;
  const LashTape *tape = run->system->tape;

  for (const Station *station = ticks->stations; station < ticks->end; station++) {
    sweep_station(run, station, values);
    if (is_first && !run->system->element[station->element].type->no_feedthrough &&
        start_followers(run, station->element, values))
      sweep_station(run, station, values);
    if (ticks_now(ticks, station))
      take_output(run, station, values);
  }
  sweep_nodes(run, (LashIndices){tape->first_late_node, tape->n_nodes}, values);
  for (const Station *station = ticks->stations; station < ticks->end; station++) {
    for (int k = 1; k < station->n_states && ticks_now(ticks, station); k++)
      run->state->values[station->state + k] =
          value_of(run, station->element, &station->ticking->state_rates[k], values);
  }
}

void lash_ticks_apply(LashRun *run, double before)
{
  if (read_clocks(run))
    tick(run, find_values(run, before), false);
}

/* What has no feedthrough may stand before what it follows, and may follow another such. */
static void start_late_followers(LashRun *run, double *values)
{
  const LashTicks *ticks = run->ticks;
  bool has_changed = true;

  for (int round = 0; has_changed && round <= run->system->n_states; round++) {
    has_changed = false;
    for (const Station *station = ticks->stations; station < ticks->end; station++)
      sweep_station(run, station, values);
    lash_tape_sweep(run->system, run->dynamics->behaviours, values, (LashOrder){0, values});
    for (const Station *station = ticks->stations; station < ticks->end; station++) {
      if (station->clock < 0)
        has_changed |= start_followers(run, station->element, values);
    }
  }
}

void lash_ticks_begin(LashRun *run)
{
  double *values = find_values(run, run->state->time);

  start_late_followers(run, values);
  read_clocks(run);
  tick(run, values, true);
  start_late_followers(run, values);
}
