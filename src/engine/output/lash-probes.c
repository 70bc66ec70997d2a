/* Reads probes from the current step of a run. */
#include "engine/output/lash-energy.h"
#include "engine/output/lash-heat.h"
#include "engine/output/lash-reactions.h"
#include "engine/structure/lash-rounding.h"

#include <math.h>

/* A shared force is known at any instant, and its trace is the polynomial through this many. */
#define SHARED_NODES 13
/* Where a contact begins or ends, its force may be on the wrong side of zero by this share of its terms and of its
 * swing: as far as the guards go when they are most lenient. */
#define CONTACT_ROUNDING 1e-7

/* That of a law which is no element has no modes. */
static const LashBehaviour *behaviour_of(const LashRun *run, int law)
{
  static const LashBehaviour none;
  int element = run->system->elements.of_law[law];

  return element >= 0 ? &run->dynamics->behaviours[element] : &none;
}

static void trace_travel(const LashRun *run, const LashRows *rows, int row, double from, LashPolynomial *trace)
{
  lash_step_rate(run->step, rows, row, trace);
  lash_polynomial_integrate(trace, from + lash_rows_dot(rows, row, run->state->travel), lash_step_duration(run->step));
}

static void trace_gap(const LashRun *run, int law, LashPolynomial *trace)
{
  int element = run->system->elements.of_law[law];

  if (element >= 0)
    lash_step_channel(run->step, run->step->channels.gap + element, trace);
  else
    trace_travel(run, run->regime->laws, law, run->state->datum[law], trace);
}

static void trace_force(LashRun *run, int law, LashPolynomial *trace)
{
  const LashSystem *system = run->system;

  if (system->inertias.of_law[law] >= 0) {
    const LashInertiaLaw *inertia = &lash_system_law(system, law)->inertia;
    LashPolynomial acceleration;

    lash_reactions_acceleration(run, law, &acceleration);
    lash_polynomial_set(trace, inertia->weight);
    lash_polynomial_add(trace, -inertia->mass, &acceleration);
  } else if (system->constraints.of_law[law] >= 0) {
    lash_reactions_constraint_force(lash_reactions_of(run), law, trace);
  } else if (behaviour_of(run, law)->locked) {
    lash_step_channel(run->step, run->step->channels.force + system->elements.of_law[law], trace);
  } else if (system->elements.of_law[law] >= 0) {
    lash_step_form(run->step, system->elements.of_law[law], &behaviour_of(run, law)->force, trace);
  } else {
    lash_polynomial_set(trace, 0);
  }
}

static void trace_output(const LashRun *run, int law, LashAspect aspect, LashPolynomial *trace)
{
  int element = run->system->elements.of_law[law];
  LashForm output = lash_form_of(lash_element_output(&run->system->element[element], aspect), 1);

  lash_step_form(run->step, element, &output, trace);
}

/* All but what sharing adds to a force. */
static void trace_aspect(LashRun *run, int law, LashAspect aspect, LashPolynomial *trace)
{
  switch (aspect) {
  case LASH_ASPECT_GAP:
    trace_gap(run, law, trace);
    break;
  case LASH_ASPECT_RATE:
    lash_step_rate(run->step, run->regime->laws, law, trace);
    break;
  case LASH_ASPECT_ACCELERATION:
    lash_reactions_acceleration(run, law, trace);
    break;
  case LASH_ASPECT_FORCE:
    trace_force(run, law, trace);
    break;
  case LASH_ASPECT_CONTACT:
    lash_polynomial_set(trace, behaviour_of(run, law)->contact);
    break;
  case LASH_ASPECT_STUCK:
    lash_polynomial_set(trace, behaviour_of(run, law)->stuck);
    break;
  case LASH_ASPECT_LOSS_POWER:
    lash_polynomial_set(trace, 0);
    lash_energy_add_loss_power(run, law, trace);
    break;
  case LASH_ASPECT_OUTPUT:
  case LASH_ASPECT_OUTPUT_RATE:
  case LASH_ASPECT_OUTPUT_SLOPE:
  case LASH_ASPECT_STIFFNESS:
    trace_output(run, law, aspect, trace);
    break;
  case LASH_ASPECT_ONE:
    lash_polynomial_set(trace, 1);
    break;
  case LASH_ASPECT_WAVEFORM:
  case LASH_ASPECT_WAVEFORM_RATE:
  case LASH_ASPECT_WAVEFORM_ACCELERATION:
    lash_step_channel(run->step, lash_system_input_channel(run->system, law, (int)(aspect - LASH_ASPECT_WAVEFORM)),
                      trace);
    break;
  case LASH_ASPECT_TEMPERATURE:
    lash_heat_trace(run, law, trace);
    trace->c[0] += lash_system_law(run->system, law)->heat.ambient;
    break;
  default:
    lash_energy_trace(run, aspect, trace);
    break;
  }
}

