#include "engine/events/lash-switching.h"

#include "engine/events/lash-impulses.h"
#include "engine/structure/lash-rounding.h"

#include <float.h>
#include <math.h>
#include <string.h>

/* An impulse below this share of the momenta that make it up is their rounding, and that of the steps before. */
#define IMPULSE_ROUNDING 1e-11
/* Between two bodies, what each has gained within the clock's rounding adds up. */
#define BLURS 2
/* How often an element switches together with others at one instant, before they go one at a time. */
#define BLOCK_PIVOTS 3
/* A load within this share of its terms of a limit is at that limit. */
#define LOAD_ROUNDING 1e-10
/* Of those that let go together, so many are tried for whether they can stay, since each trial makes a regime. One that
 * has switched more often than the second at one instant is not, lest the trials go round in circles. */
#define MOST_TRIALS 32
#define TRIAL_FLIPS 12
/* To lock, to reach its limit and to let go, an element switches no more often than this. */
#define FIRST_FLIPS 3
/* What a subtraction leaves below this share of its terms is their rounding. */
#define CANCELLED (8 * DBL_EPSILON)
/* A rate below this share of the speeds that make it up is rounding. */
#define STILLNESS 1e-12
/* A prescribed speed that changes by less than this share at a break does so only by the rounding of a spline's knot.
 */
#define KNOT_ROUNDING 1e-9

void lash_switching_replace(LashRun *run, LashSwitch change)
{
  const LashBehaviour *behaviour = &run->dynamics->behaviours[change.element];

  if (!run->is_changing[change.element]) {
    run->is_changing[change.element] = true;
    run->changing[run->n_changes] = change.element;
    run->changes[run->n_changes++] = (LashChange){.law = run->system->elements.law[change.element],
                                                  .contact_before = run->state->has_begun ? behaviour->contact : 0,
                                                  .stuck_before = run->state->has_begun && behaviour->stuck};
  }
  lash_dynamics_set_mode(run->dynamics, change.element, change.mode);
  run->is_struck |= behaviour->is_struck;
}

void lash_switching_flip(LashRun *run, LashSwitch change)
{
  run->flips[change.element]++;
  lash_switching_replace(run, change);
}

void lash_switching_note_blow(LashRun *run, int element, LashBlow blow)
{
  for (int i = 0; i < run->n_changes; i++) {
    LashBlow *sum = &run->changes[i].blow;

    if (run->changing[i] == element)
      *sum = (LashBlow){blow.flank, fmax(sum->speed, blow.speed), sum->impulse + blow.impulse,
                        sum->energy_lost + blow.energy_lost};
  }
}

static double *speeds_of(const LashRun *run)
{
  return run->state->values + run->system->channels.speed;
}

static void note_point_speeds(LashRun *run)
{
  for (int point = 0; point < run->system->n_points; point++)
    run->point_speeds[point] = lash_rows_dot(run->regime->points, point, speeds_of(run));
}

void lash_switching_open(LashRun *run)
{
  run->is_circling = false;
  run->blurred_speed = 0;
  for (int point = 0; point < run->system->n_points && run->system->loosest->is_nonlinear; point++)
    run->arrivals[point] = lash_rows_dot(run->regime->points, point, speeds_of(run));
}

/* Smooth friction can give a point without mass two balances. The slightest mass would come to the one that is next to
 * its speed before the instant, whatever speeds the modes that were only tried have given it since. */
static void recall_arrivals(LashRun *run)
{
  const LashRegime *regime = run->regime;
  double *speeds = speeds_of(run);

  if (!regime->is_nonlinear || !run->system->loosest->is_nonlinear || !run->state->has_begun || run->is_circling)
    return;
  for (int i = regime->damped.end - 1; i >= regime->damped.begin; i--)
    speeds[i] += run->arrivals[regime->origin[i]] - lash_rows_dot(regime->points, regime->origin[i], speeds);
}

static void fold_travel(LashRun *run)
{
  LashState *state = run->state;

  for (int point = 0; point < run->system->n_points; point++)
    state->origin[point] += lash_rows_dot(run->regime->points, point, state->travel);
  for (int law = 0; law < run->system->n_laws; law++)
    state->datum[law] += lash_rows_dot(run->regime->laws, law, state->travel);
  memset(state->travel, 0, run->system->n_coordinates * sizeof(double));
}

