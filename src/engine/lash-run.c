/* The loop of a run: what is due at an instant, then a step, which is cut at its first event. */
#include "engine/lash-run-private.h"

#include "engine/events/lash-delays.h"
#include "engine/events/lash-jump.h"
#include "engine/events/lash-switching.h"
#include "engine/events/lash-ticks.h"
#include "engine/events/lash-wired.h"
#include "engine/lash-errors.h"
#include "engine/lash-periods.h"
#include "engine/output/lash-energy.h"
#include "engine/output/lash-heat.h"
#include "engine/output/lash-reactions.h"

#include <float.h>
#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#define DEFAULT_TOLERANCE 1e-9
/* Pivoting among frictions switches each a few times, and leniency has had its full effect long before this. */
#define MAX_FLIPS 100
/* A step is tiny if it is within some hundred roundings of the clock, or cut to this share of its span. So many in a
 * row, and some more for each element, are events that pile up. */
#define TINY_AGAINST_CLOCK 1e-13
#define TINY_REACH 1e-9
#define MAX_TINY_STEPS 2000
#define TINY_STEPS_PER_ELEMENT 10
/* Between two modes of which each leads to the other, a step only crosses their tolerance. It is tiny up to this share.
 */
#define CHATTER_AGAINST_CLOCK 1e-7
/* Only a step of this share of the clock ends such a row, since chatter may be tiny one way and nearly so the other. */
#define CLEAR_AGAINST_CLOCK 1e-10
/* No position or speed of a machine, in SI, is this large. */
#define DIVERGED 1e30
/* Times that differ by this share are one instant, reached by different sums: 0.6 and 3·0.2. */
#define SAME_INSTANT (8 * DBL_EPSILON)

LashRun *lash_run_new_at(const LashSystem *system, const LashRunOptions *options, LashState *state)
{
  LashRun *run = g_new0(LashRun, 1);
  int n_elements = system->elements.n + 1;

  run->system = system;
  if (options != NULL)
    run->options = *options;
  if (!(run->options.tolerance > 0))
    run->options.tolerance = DEFAULT_TOLERANCE;
  run->dynamics = lash_dynamics_new(system);
  run->state = state;
  run->regime = system->loosest;
  run->step = lash_step_new(run->dynamics);
  run->dynamics->held = lash_state_held(state);
  run->dynamics->delay_lines = lash_delays_new(system, state->time);
  /* Each of CVODE's many steps would come back out of a delay as a break. */
  if (run->dynamics->delay_lines != NULL)
    run->options.stepper = LASH_STEPPER_SERIES;
  run->memory = lash_memory_new(system, state->time);
  run->choice = lash_choice_new(run->dynamics, run->memory, &run->options);
  run->periods = lash_periods_new(system, &run->options);
  run->ticks = lash_ticks_new(run->dynamics);
  run->jammed = -1;
  run->flips = g_new0(int, n_elements);
  run->series_flips = g_new0(int, n_elements);
  run->is_changing = g_new0(bool, n_elements);
  run->changing = g_new(int, n_elements);
  run->changes = g_new(LashChange, n_elements);
  run->due.list = g_new(LashSwitch, n_elements);
  run->due.suspects = g_new(int, lash_whole_quads(n_elements));
  run->culprits = g_ptr_array_new();
  run->scratch = g_new0(double, 2 * (gsize)system->channels.size);
  run->point_speeds = g_new0(double, system->n_points + 1);
  run->arrivals = g_new0(double, system->n_points + 1);
  return run;
}

LashRun *lash_run_new(const LashSystem *system, const LashRunOptions *options)
{
  LashState *state = lash_state_new(system, system->start, system->start_states);
  LashRun *run = lash_run_new_at(system, options, state);

  state->is_fresh = true;
  if (lash_system_has_stored_state(system))
    lash_run_set_state(run, 0, (const double *)(void *)system->laws->state->data);
  return run;
}

void lash_run_free(LashRun *run)
{
  if (run == NULL)
    return;

  g_clear_pointer(&run->reactions, lash_reactions_free);
  lash_factors_free(run->loose_factors);
  lash_periods_free(run->periods);
  lash_ticks_free(run->ticks);
  lash_choice_free(run->choice);
  g_free(run->memory);
  lash_step_free(run->step);
  lash_state_free(run->state);
  lash_delays_free(run->system->inputs.n, run->dynamics->delay_lines);
  lash_dynamics_free(run->dynamics);
  g_clear_pointer(&run->energy.samples, lash_step_samples_free);
  g_free(run->flips);
  g_free(run->series_flips);
  g_free(run->is_changing);
  g_free(run->changing);
  g_free(run->changes);
  g_free(run->due.list);
  g_free(run->due.suspects);
  g_ptr_array_unref(run->culprits);
  g_free(run->scratch);
  g_free(run->point_speeds);
  g_free(run->arrivals);
  g_free(run);
}

