/* Which law keeps a step short. One that no event or break ends is held to the fastest rate that a law has by itself:
 * with its own stiffness c and damping d, and the mobility μ = Σ weight²/mass of its gap, that is √(c·μ) or d·μ; and
 * without mass, c/d. */
#include "engine/lash-run-private.h"

#include <math.h>

/* A step is set by a rate only if that turns by at least this many radians within it. */
#define LEAST_ANGLE 1

typedef struct {
  LashPacer pacer;
  double rate;
} Fastest;

static void consider(Fastest *fastest, int law, LashPaceCause cause, double rate)
{
  if (rate > fastest->rate)
    *fastest = (Fastest){{law, cause}, rate};
}

/* The shortest period, or else the waveform that has a corner where the step ends. */
static LashPacer find_break(const LashRun *run)
{
  const LashSystem *system = run->system;
  Fastest fastest = {{-1}};

  for (int i = 0; i < system->inputs.n; i++) {
    const LashWaveform *waveform = system->input[i].waveform;

    if (lash_waveform_next_break(waveform, run->step->start) <= run->step->end)
      fastest.pacer = (LashPacer){system->inputs.law[i], LASH_PACE_WAVEFORM};
  }
  for (int element = 0; element < system->elements.n && fastest.pacer.cause != LASH_PACE_WAVEFORM; element++) {
    if (system->element[element].period > 0)
      consider(&fastest, system->elements.law[element], LASH_PACE_TICKING, 1 / system->element[element].period);
  }
  return fastest.pacer;
}

static void consider_elements(const LashRun *run, LashJacobian *jacobian, Fastest *fastest)
{
  const LashRegime *regime = run->regime;
  g_autofree double *masses = g_new0(double, regime->n_coordinates + 1);

  for (guint i = 0; i < regime->mass->len; i++) {
    LashTriplet mass = g_array_index(regime->mass, LashTriplet, i);

    masses[mass.row] += mass.row == mass.column ? mass.value : 0;
  }
  for (int element = 0; element < run->system->elements.n; element++) {
    int law = run->system->elements.law[element];
    LashForm own = lash_jacobian_own_force(jacobian, element);
    double mobility = 0;

    LASH_FOR_ENTRIES (entry, regime->laws, law)
      mobility += entry->column < regime->massive.end ? entry->weight * entry->weight / masses[entry->column] : 0;
    consider(fastest, law, LASH_PACE_RINGING, sqrt(fabs(own.gap) * mobility));
    consider(fastest, law, LASH_PACE_DECAYING, fabs(own.rate) * mobility);
    if (own.rate != 0 && lash_regime_is_massless(regime, law))
      consider(fastest, law, LASH_PACE_DECAYING, fabs(own.gap / own.rate));
  }
}

static void consider_states(const LashRun *run, LashJacobian *jacobian, Fastest *fastest)
{
  const LashSystem *system = run->system;
  const LashForm *rates = lash_behaviours_state_rates(system, run->dynamics->behaviours);

  for (int i = 0; i < system->n_states; i++) {
    int n, element = system->states[i].element;
    const LashEntry *row = lash_jacobian_row(jacobian, element, &rates[i], &n);

    for (int k = 0; k < n; k++) {
      if (row[k].column == system->channels.state + i)
        consider(fastest, system->elements.law[element], LASH_PACE_DECAYING, fabs(row[k].weight));
    }
  }
}

/* The nonlinear result whose last term is the greatest share of it. */
static LashPacer find_varying(const LashRun *run)
{
  const LashTape *tape = run->system->tape;
  const LashStep *step = run->step;
  Fastest slowest_to_fade = {{-1}};

  for (const LashResult *result = tape->results; result < tape->results + tape->n_results; result++)
    consider(&slowest_to_fade, run->system->elements.law[result->element], LASH_PACE_VARYING,
             fabs(lash_step_term(step, result->channel, step->n - 1)) /
                 (fabs(step->slices[result->channel]) + step->spread[result->channel]));
  return slowest_to_fade.pacer;
}

LashPacer lash_run_pacer(LashRun *run)
{
  const LashSystem *system = run->system;
  Fastest fastest = {{-1}};

  if (run->state->due.element >= 0)
    return (LashPacer){system->elements.law[run->state->due.element], LASH_PACE_SWITCHING};
  if (run->step->end >= run->state->next_break)
    return find_break(run);

  g_autoptr(LashJacobian) jacobian = lash_jacobian_new(system, run->dynamics->behaviours, run->step->slices);

  consider_elements(run, jacobian, &fastest);
  consider_states(run, jacobian, &fastest);
  /* CVODE strides over what has died away. */
  if (!run->step->is_exact && fastest.pacer.cause == LASH_PACE_DECAYING)
    fastest = (Fastest){{-1}};
  for (int i = 0; i < system->inputs.n; i++)
    consider(&fastest, system->inputs.law[i], LASH_PACE_WAVEFORM,
             lash_waveform_rate(system->input[i].waveform, run->step->start));
  if (fastest.rate * run->step->span < LEAST_ANGLE && find_varying(run).law >= 0)
    return find_varying(run);
  return fastest.pacer;
}