/* The impulse along each coordinate that takes the inertias from the noted speeds to the current ones. noise, which
 * may be NULL, gets the size below which each is only rounding. */
static void find_impulses(const LashRun *run, double *impulses, double *noise)
{
  const LashSystem *system = run->system;
  double top_speed = run->state->top_speed;

  for (int point = 0; point < system->n_points && noise != NULL; point++)
    top_speed = fmax(top_speed, fabs(run->point_speeds[point]));
  memset(impulses, 0, system->n_coordinates * sizeof(double));
  for (int i = 0; i < system->n_coordinates && noise != NULL; i++)
    noise[i] = 0;
  for (int i = 0; i < system->inertias.n; i++) {
    const LashLaw *law = lash_subset_law(system, &system->inertias, i);
    double before = lash_gap_value(&law->gap, run->point_speeds);
    double after = lash_rows_dot(run->regime->laws, system->inertias.law[i], speeds_of(run));

    LASH_FOR_ENTRIES (entry, run->regime->laws, system->inertias.law[i]) {
      impulses[entry->column] += entry->weight * law->inertia.mass * (after - before);
      if (noise != NULL)
        noise[entry->column] += fabs(entry->weight) * law->inertia.mass *
                                (IMPULSE_ROUNDING * (fabs(after) + fabs(before) + top_speed) + run->blurred_speed);
    }
  }
}

/* That which a motion prescribes just after this instant. */
static double prescribed_speed(const LashRun *run, int law)
{
  double series[2], time = run->state->time;

  lash_dynamics_expand_input(run->dynamics, run->system->inputs.of_law[law], time, time, 1, series, 2);
  return series[lash_motion_order(lash_system_law(run->system, law))];
}

/* Goes into the regime of the current modes from the noted speeds, with no impulse along what is free. */
static bool adopt_regime(LashRun *run, bool has_impulse)
{
  double *speeds = speeds_of(run), *impulses = run->scratch;
  const LashRegime *regime;

  if (run->dynamics->regime_is_stale) {
    fold_travel(run);
    lash_dynamics_select_regime(run->dynamics);
  }
  regime = run->regime = run->dynamics->regime;
  if (!lash_regime_is_regular(regime))
    return false;
  lash_regime_adopt_speeds(regime, run->system, run->point_speeds, speeds);
  for (int i = regime->driven.begin; i < regime->driven.end && has_impulse; i++)
    speeds[i] = prescribed_speed(run, regime->origin[i]);
  find_impulses(run, impulses, NULL);
  lash_factors_solve(regime->mass_factors, impulses);
  /* A body at rest may have been given the speed of a point without mass that has stuck to it. */
  for (int i = 0; i < regime->massive.end; i++)
    speeds[i] = fabs(speeds[i] - impulses[i]) > CANCELLED * fabs(speeds[i]) ? speeds[i] - impulses[i] : 0;
  return true;
}

/* Freewheels that meet at a point without mass pass an impulse as they lock, which lash-impulses.c cannot see. */
static void book_locking(LashRun *run, const double *impulses, const double *noise)
{
  const LashRegime *regime = run->regime;
  bool has_impulse = false;

  for (int i = regime->locked.begin; i < regime->locked.end; i++)
    has_impulse |= fabs(impulses[i]) > noise[i];
  for (int i = regime->prescribed.begin; i < regime->prescribed.end && has_impulse; i++) {
    double before = lash_gap_value(&lash_system_law(run->system, regime->origin[i])->gap, run->point_speeds);
    double work = impulses[i] * (before + speeds_of(run)[i]) / 2;

    lash_impulses_book(run, regime->origin[i], i < regime->driven.end ? work : 0, i < regime->driven.end ? 0 : -work);
  }
}

/* No friction can pass an impulse on: not that of a source, nor that with which a row of stuck ones would stop a mass.
 */
