/* The series stepper. Each term of the state's Taylor series follows from those before it by one evaluation of the
 * dynamics: with the span h, xₖ₊₁ = h/(k + 1)·(the k-th term of x′).
 *
 * Without a tape the equations are linear within one set of modes, and a motion of the rate λ has the terms (λ·h)ᵏ/k!.
 * So a bound on the fastest rate gives the span, and the number of terms for the first one left out to be below the
 * tolerance. With a tape, that only gives a first guess, and the last terms decide. */
#include "engine/step/series/lash-series.h"

#include "engine/step/lash-flatness.h"
#include "engine/step/series/lash-banded.h"
#include "engine/step/series/lash-defect.h"
#include "engine/step/series/lash-spectrum.h"
#include "engine/step/series/lash-stiffness.h"

#include <float.h>
#include <math.h>
#include <string.h>

/* Its own tolerance, as a share of the run's: a million steps may each add their error. The finest is below rounding.
 */
#define TOLERANCE_SHARE 1e-6
#define FINEST_TOLERANCE 1e-17
#define COARSEST_TOLERANCE 1e-8
/* Two terms that are this far below the tolerance end a series early. */
#define EARLY_END 8

/* In radians: how far the fastest motion may always turn in a step. More is cheaper, but its terms grow to e^angle
 * before they cancel, which costs digits unless that motion is a small part of the whole. So a step may turn further as
 * long as its later terms outgrow its first two no more than those of a whole such motion do. */
#define USUAL_ANGLE 4.0
#define MOST_GROWTH 10
/* The slices have room for any motion that turns by the first of these. Beyond it, a step aims to need the second's.
 * From the third on, mere rounding would need more than there are, unless the bound on the fastest rate is too high.
 * So from there a step grows by no more than this factor, and up to the last. */
#define SURE_ANGLE 12
#define AIMED_SLICES 56
#define ROUNDING_ANGLE 28
#define WARY_GROWTH 1.1
#define MOST_ANGLE 56
/* A step that an event will cut short needs fewer terms if it does not aim far beyond that. It aims at this many times
 * the pace of events, or at this many times what has passed since the last. */
#define PACE_LEAD 1.5
#define DWELL_LEAD 3
/* A stop that is nearer than this share of the usual span makes a sliver. */
#define SLIVER 1e-6
/* A span may exceed its limit by this factor, for the sake of ending where the clock can. */
#define SPAN_ROUNDING 1.01

/* Where the fastest rate is only an estimate, a last term this many times the tolerance shows that it was too low. A
 * gap that hardly moves counts with this share of its size. */
#define DOUBT 1e3
#define STILL_SHARE 1e-3
#define MOST_HALVINGS 50
/* A chain of states delays a polynomial motion by a term for each, but few are longer than this. */
#define MOST_EXTRA_STATES 8

/* With a tape, a series has room for so many slices, about the cheapest at 1e-15 where terms fall geometrically; or for
 * so many more than the fastest rate asks for. */
#define TAPE_SLICES 32
#define SPARE_SLICES 8
/* The share of what the last terms allow that a second try takes; and the share that it takes if they allow nothing. */
#define RETRY_SHARE 0.8
#define RETRY_BLIND 1e-3
/* A step aims at this share of what the terms of the last allow, and one that is only too long is shortened to it
 * without being found again. Far past its radius the terms say little, so it may then be lengthened once, if that gains
 * this factor. The powers of a smaller share than the last could leave the range of a double. */
#define FIT_SHARE 0.95
#define WORTH_REGROWING 1.2
#define LEAST_FIT 1e-4
#define MOST_FITS 4
/* Some formulas have no series at some points, as a root has none at 0. Such a point is passed with the nonlinear nodes
 * held: from it in a step of this share of the usual span, and up to it once the span is down to so many roundings of
 * the clock. */
#define SINGULAR_SHARE 1e-10
#define SINGULAR_ROUNDINGS 1e3
/* In s: where the clock sets no bound, the span still must not fall to 0. */
#define LEAST_SPAN 1e-100