void lash_run_advance_state(LashRun *run, LashState *state)
{
  if (!run->has_step)
    return;
  lash_heat_advance(run, state);
  lash_energy_advance(run, state);
  if (run->transition != NULL)
    lash_transition_advance(run->transition, state->values, state->travel);
  else
    lash_step_advance(run->step, state->values, state->travel);
  state->time = run->step->end;
}

static void find_next_break(const LashRun *run)
{
  const LashSystem *system = run->system;
  LashState *state = run->state;
  double next_tick = lash_ticks_next(system, state->time);

  if (state->time >= state->next_corner) {
    state->next_corner = INFINITY;
    for (int i = 0; i < system->inputs.n; i++) {
      if (isnan(lash_state_held(state)[i].since))
        state->next_corner = fmin(state->next_corner, lash_waveform_next_break(system->input[i].waveform, state->time));
    }
  }
  state->next_break = MIN(state->next_corner, next_tick);
}

static double find_blur(const LashRun *run, double time)
{
  return MAX(SAME_INSTANT * time, LASH_TICK_BLUR * run->system->shortest_period);
}

/* The same for the breaks in what delays give out. */
static void pass_echoes(LashRun *run)
{
  LashState *state = run->state;
  double latest = state->time + SAME_INSTANT * state->time;

  state->next_echo = lash_delays_next_break(run, state->time);
  while (state->next_echo <= latest && state->next_echo < lash_state_stop(state)) {
    state->time = state->next_echo;
    state->next_echo = lash_delays_next_break(run, state->time);
  }
}

/* Takes up the inputs that have been set, and moves the clock past all breaks that are this same instant. */
static void pass_breaks(LashRun *run)
{
  LashState *state = run->state;
  LashHeldInput *held = lash_state_held(state), *next = held + run->system->inputs.n;
  double latest = state->time + find_blur(run, state->time);

  for (int i = 0; i < run->system->inputs.n; i++) {
    if (!isnan(next[i].since))
      held[i] = next[i];
    next[i].since = NAN;
  }
  find_next_break(run);
  while (state->next_break <= latest && state->next_break < state->horizon) {
    state->time = state->next_break;
    find_next_break(run);
  }
  if (run->system->has_delay)
    pass_echoes(run);
}

static bool begin(LashRun *run)
{
  if (run->system->tape->n_measured > 0)
    lash_wired_keep_speeds(run);
  if (!lash_switching_begin(run))
    return false;
  if (run->state->is_fresh && run->system->n_states > 0)
    lash_ticks_begin(run);
  return true;
}

/* Applies what the step before has left due. */
static bool open_instant(LashRun *run)
{
  LashState *state = run->state;
  double before = state->time;
  bool at_break = state->time >= MIN(state->next_break, state->next_echo),
       has_event = at_break || state->due.element >= 0;

  if (!lash_choice_has_history(run->choice) || has_event)
    lash_jump_project(run);
  lash_switching_open(run);
  if (at_break)
    pass_breaks(run);
  if (at_break && state->has_begun && run->system->n_clocks > 0)
    lash_ticks_apply(run, before);
  if (state->due.element >= 0)
    lash_switching_flip(run, state->due);
  if (has_event) {
    lash_choice_interrupt(run->choice);
    state->smooth_since = state->time;
  }
  state->due.element = -1;
  if (!state->has_begun)
    return begin(run);
  if (!at_break)
    return true;
  if (run->system->tape->n_measured > 0)
    lash_wired_keep_speeds(run);
  return lash_switching_apply_impulse(run);
}

/* A gap grows only by its speeds, so the spread of the rest is enough. */
static bool has_diverged(const LashStep *step)
{
  double size = fabs(step->slices[0]) + lash_kernels()->swing(step->slices, step->channels.rate).size;

  for (int i = step->channels.state; i < step->channels.rate; i++)
    size += step->spread[i];
  return !(size < DIVERGED);
}