static bool slip_and_adopt(LashRun *run, bool has_impulse)
{
  double *impulses = run->scratch, *noise = run->scratch + run->system->n_coordinates;

  do {
    if (!adopt_regime(run, has_impulse))
      return false;
    find_impulses(run, impulses, noise);
    for (int i = run->regime->locked.begin; i < run->regime->locked.end; i++) {
      int element = run->system->elements.of_law[run->regime->origin[i]],
          mode = run->dynamics->behaviours[element].mode;
      const LashElement *self = &run->system->element[element];
      int next = fabs(impulses[i]) > noise[i] ? self->type->slipping_mode(self, mode, impulses[i] < 0 ? 1 : -1) : mode;

      if (next != mode)
        lash_switching_flip(run, (LashSwitch){element, next});
    }
  } while (run->dynamics->regime_is_stale);
  if (run->system->one_sided.n > 0)
    book_locking(run, impulses, noise);
  return true;
}

/* Returns a slice in which the gaps, rates, states, inputs and nodes are known. */
static double *find_values(LashRun *run)
{
  const LashSystem *system = run->system;
  double *values = run->scratch;

  memcpy(values, run->state->values, system->channels.rate * sizeof(double));
  lash_dynamics_expand_inputs(run->dynamics, run->state->time, run->state->time, 1, values, 1);
  for (int element = 0; element < system->elements.n; element++)
    values[system->channels.rate + element] =
        lash_rows_dot(run->regime->laws, system->elements.law[element], speeds_of(run));
  lash_tape_sweep(system, run->dynamics->behaviours, values, (LashOrder){0, values});
  return values;
}

/* The rate of a point without mass is no part of the state, so a friction on one begins by holding. */
static void guess_mode(LashRun *run, int element, const double *values)
{
  const LashSystem *system = run->system;
  int law = system->elements.law[element], direction = 0;
  double rate = values[system->channels.rate + element], size = 0;

  LASH_FOR_ENTRIES (entry, run->regime->laws, law)
    size += fabs(entry->weight) * fmax(fabs(speeds_of(run)[entry->column]), run->state->top_speed);
  if (!run->dynamics->is_massless[element] && fabs(rate) > STILLNESS * size)
    direction = rate > 0 ? 1 : -1;
  lash_switching_flip(run, (LashSwitch){element, lash_first_mode(system, element, 0, values, direction)});
}

/* After a jump of the speeds from the noted ones. Those of barriers are known already. */
static void guess_frictions(LashRun *run, bool all)
{
  const LashSystem *system = run->system;
  const double *values = NULL;

  for (int element = 0; element < system->elements.n; element++) {
    const LashElement *self = &system->element[element];

    if (self->type->slipping_mode == NULL || self->type->barriers != NULL || run->dynamics->is_massless[element])
      continue;
    values = values != NULL ? values : find_values(run);
    if (all || fabs(values[self->rate] - lash_gap_value(&self->law->gap, run->point_speeds)) >
                   STILLNESS * lash_gap_size(&self->law->gap, run->point_speeds))
      guess_mode(run, element, values);
  }
}

/* Takes the speeds through the impacts on barriers, with or without a jump of the prescribed ones. */
static bool strike(LashRun *run, bool has_jump)
{
  const LashRegime *held = run->regime, *loosest = run->system->loosest;
  g_autofree double *driven = has_jump ? g_new(double, lash_count(loosest->driven) + 1) : NULL;

  for (int i = loosest->driven.begin; i < loosest->driven.end && has_jump; i++)
    driven[i - loosest->driven.begin] = prescribed_speed(run, loosest->origin[i]);
  note_point_speeds(run);
  fold_travel(run);
  run->regime = loosest;
  run->dynamics->regime_is_stale = true;
  lash_regime_adopt_speeds(loosest, run->system, run->point_speeds, speeds_of(run));
  if (!lash_impulses_strike(run, held, driven))
    return false;
  run->is_struck = false;
  guess_frictions(run, false);
  note_point_speeds(run);
  return slip_and_adopt(run, false);
}

bool lash_switching_enter_regime(LashRun *run)
{
  if (run->is_struck)
    return strike(run, false);
  if (!run->dynamics->regime_is_stale)
    return true;
  note_point_speeds(run);
  if (!slip_and_adopt(run, false))
    return false;
  recall_arrivals(run);
  return true;
}

