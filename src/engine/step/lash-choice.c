/* CVODE is for the stretches between events in which the fast motions have died away. */
#include "engine/step/lash-choice.h"

/* CVODE drops its history after so many steps, which allows a checkpoint. */
#define CVODE_STEPS 1000
/* Stability-limited series steps before CVODE is tried: about what it needs to get up to speed. */
#define STIFF_STEPS 200
/* A step of CVODE costs about as much as so many such steps of the series. */
#define CVODE_COST 3
/* It is also judged after each so many steps. If those have gained less than as many of the series would, and no more
 * than this many times what the ones before did, it has got up to all the speed that it will. */
#define CVODE_LAP 100
#define STILL_SPEEDING_UP 2
/* Each time that CVODE does no better, the wait for the next try doubles, but only so often. */
#define MOST_SETBACKS 12
/* Where CVODE fails, the series takes a step, which may pass a corner that CVODE cannot; but only so often in a row. */
#define MOST_FAILURES 20
/* The share of its pace that the run keeps at an event which comes sooner, and the least pace against the clock. */
#define PACE_KEPT 0.75
#define LEAST_PACE 1e-12

/* At a formula's pole, CVODE's steps shrink until rounding hides it, and only the series can tell it from a steep rise.
 * So once CVODE is under way, a step below the first share of the clock ends its turn, and it gets none while those of
 * the series are below the second. */
#define UNDER_WAY 100
#define CVODE_NEAR_POLE 1e-12
#define SERIES_NEAR_POLE 1e-9

typedef struct {
  const LashStepperClass *class;
  gpointer self; /* Made when first needed. */
} Stepper;

struct LashChoice {
  LashDynamics *dynamics;
  LashMemory *memory;
  LashRunOptions options;
  Stepper explicit, implicit, *current;
  int n_steps; /* Since the implicit one was last started, and the time of that. */
  double since;
  double lap_start, last_lap; /* The time at which its current lap began, and how long the one before lasted. */
  bool has_failed;            /* The implicit one, at the instant where the current step begins. */
  int n_failures;             /* Since it last took a step. */
};

static void select_stepper(LashChoice *choice, Stepper *stepper)
{
  if (stepper->self == NULL)
    stepper->self = stepper->class->create(choice->dynamics, choice->memory, choice->options.tolerance);
  choice->current = stepper;
}

LashChoice *lash_choice_new(LashDynamics *dynamics, LashMemory *memory, const LashRunOptions *options)
{
  LashChoice *choice = g_new(LashChoice, 1);

  *choice = (LashChoice){dynamics, memory, *options, {&lash_series_stepper}, {&lash_cvode_stepper}};
  select_stepper(choice, &choice->explicit);
  return choice;
}

void lash_choice_free(LashChoice *choice)
{
  choice->explicit.class->free(choice->explicit.self);
  if (choice->implicit.self != NULL)
    choice->implicit.class->free(choice->implicit.self);
  g_free(choice);
}

LashSeriesStepper *lash_choice_series(const LashChoice *choice)
{
  return choice->explicit.self;
}

bool lash_choice_has_history(const LashChoice *choice)
{
  return choice->current->class->start != NULL;
}

bool lash_choice_advance(LashChoice *choice, const LashState *state, LashStep *step)
{
  if (choice->current->class->advance(choice->current->self, state, step))
    return true;
  if (choice->current != &choice->implicit || ++choice->n_failures > MOST_FAILURES)
    return false;
  choice->has_failed = true;
  choice->current = &choice->explicit;
  choice->dynamics->folding = choice->dynamics->undefined = -1;
  return choice->current->class->advance(choice->current->self, state, step);
}

static bool may_be_near_pole(const LashStep *step, double share)
{
  return step->dynamics->system->tape->is_nonlinear && step->span < share * step->start;
}