/* So few spans after an event, a stiff stretch has not begun, and it isn't worth asking. */
#define STIRRED_SPANS 4

#define N_KNOWN 256

/* The fastest rate of a set of modes. */
typedef struct {
  bool is_set;
  guint64 signature;
  LashRadius radius;
} Known;

struct LashSeriesStepper {
  LashDynamics *dynamics;
  LashMemory *memory;
  double tolerance;
  int extra_slices;               /* For motions that are polynomials. */
  double angles[LASH_MAX_SLICES]; /* The most that so many slices can follow. */
  double roots[LASH_MAX_SLICES];  /* Of the tolerance. */
  Known known[N_KNOWN];
  LashBanded *banded;
  double *work; /* Three slices. */

  /* Of the current step. */
  bool is_tape_limited;
  bool is_free; /* Nothing but the motion itself has set its length. */
};

/* What a step may come to. */
typedef struct {
  LashRadius radius;
  double input_rate;
  double limit; /* Of its span. */
  double end;   /* The latest. */
} Plan;

static gpointer create(LashDynamics *dynamics, LashMemory *memory, double tolerance)
{
  LashSeriesStepper *series = g_new0(LashSeriesStepper, 1);
  const LashSystem *system = dynamics->system;
  double left_out = 1;

  series->dynamics = dynamics;
  series->memory = memory;
  series->tolerance = CLAMP(TOLERANCE_SHARE * tolerance, FINEST_TOLERANCE, COARSEST_TOLERANCE);
  series->extra_slices = system->input_degree + MIN(system->n_states, MOST_EXTRA_STATES);
  series->work = g_new0(double, 3 * (gsize)system->channels.size);
  series->banded = lash_banded_new(dynamics);
  for (int n = LASH_MIN_SLICES; n < LASH_MAX_SLICES; n++) {
    left_out /= n;
    series->angles[n] = pow(series->tolerance / left_out, 1.0 / (n - 2));
  }
  for (int n = 1; n < LASH_MAX_SLICES && lash_system_has_tape(system); n++)
    series->roots[n] = pow(series->tolerance, 1.0 / n);
  return series;
}

static void destroy(gpointer stepper)
{
  LashSeriesStepper *series = stepper;

  lash_banded_free(series->banded);
  g_free(series->work);
  g_free(series);
}

/* lash_series_length() from the table, for this stepper's tolerance. */
static int look_up_length(const LashSeriesStepper *series, double angle)
{
  int n = LASH_MIN_SLICES;

  for (int stride = 32; stride > 0; stride /= 2)
    n += n + stride < LASH_MAX_SLICES && series->angles[n + stride - 1] < angle ? stride : 0;
  return n;
}

/* Of the system alone, without its waveforms. */
static LashRadius find_radius(LashSeriesStepper *series)
{
  guint64 signature = series->dynamics->slope_signature;
  Known *known = &series->known[signature % N_KNOWN];

  if (!known->is_set || known->signature != signature)
    *known = (Known){true, signature, lash_spectrum_radius(series->dynamics, series->work)};
  return known->radius;
}

static LashTruncation truncation_of(const LashSeriesStepper *series, const LashStep *step)
{
  return (LashTruncation){step, series->tolerance, series->memory->scales};
}

static void hold_nodes(LashStep *step)
{
  for (int k = 1; k < step->n; k++)
    memset(lash_step_slice(step, k) + step->channels.node, 0,
           (step->channels.size - step->channels.node) * sizeof(double));
}

/* From the state and the inputs. Takes no more slices than the step has. Unless the step is exact, the nonlinear nodes
 * are held. */