/* A prescribed speed that starts at a zero of its sine has the rounding of its amplitude. */
static void note_prescribed_speeds(LashRun *run)
{
  for (int i = run->regime->driven.begin; i < run->regime->driven.end; i++) {
    const LashLaw *motion = lash_system_law(run->system, run->regime->origin[i]);
    double size = run->system->input[run->system->inputs.of_law[run->regime->origin[i]]].size;

    if (lash_motion_order(motion) > 0)
      size *= lash_waveform_rate(motion->waveform, run->state->time);
    run->state->top_speed = fmax(run->state->top_speed, size);
  }
}

bool lash_switching_begin(LashRun *run)
{
  bool has_barriers = run->system->one_sided.n > 0;
  const double *values;

  if (has_barriers && !lash_impulses_expel(run))
    return false;
  values = find_values(run);
  note_prescribed_speeds(run);
  note_point_speeds(run);
  for (int element = 0; element < run->system->elements.n; element++)
    guess_mode(run, element, values);
  run->dynamics->regime_is_stale = true;
  return has_barriers ? strike(run, true) : slip_and_adopt(run, true);
}

/* Whether the candidate would not go back into this mode, and every other lock holds. A load that is just at its limit
 * may stay there or be rising, so that holds only the first time. */
static bool locks_hold(LashRun *run, LashSwitch candidate)
{
  const LashSystem *system = run->system;
  double *values = find_values(run);

  lash_dynamics_derive(run->dynamics, values, (LashOrder){0, values});
  for (int element = 0; element < system->elements.n; element++) {
    const LashBehaviour *behaviour = &run->dynamics->behaviours[element];

    for (const LashGuard *guard = behaviour->guards;
         guard < behaviour->guards + behaviour->n_guards && behaviour->locked; guard++) {
      double least = -LOAD_ROUNDING * lash_form_size(run->dynamics, &guard->form, element, values);

      if (element == candidate.element && guard->form.rate == 0 && guard->next != candidate.mode)
        continue;
      if (element == candidate.element && guard->form.rate == 0 && run->flips[element] > FIRST_FLIPS)
        least = -least;
      if (!(lash_form_value(&guard->form, &system->channels, element, values, 1) >= least))
        return false;
    }
  }
  return true;
}

static bool passes_impulse(LashRun *run)
{
  double *impulses = run->scratch, *noise = run->scratch + run->system->n_coordinates;

  find_impulses(run, impulses, noise);
  for (int i = run->regime->locked.begin; i < run->regime->locked.end; i++) {
    if (fabs(impulses[i]) > noise[i])
      return true;
  }
  return false;
}

static bool is_held_still(const LashRun *run, int element)
{
  int law = run->system->elements.law[element];

  return !lash_rows_touch(run->regime->laws, law, 0, run->regime->n_free) &&
         lash_rows_dot(run->regime->laws, law, speeds_of(run)) == 0;
}

/* Locks one of n that have let go, if it then holds. Those that it holds still help it, in the modes that they had. */
static void try_lock(LashRun *run, const LashSwitch *former, int n, int candidate, const double *values)
{
  LashDynamics *dynamics = run->dynamics;
  int element = former[candidate].element, modes[MOST_TRIALS];
  bool holds;

  for (int i = 0; i < n; i++)
    modes[i] = dynamics->behaviours[former[i].element].mode;
  lash_dynamics_set_mode(dynamics, element, lash_first_mode(run->system, element, 0, values, 0));
  holds = adopt_regime(run, false) && !passes_impulse(run);
  for (int i = 0; i < n && holds; i++) {
    if (!dynamics->behaviours[former[i].element].locked && is_held_still(run, former[i].element))
      lash_dynamics_set_mode(dynamics, former[i].element, former[i].mode);
  }
  holds = holds && adopt_regime(run, false) && locks_hold(run, former[candidate]);
  for (int i = 0; i < n && !holds; i++)
    lash_dynamics_set_mode(dynamics, former[i].element, modes[i]);
}

/* Elements that let go together were each overloaded by the most that the others hold, which those no longer exert. So
 * each that can now stay at rest does. */
