/* A transition gives other last digits than the series. So which sets of modes have one is kept in the run's memory,
 * and the matrices here are only made to match that. A set gets one if it is current when the series has taken enough
 * periods to pay for it, which bounds what is lost on modes that never come back. */
#include "engine/lash-periods.h"

#include "engine/output/lash-energy.h"

#include <float.h>

/* The series takes so many periods for each that the making of a transition costs. */
#define PATIENCE 2
/* Beyond so many integrated channels, a matrix is slower than the series. */
#define MOST_CHANNELS 160
/* Two ticks are each within a rounding of the clock of where they should be. */
#define CLOCK_ROUNDINGS 2

struct LashPeriods {
  struct {
    bool is_made;
    guint64 signature;
    LashTransition *transition; /* NULL if those modes can have none. */
  } kept[LASH_KEPT_TRANSITIONS];
};

LashPeriods *lash_periods_new(const LashSystem *system, const LashRunOptions *options)
{
  if (system->n_clocks == 0 || system->tape->is_nonlinear || system->tape->n_measured > 0 || system->has_delay ||
      system->heats.n > 0 || system->channels.rate > MOST_CHANNELS || options->stepper == LASH_STEPPER_CVODE)
    return NULL;
  return g_new0(LashPeriods, 1);
}

void lash_periods_free(LashPeriods *periods)
{
  for (int i = 0; i < LASH_KEPT_TRANSITIONS && periods != NULL; i++)
    lash_transition_free(periods->kept[i].transition);
  g_free(periods);
}

static bool begins_plain_period(const LashRun *run)
{
  const LashState *state = run->state;
  double period = run->system->shortest_period;

  return fabs(state->next_break - state->time - period) <= CLOCK_ROUNDINGS * DBL_EPSILON * state->next_break &&
         state->next_break <= state->horizon && state->has_begun && !run->is_struck &&
         !run->dynamics->regime_is_stale && lash_count(run->regime->elastic) == 0 &&
         lash_system_input_rate(run->system, state->time) * period <= LASH_TRANSITION_INPUT_ANGLE;
}

/* The place of the current modes in the memory, or −1. */
static int find_place(const LashRun *run)
{
  LashMemory *memory = run->memory;
  guint place = 0, n = MIN(memory->n_transitions, LASH_KEPT_TRANSITIONS);

  while (place < n && memory->transitions[place] != run->dynamics->signature)
    place++;
  if (place < n)
    return (int)place;
  if (++memory->plain_periods < PATIENCE * lash_transition_price(run->system))
    return -1;
  place = memory->n_transitions++ % LASH_KEPT_TRANSITIONS;
  memory->transitions[place] = run->dynamics->signature;
  memory->plain_periods = 0;
  return (int)place;
}

static LashTransition *find_transition(LashRun *run, int place)
{
  LashPeriods *periods = run->periods;

  if (!periods->kept[place].is_made || periods->kept[place].signature != run->dynamics->signature) {
    lash_transition_free(periods->kept[place].transition);
    periods->kept[place].transition =
        lash_transition_new(lash_choice_series(run->choice), run->step, run->system->shortest_period,
                            (LashSampler){run->options.ledger ? lash_energy_sample : NULL, run});
    periods->kept[place].is_made = true;
    periods->kept[place].signature = run->dynamics->signature;
  }
  return periods->kept[place].transition;
}

bool lash_periods_step(LashRun *run, double limit)
{
  int place = begins_plain_period(run) ? find_place(run) : -1;
  LashTransition *transition = place >= 0 ? find_transition(run, place) : NULL;
  LashStep *step = run->step;

  if (transition == NULL || !lash_transition_try(transition, run->state, limit))
    return false;
  run->transition = transition;
  step->start = run->state->time;
  step->end = run->state->next_break;
  step->span = run->system->shortest_period;
  step->reach = 1;
  step->n = 0;
  step->is_exact = true;
  step->is_sliver = false;
  return true;
}