static void find_terms(LashSeriesStepper *series, LashStep *step, LashOrder first, LashConvergence *convergence)
{
  LashDynamics *dynamics = series->dynamics;
  const double *values = step->is_exact ? step->slices : NULL;
  bool is_banded;

  if (!step->is_exact)
    hold_nodes(step);
  lash_dynamics_derive(dynamics, step->slices, first);
  step->is_banded = false;
  is_banded = step->is_exact && lash_banded_prepare(series->banded, step->slices);
  convergence->n = step->channels.speed + dynamics->regime->n_free;
  for (int k = 1; k < (is_banded ? LASH_FIRST_BANDED_SLICE : step->n); k++) {
    lash_step_integrate(step, k);
    lash_dynamics_derive(dynamics, lash_step_slice(step, k), (LashOrder){k, values});
    if (lash_convergence_is_near(convergence, lash_step_slice(step, k), step->channels.size, k) &&
        lash_convergence_is_reached(convergence, lash_step_terms(step, 0), k))
      step->n = k + 1;
  }
  if (is_banded)
    lash_banded_expand(series->banded, step, convergence);
}

static void expand(LashSeriesStepper *series, const LashState *state, double input_rate, LashStep *step)
{
  const LashSystem *system = series->dynamics->system;
  int n_inputs = MIN(look_up_length(series, input_rate * step->span) + system->input_degree, step->n);
  LashTruncation truncation = truncation_of(series, step);
  LashConvergence convergence =
      lash_convergence_start(MAX(n_inputs, LASH_MIN_SLICES + series->extra_slices) + 2, series->tolerance / EARLY_END,
                             lash_system_has_tape(system) ? &truncation : NULL);

  memcpy(step->slices, state->values, step->channels.rate * sizeof(double));
  lash_step_expand_inputs(step, step->start, n_inputs);
  find_terms(series, step, (LashOrder){0, step->slices}, &convergence);
  lash_step_measure(step);
}

void lash_series_fill(LashSeriesStepper *series, LashStep *step)
{
  LashTruncation truncation = truncation_of(series, step);
  LashConvergence convergence = lash_convergence_start(step->n, 0, &truncation);

  find_terms(series, step, step->unit != 0 ? LASH_GIVEN_VALUES : LASH_GIVEN_CHANGES, &convergence);
  step->is_complete = !step->is_banded;
  lash_step_cut(step, 1);
}

bool lash_series_is_long_enough(const LashSeriesStepper *series, LashStep *step)
{
  LashTruncation truncation = truncation_of(series, step);

  lash_step_measure(step);
  return lash_truncation_term(&truncation, step->n - 1, 2) <= series->tolerance;
}

static double find_limit(double rate, double input_rate, double angle)
{
  return MIN(angle / rate, USUAL_ANGLE / input_rate);
}

/* The span is what the clock then shows, unless that is too coarse for it. */
static void aim(LashStep *step, double limit, double end)
{
  step->end = MIN(end, step->start + limit);
  step->span = step->end - step->start;
  if (step->span == 0 || step->span > SPAN_ROUNDING * limit)
    step->span = limit;
}

/* For a step that has its series. */
static void aim_again(LashStep *step, double limit, double end)
{
  double before = step->span;

  aim(step, limit, end);
  lash_step_rescale(step, step->span / before);
}

static int plan_length(const LashSeriesStepper *series, const Plan *plan, const LashStep *step)
{
  return look_up_length(series, MAX(plan->radius.rate, plan->input_rate) * step->span);
}

static bool is_in_doubt(const LashStep *step, LashRadius radius, double tolerance)
{
  const double *last = lash_step_slice(step, step->n - 1); /* The bound holds wherever a step is banded. */
  double tail = 0, motion = 0;

  if (step->n >= LASH_MAX_SLICES - 1 && radius.rate * step->span > SURE_ANGLE)
    return true;
  for (int i = 0; i < step->channels.speed && !radius.is_bound; i++) {
    tail = MAX(tail, fabs(last[i]));
    motion = MAX(motion, step->spread[i] + STILL_SHARE * fabs(step->slices[i]));
  }
  return tail > DOUBT * tolerance * motion;
}