static void lock_again(LashRun *run, const LashSwitch *former, int n)
{
  g_autofree double *values = g_memdup2(find_values(run), run->system->channels.size * sizeof(double));

  note_point_speeds(run);
  for (int i = 0; i < n; i++) {
    int element = former[i].element;

    if (run->system->element[element].type->slipping_mode != NULL && run->flips[element] <= TRIAL_FLIPS &&
        run->dynamics->behaviours[element].mode != former[i].mode)
      try_lock(run, former, n, i, values);
  }
  if (!slip_and_adopt(run, false))
    run->dynamics->regime_is_stale = true;
}

/* Points without mass may have two balances, and from their speeds before the instant, two modes may each find the one
 * that calls for the other. So once modes go round in circles, each sets out from where the last has left the points.
 */
static void keep_balance(LashRun *run)
{
  LashIndices damped = run->regime->damped;

  run->is_circling |= run->flips[run->due.list[0].element] > TRIAL_FLIPS;
  if (run->regime->is_nonlinear && run->is_circling)
    memcpy(speeds_of(run) + damped.begin, run->step->slices + run->step->channels.speed + damped.begin,
           lash_count(damped) * sizeof(double));
}

/* A guard takes a rate for 0 if it would be within the clock's rounding, so to lock it must not count as an impulse. */
static void note_blurred_speed(LashRun *run)
{
  const LashStep *step = run->step;
  const double *slopes = lash_step_slice(step, 1) + step->channels.speed;
  double share = BLURS * lash_guards_blur(step) / step->span;

  for (int i = 0; i < run->regime->massive.end; i++)
    run->blurred_speed = MAX(share * fabs(slopes[i]), run->blurred_speed);
}

/* All at once is quick but may go round in circles; the first alone is Murty's rule, which does not. */
void lash_switching_flip_due(LashRun *run)
{
  LashSwitch former[MOST_TRIALS];
  int n_former = run->due.are_patient ? MIN(run->due.n, MOST_TRIALS) : 0;
  bool has_flipped = false;

  keep_balance(run);
  note_blurred_speed(run);
  for (int i = 0; i < n_former; i++)
    former[i] = (LashSwitch){run->due.list[i].element, run->dynamics->behaviours[run->due.list[i].element].mode};
  for (int i = 0; i < run->due.n; i++) {
    if (run->flips[run->due.list[i].element] < BLOCK_PIVOTS || run->due.are_patient) {
      lash_switching_flip(run, run->due.list[i]);
      has_flipped = true;
    }
  }
  if (!has_flipped)
    lash_switching_flip(run, run->due.list[0]);
  if (n_former > 1)
    lock_again(run, former, n_former);
}

/* Whether a motion's speed jumps by more than rounding does at the knot of a spline. */
static bool jumps(LashRun *run, int coordinate)
{
  const LashSystem *system = run->system;
  int law = run->regime->origin[coordinate];
  const LashLaw *motion = lash_system_law(system, law);
  double time = run->state->time, before = speeds_of(run)[coordinate], after = prescribed_speed(run, law);
  double size = system->input[system->inputs.of_law[law]].size;

  if (lash_motion_order(motion) > 0)
    size /= lash_waveform_next_break(motion->waveform, time) - time;
  return fabs(after - before) > KNOT_ROUNDING * (size + fabs(before));
}

static void account_for_impulses(LashRun *run)
{
  const LashRegime *regime = run->regime;
  double *impulses = run->scratch;

  find_impulses(run, impulses, NULL);
  for (int i = regime->driven.begin; i < regime->driven.end; i++) {
    double before = lash_gap_value(&lash_system_law(run->system, regime->origin[i])->gap, run->point_speeds);

    run->state->input += impulses[i] * (before + speeds_of(run)[i]) / 2;
  }
}

bool lash_switching_apply_impulse(LashRun *run)
{
  bool has_jump = false;

  if (lash_count(run->regime->driven) == 0)
    return true;
  for (int i = run->regime->driven.begin; i < run->regime->driven.end; i++)
    has_jump |= jumps(run, i);
  if (run->is_struck || (has_jump && run->system->one_sided.n > 0))
    return strike(run, true);
  note_point_speeds(run);
  if (!(has_jump ? slip_and_adopt(run, true) : adopt_regime(run, true)))
    return false;
  account_for_impulses(run);
  if (has_jump)
    guess_frictions(run, true);
  return true;
}