static bool is_shared(LashRun *run, int law, LashAspect aspect)
{
  return aspect == LASH_ASPECT_FORCE && lash_reactions_shares(run, law);
}

static bool pulls_by_rounding(const LashRun *run, int law, const LashPolynomial *force, double value)
{
  const LashBehaviour *behaviour = behaviour_of(run, law);

  return value * behaviour->contact > 0 &&
         fabs(value) <= CONTACT_ROUNDING * (lash_polynomial_swing(force).size +
                                            lash_form_size(run->dynamics, &behaviour->force,
                                                           run->system->elements.of_law[law], run->step->slices));
}

static double read_aspect(LashRun *run, int law, LashAspect aspect, double tau)
{
  LashPolynomial trace;
  double value;

  if (aspect >= LASH_ASPECT_KINETIC)
    return lash_energy_read(run, aspect, tau);
  trace_aspect(run, law, aspect, &trace);
  value = lash_polynomial_value(&trace, tau);
  if (is_shared(run, law, aspect))
    value += lash_reactions_shift(run->reactions, law, tau);
  return aspect == LASH_ASPECT_FORCE && pulls_by_rounding(run, law, &trace, value) ? 0 : value;
}

double lash_run_read_state(LashRun *run, int index, double time)
{
  int element = run->system->states[index].element;
  LashPolynomial trace;

  lash_run_fill_step(run);
  if (run->system->element[element].keeps_mode && index == run->system->element[element].states.begin)
    return run->dynamics->behaviours[element].mode;
  lash_step_channel(run->step, run->system->channels.state + index, &trace);
  return lash_polynomial_value(&trace, lash_run_tau(run, time));
}

double lash_run_read(LashRun *run, const LashProbe *probe, double time)
{
  double sum = probe->offset;

  lash_run_fill_step(run);
  for (int i = 0; i < probe->n; i++)
    sum += probe->term[i].weight * read_aspect(run, probe->term[i].law, probe->term[i].aspect, lash_run_tau(run, time));
  return sum;
}

static void trace_shift(LashRun *run, int law, LashPolynomial *trace)
{
  double shifts[SHARED_NODES];

  for (int i = 0; i < SHARED_NODES; i++)
    shifts[i] = lash_reactions_shift(run->reactions, law, lash_polynomial_node(i, SHARED_NODES));
  lash_polynomial_interpolate(trace, shifts, SHARED_NODES);
}

/* Sets the trace to the probe's first term, or adds a later one. */
static void trace_term(LashRun *run, const LashProbe *probe, int index, LashPolynomial *trace)
{
  LashPolynomial part;

  trace_aspect(run, probe->term[index].law, probe->term[index].aspect, index == 0 ? trace : &part);
  if (index > 0)
    lash_polynomial_add(trace, probe->term[index].weight, &part);
  else if (probe->term[index].weight != 1)
    lash_kernels()->scale(trace->c, trace->n, probe->term[index].weight);
  if (is_shared(run, probe->term[index].law, probe->term[index].aspect)) {
    trace_shift(run, probe->term[index].law, &part);
    lash_polynomial_add(trace, probe->term[index].weight, &part);
  }
}

void lash_run_trace(LashRun *run, const LashProbe *probe, LashPolynomial *trace)
{
  lash_run_fill_step(run);
  lash_polynomial_set(trace, 0);
  for (int i = 0; i < probe->n; i++)
    trace_term(run, probe, i, trace);
  trace->c[0] += probe->offset;
  while (trace->n > 1 && trace->c[trace->n - 1] == 0)
    trace->n--;
}

void lash_run_trace_loss(LashRun *run, int law, LashPolynomial *power)
{
  lash_run_fill_step(run);
  lash_polynomial_set(power, 0);
  if (run->system->elements.of_law[law] >= 0)
    lash_energy_add_loss(run, run->system->elements.of_law[law], power);
}