static void expand_by_bound(LashSeriesStepper *series, const LashState *state, const Plan *plan, LashStep *step)
{
  int n;

  aim(step, plan->limit, plan->end);
  n = plan_length(series, plan, step);
  for (int attempt = 0;; attempt++) {
    step->n = MIN(n + series->extra_slices + !plan->radius.is_bound + 4 * attempt, LASH_MAX_SLICES);
    expand(series, state, plan->input_rate, step);
    if (attempt == MOST_HALVINGS || !is_in_doubt(step, plan->radius, series->tolerance))
      return;
    aim(step, step->span / 2, plan->end);
  }
}

/* Of a series that had room for so many slices. Returns by what factor the span should change, and sets is_good if the
 * step may stand. */
static double judge_last_terms(const LashSeriesStepper *series, LashStep *step, int room, bool *is_good)
{
  LashTruncation truncation = truncation_of(series, step);
  int last = step->n - 1;
  /* A series that has ended early has its last term at the tolerance. */
  double factor =
      step->n < room ? series->roots[room - 1] / series->roots[last] : lash_truncation_factor(&truncation, last);

  if (factor >= 1)
    factor = fmin(factor, lash_defect_factor(&truncation, step, series->work));
  *is_good = factor >= 1;
  return factor;
}

/* For a series that may not stand. Returns as judge_last_terms() does, at the span that it ends with. */
static double fit_span(const LashSeriesStepper *series, const Plan *plan, LashStep *step, int room, double factor,
                       double least, bool *is_good)
{
  const double failed = step->span;

  for (int i = 0; i < MOST_FITS && (!*is_good || (i == 1 && factor > WORTH_REGROWING)); i++) {
    double span = FIT_SHARE * fmin(factor * step->span, failed);

    if (span < fmax(LEAST_FIT * failed, least))
      break;
    aim_again(step, span, plan->end);
    factor = judge_last_terms(series, step, room, is_good);
  }
  return factor;
}

static void keep_flat(LashSeriesStepper *series, const Plan *plan, LashStep *step, double least)
{
  double span = fmax(lash_flatness_share(step) * step->span, least);

  if (span >= step->span)
    return;
  aim_again(step, span, plan->end);
  series->is_tape_limited = true;
}

static void expand_by_terms(LashSeriesStepper *series, const LashState *state, const Plan *plan, LashStep *step)
{
  LashMemory *memory = series->memory;
  LashTruncation truncation = truncation_of(series, step);
  bool is_nonlinear = series->dynamics->system->tape->is_nonlinear;
  double least = is_nonlinear ? fmax(SINGULAR_ROUNDINGS * DBL_EPSILON * step->start, LEAST_SPAN) : LEAST_SPAN;

  for (;;) {
    int room;
    bool is_good;
    double factor;

    memory->span = fmax(memory->span, least);
    aim(step, MIN(plan->limit, memory->span), plan->end);
    room = plan_length(series, plan, step) + SPARE_SLICES;
    step->n = room = CLAMP(room, TAPE_SLICES, LASH_MAX_SLICES);
    series->is_tape_limited = memory->span < plan->limit;
    expand(series, state, plan->input_rate, step);
    if (series->dynamics->undefined >= 0 || !step->is_exact)
      return;
    factor = judge_last_terms(series, step, room, &is_good);
    if (!is_good && factor > 0) {
      factor = fit_span(series, plan, step, room, factor, least, &is_good);
      memory->span = fmin(memory->span, step->span);
      series->is_tape_limited = true;
    }
    if (is_good) {
      factor *= FIT_SHARE;
      memory->span = factor < 1 ? factor * step->span : fmax(memory->span, factor * step->span);
      keep_flat(series, plan, step, least);
      return;
    }
    if (factor == 0 && lash_truncation_is_singular(&truncation)) {
      step->is_exact = false;
      memory->span = SINGULAR_SHARE * MIN(plan->limit, plan->end - step->start);
    } else if (memory->span <= least) {
      step->is_exact = false;
      series->dynamics->undefined = lash_truncation_find_pole(&truncation);
    } else {
      memory->span = (factor > 0 ? RETRY_SHARE * factor : RETRY_BLIND) * step->span;
    }
  }
}