static bool flip_due(LashRun *run, GError **error)
{
  for (int i = 0; i < run->due.n; i++) {
    if (run->flips[run->due.list[i].element] > MAX_FLIPS)
      return lash_fail_stalled(run, error);
    if (run->due.list[i].mode == LASH_MODE_BY_VALUE)
      run->due.list[i].mode = lash_first_mode(run->system, run->due.list[i].element, 0, run->step->slices, 0);
  }
  if (lash_choice_has_history(run->choice) && run->memory->stride > 0)
    lash_jump_project(run);
  lash_switching_flip_due(run);
  lash_choice_interrupt(run->choice);
  run->state->smooth_since = run->state->time;
  return true;
}

/* A step may have looked past its stop, and what it saw there does not happen. */
static void cut_at_stop(LashRun *run)
{
  LashStep *step = run->step;
  double stop = MIN(lash_state_stop(run->state), run->state->next_echo);

  if (step->end <= stop)
    return;
  lash_step_cut(step, (stop - step->start) / step->span);
  step->end = stop;
  run->state->due.element = -1;
}

static bool fail_to_switch(LashRun *run, GError **error)
{
  return run->jammed >= 0 ? lash_fail_jammed(run, error) : lash_fail_undecided(run, error);
}

/* CVODE's error in the height of a low bounce would keep that going, so a step that ends on a barrier stays as it is.
 */
static bool hands_over(LashRun *run)
{
  int due = run->state->due.element;

  if ((due >= 0 && run->system->element[due].type->barriers != NULL) ||
      !lash_choice_hand_over(run->choice, run->state, run->step))
    return false;
  memcpy(run->series_flips, run->flips, run->system->elements.n * sizeof(int));
  return true;
}

static bool checks_wires(const LashRun *run)
{
  return run->system->tape->n_measured > 0 && !lash_choice_has_history(run->choice);
}

/* Switches modes until they last, and leaves the step that they then make. A formula may have no value, and forces no
 * balance, in modes that are about to end, so that is only a failure once none is. */
static bool find_step(LashRun *run, GError **error)
{
  LashDynamics *dynamics = run->dynamics;
  double input = run->state->input; /* An impulse before the first step is part of the start. */
  int n_impulses = 0;

  for (;;) {
    if (!lash_switching_enter_regime(run))
      return fail_to_switch(run, error);
    if (lash_choice_has_history(run->choice) || lash_jump_to_balance(run)) {
      dynamics->folding = dynamics->undefined = dynamics->looping = -1;
      if (!lash_choice_advance(run->choice, run->state, run->step))
        return dynamics->undefined >= 0 ? lash_fail_undefined(run, error) : lash_fail_inexact(run, error);
      if (dynamics->looping >= 0)
        return lash_fail_looping(run, error);
      if (dynamics->undefined < 0 && dynamics->folding < 0 && has_diverged(run->step))
        return lash_fail_diverged(run, error);
      run->state->due = lash_guards_examine(
          run->step, &(LashOnset){run->flips, run->series_flips, run->leeway.way, run->state->top_speed}, &run->due);
    }
    if (run->due.n > 0) {
      if (!flip_due(run, error))
        return false;
    } else if (dynamics->undefined >= 0 || dynamics->folding >= 0) {
      return dynamics->undefined >= 0 ? lash_fail_undefined(run, error) : lash_fail_folding(run, error);
    } else if (checks_wires(run) && lash_wired_find_jump(run) >= 0) {
      return lash_fail_jumping(run, lash_wired_find_jump(run), error);
    } else if (checks_wires(run) && ++n_impulses <= MAX_FLIPS && lash_wired_find_impulse(run)) {
      if (!lash_switching_apply_impulse(run))
        return fail_to_switch(run, error);
      run->state->input = run->state->has_begun ? run->state->input : input;
    } else if (!hands_over(run)) {
      cut_at_stop(run);
      return true;
    }
  }
}

static void note_top_speed(const LashRun *run)
{
  const LashStep *step = run->step;

  run->state->top_speed = lash_kernels()->find_top(lash_step_terms(step, step->channels.speed),
                                                   run->system->n_coordinates, step->reach, run->state->top_speed);
}

static bool is_tiny(const LashRun *run)
{
  const LashStep *step = run->step;
  int due = run->state->due.element;
  bool chatters = due >= 0 && lash_guards_are_tied(run->flips[due]);

  return step->end - step->start <= (chatters ? CHATTER_AGAINST_CLOCK : TINY_AGAINST_CLOCK) * step->start ||
         step->reach < TINY_REACH || (!step->is_exact && run->memory->stride == 0);
}