bool lash_choice_hand_over(LashChoice *choice, const LashState *state, const LashStep *step)
{
  LashStepper wish = choice->options.stepper;

  /* Nothing can be gained on a step that is a sliver, or that only gets past a point with no series or up to a fold.
   * The way into a pole takes fewer steps than make a stiff stretch. */
  if (choice->current == &choice->implicit || choice->has_failed ||
      !(wish == LASH_STEPPER_CVODE || (wish == LASH_STEPPER_AUTO && choice->memory->is_stiff)) || step->is_sliver ||
      !step->is_exact || choice->dynamics->is_near_fold ||
      (choice->memory->stiff_steps <= STIFF_STEPS && may_be_near_pole(step, SERIES_NEAR_POLE)))
    return false;
  select_stepper(choice, &choice->implicit);
  choice->current->class->start(choice->current->self, state, step);
  choice->n_steps = 0;
  choice->since = choice->lap_start = state->time;
  choice->last_lap = 0;
  return true;
}

void lash_choice_interrupt(LashChoice *choice)
{
  choice->current = &choice->explicit;
  choice->memory->stride = 0;
}

static double find_pace(double before, double dwell, double time)
{
  return MAX(isinf(before) ? dwell : MAX(dwell, PACE_KEPT * before), LEAST_PACE * time);
}

/* At an event that ends the modes of this signature. */
static void note_pace(LashMemory *memory, guint64 signature, double time)
{
  LashDwell *own = &memory->dwells[signature % LASH_KEPT_DWELLS];
  guint32 tag = lash_dwell_tag(signature);
  double dwell = time - memory->last_event;

  *own = (LashDwell){tag, (float)find_pace(own->tag == tag ? own->duration : INFINITY, dwell, time)};
  memory->pace = find_pace(memory->pace, dwell, time);
  memory->last_event = time;
}

static double series_stride(const LashChoice *choice, const LashState *state)
{
  return choice->explicit.class->longest_step(choice->explicit.self, state);
}

/* After each of CVODE's steps. */
static bool is_left_behind(LashChoice *choice, const LashState *state, const LashStep *step)
{
  double lap = step->end - choice->lap_start, last_lap = choice->last_lap;

  if (choice->n_steps % CVODE_LAP != 0 || choice->options.stepper != LASH_STEPPER_AUTO)
    return false;
  choice->lap_start = step->end;
  choice->last_lap = lap;
  return lap < STILL_SPEEDING_UP * last_lap && lap < CVODE_LAP * series_stride(choice, state);
}

void lash_choice_conclude(LashChoice *choice, const LashState *state, const LashStep *step)
{
  LashMemory *memory = choice->memory;
  bool has_event = state->due.element >= 0 || step->end >= state->next_break;
  bool is_stability_limited = choice->current->class->conclude(choice->current->self, step, has_event);

  choice->has_failed = false;
  if (choice->current == &choice->implicit)
    choice->n_failures = 0;
  if (state->due.element >= 0)
    note_pace(memory, choice->dynamics->signature, step->end);
  if (choice->current == &choice->explicit) {
    /* The longest steps stir up rounding, which the step after each takes for motion. */
    memory->stiff_steps = has_event ? 0 : MAX(memory->stiff_steps + (is_stability_limited ? 1 : -1), 0);
    memory->is_stiff = memory->stiff_steps > STIFF_STEPS << memory->setbacks;
    return;
  }
  if (++choice->n_steps < CVODE_STEPS && !has_event && !choice->dynamics->is_near_fold &&
      !(choice->n_steps > UNDER_WAY && may_be_near_pole(step, CVODE_NEAR_POLE)) && !is_left_behind(choice, state, step))
    return;
  choice->current = &choice->explicit;
  if (step->end - choice->since < CVODE_COST * choice->n_steps * series_stride(choice, state)) {
    memory->setbacks = MIN(memory->setbacks + 1, MOST_SETBACKS);
    has_event = true;
  }
  memory->is_stiff = !has_event;
  memory->stiff_steps = 0;
}