static double include_growth(double growth, const LashStep *step, int channel)
{
  double slope = fabs(lash_step_slice(step, 1)[channel]), first = fabs(step->slices[channel]) + slope;
  double later = step->spread[channel] - slope;

  return later > growth * first ? later / first : growth;
}

/* If all the later terms were those of the fastest motion, each further radian would make them e times as large. And
 * twice the span takes at most twice the terms. */
static double find_next_angle(const LashStep *step, double angle)
{
  const LashTape *tape = step->dynamics->system->tape;
  double growth = DBL_EPSILON;

  for (int i = step->channels.state; i < step->channels.speed + step->dynamics->regime->n_free; i++)
    growth = include_growth(growth, step, i);
  for (int i = 0; i < tape->n_results; i++)
    growth = include_growth(growth, step, tape->results[i].channel);

  double by_growth = angle + log(MOST_GROWTH / growth), by_terms = angle * AIMED_SLICES / step->n;
  double most = CLAMP(WARY_GROWTH * angle, ROUNDING_ANGLE, MOST_ANGLE);

  return MIN(by_growth, CLAMP(by_terms, SURE_ANGLE, most));
}

static Plan make_plan(LashSeriesStepper *series, const LashState *state, LashStep *step)
{
  const LashSystem *system = series->dynamics->system;
  const LashMemory *memory = series->memory;
  double time = state->time, stop = lash_state_stop(state), longest = MAX(1, time), sliver;
  double pace = lash_memory_pace(memory, series->dynamics->signature);
  Plan plan = {find_radius(series), lash_system_input_rate(system, time)};

  plan.limit = find_limit(plan.radius.rate, plan.input_rate, USUAL_ANGLE + memory->surplus);
  if (system->heats.n > 0)
    plan.limit = fmin(plan.limit, lash_state_longest_step(state, system));
  plan.end = time + MIN(MAX(PACE_LEAD * pace, DWELL_LEAD * (time - memory->last_event)), longest);
  sliver = time + SLIVER * MIN(MIN(plan.limit, memory->span), longest);
  step->is_sliver = stop < sliver && stop < plan.end;
  plan.end = MIN(plan.end, step->is_sliver ? sliver : stop);
  return plan;
}

static bool advance(gpointer stepper, const LashState *state, LashStep *step)
{
  LashSeriesStepper *series = stepper;
  Plan plan = make_plan(series, state, step);

  step->start = state->time;
  step->is_exact = true;
  series->is_tape_limited = false;
  if (lash_system_has_tape(series->dynamics->system))
    expand_by_terms(series, state, &plan, step);
  else
    expand_by_bound(series, state, &plan, step);
  step->fastest_rate = plan.radius.rate;
  if (series->is_tape_limited)
    step->fastest_rate = fmax(step->fastest_rate, USUAL_ANGLE / series->memory->span);
  series->is_free = step->start + (series->is_tape_limited ? step->span : plan.limit) < plan.end;
  return true;
}

static bool conclude(gpointer stepper, const LashStep *step, bool has_event)
{
  LashSeriesStepper *series = stepper;
  LashTruncation truncation = truncation_of(series, step);

  if (step->dynamics->system->tape->n_results > 0)
    lash_truncation_note_peaks(&truncation);
  series->memory->surplus = 0;
  if (!series->is_free || has_event)
    return false;
  series->memory->surplus = fmax(find_next_angle(step, find_radius(series).rate * step->span) - USUAL_ANGLE, 0);
  if (step->start - series->memory->last_event < STIRRED_SPANS * step->span)
    return false;
  return lash_stiffness_limits(&truncation, find_radius(series).rate, series->is_tape_limited);
}

static double longest_step(gpointer stepper, const LashState *state)
{
  LashSeriesStepper *series = stepper;
  double input_rate = lash_system_input_rate(series->dynamics->system, state->time);

  return fmin(find_limit(find_radius(series).rate, input_rate, LASH_DYING_ANGLE), series->memory->span);
}

const LashStepperClass lash_series_stepper = {create, destroy, NULL, advance, conclude, longest_step};