/* A machine that diverges is left to the series, which reports it. */
static bool takes_period(LashRun *run)
{
  LashState *state = run->state;

  if (run->periods == NULL || !lash_periods_step(run, DIVERGED))
    return false;

  double top_speed = lash_transition_top_speed(run->transition);

  state->top_speed = MAX(state->top_speed, top_speed);
  state->tiny_steps = 0;
  run->has_step = true;
  return true;
}

static bool take_step(LashRun *run, GError **error)
{
  LashState *state = run->state;
  const LashStep *step = run->step;
  int full;

  lash_run_advance_state(run, state);
  run->transition = NULL;
  run->has_step = run->energy.has_stores = run->energy.has_flows = false;
  if (run->reactions != NULL)
    lash_reactions_forget_step(run->reactions);
  for (int i = 0; i < run->n_changes; i++)
    run->flips[run->changing[i]] = 0;

  if (!open_instant(run))
    return fail_to_switch(run, error);
  if (takes_period(run))
    return true;
  if (!find_step(run, error))
    return false;
  if (!state->has_begun && run->options.ledger)
    lash_energy_open(run);
  run->has_step = state->has_begun = true;

  full = run->dynamics->delay_lines != NULL ? lash_delays_record(run) : -1;
  if (full >= 0)
    return lash_fail_forgetting(run, full, error);
  note_top_speed(run);
  lash_choice_conclude(run->choice, state, step);
  if (is_tiny(run))
    state->tiny_steps++;
  else if (step->end - step->start > CLEAR_AGAINST_CLOCK * step->start)
    state->tiny_steps = 0;
  return state->tiny_steps < MAX_TINY_STEPS + TINY_STEPS_PER_ELEMENT * run->system->elements.n ||
         lash_fail_stalled(run, error);
}

/* Of the elements that have switched, keeps those that a user can see to have changed. */
static void sift_changes(LashRun *run)
{
  int kept = 0;

  for (int i = 0; i < run->n_changes; i++) {
    LashChange change = run->changes[i];
    int element = run->changing[i];

    run->flips[element] = 0;
    run->is_changing[element] = false;
    change.contact = run->dynamics->behaviours[element].contact;
    change.stuck = run->dynamics->behaviours[element].stuck;
    if (change.contact != change.contact_before || change.stuck != change.stuck_before || change.blow.flank != 0)
      run->changes[kept++] = change;
  }
  run->n_changes = kept;
}

bool lash_run_step(LashRun *run, GError **error)
{
  bool has_stepped;

  if (lash_run_step_end(run) >= run->state->horizon)
    return lash_error_set(error, LASH_ERROR_INVALID, _("The run has reached its horizon."));
  run->n_changes = 0;
  do
    has_stepped = take_step(run, error);
  while (has_stepped && run->step->end <= run->step->start);
  sift_changes(run);
  return has_stepped;
}

bool lash_run_covers(const LashRun *run, double time)
{
  return run->has_step && (time + find_blur(run, time) < run->step->end ||
                           (time <= run->step->end && run->step->end >= run->state->horizon));
}

bool lash_run_has_come_to(const LashRun *run, double time)
{
  return lash_run_step_end(run) + find_blur(run, time) >= time;
}

bool lash_run_reach(LashRun *run, double time, GError **error)
{
  while (!lash_run_covers(run, time)) {
    if (!lash_run_step(run, error))
      return false;
  }
  return true;
}

const LashLaws *lash_run_laws(const LashRun *run)
{
  return run->system->laws;
}

const GPtrArray *lash_run_culprits(const LashRun *run)
{
  return run->culprits;
}

double lash_run_step_start(const LashRun *run)
{
  return run->state->time;
}

double lash_run_step_end(const LashRun *run)
{
  return run->has_step ? run->step->end : run->state->time;
}

const LashChange *lash_run_changes(const LashRun *run, int *n)
{
  *n = run->n_changes;
  return run->changes;
}

double lash_run_tau(const LashRun *run, double time)
{
  return CLAMP((time - run->step->start) / lash_step_duration(run->step), 0, 1);
}

void lash_run_rewind(LashRun *run, const LashState *state, const LashMemory *memory, LashDelayLine **delay_lines)
{
  lash_delays_free(run->system->inputs.n, run->dynamics->delay_lines);
  run->dynamics->delay_lines = delay_lines;
  lash_state_assign(run->state, state);
  lash_choice_interrupt(run->choice);
  memcpy(run->memory, memory, memory->size);
  run->has_step = run->is_struck = false;
  run->transition = NULL;
  run->jammed = -1;
  run->n_changes = 0;
  run->regime = run->system->loosest;
  g_ptr_array_set_size(run->culprits, 0);
}
