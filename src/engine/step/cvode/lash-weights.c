#include "engine/step/cvode/lash-weights.h"

#include "engine/structure/lash-rounding.h"

#include <float.h>
#include <string.h>

/* A sum of a few products is good to so many roundings. */
#define SUM_ROUNDING (4 * DBL_EPSILON)
/* An unknown is not measured against less than this share of what the others of its sort do, so that a part which is
 * still at rest doesn't set the step; nor against less than this, which keeps its weight finite. */
#define FLOOR 1e-4
#define LEAST_SCALE 1e-60
/* An event may begin a far finer motion than the one before, so only this share of the old scales is kept. */
#define KEPT_AT_EVENT 1e-3
/* The share of a series' spread that is taken for the motion to come. The spread overstates it, a nonlinear one most.
 */
#define TRUST 1e-2
#define TRUST_NONLINEAR 1e-4

/* A result's rounding is allowed for over the outset's span, but over no more than so many of the present steps. Else
 * its slope near a pole would allow a step across that. */
#define MOST_NOISY_STEPS 100

/* A rounding is tried at so many times its size, so that its effect is not itself rounded away. */
#define MAGNIFIED 16

struct LashWeights {
  LashDynamics *dynamics;
  const LashMemory *memory;
  double tolerance;
  int n;
  double *scales;

  const double *base;
  double fastest, span; /* Of the outset. */
  double *drifts;       /* For each element: how far the rounding of whole speeds takes its gap within that span. */
  double *slice;
};

LashWeights *lash_weights_new(LashDynamics *dynamics, LashMemory *memory, double tolerance)
{
  const LashSystem *system = dynamics->system;
  LashWeights *weights = g_new(LashWeights, 1);

  *weights = (LashWeights){dynamics,
                           memory,
                           tolerance,
                           system->channels.rate + system->tape->first_argument,
                           memory->scales + system->tape->n_results,
                           .drifts = g_new0(double, system->elements.n + 1),
                           .slice = g_new0(double, system->channels.size)};
  return weights;
}

void lash_weights_free(LashWeights *weights)
{
  g_free(weights->drifts);
  g_free(weights->slice);
  g_free(weights);
}

static double finite_size(double number)
{
  return isfinite(number) ? fabs(number) : 0;
}

static void find_drifts(LashWeights *weights)
{
  const LashSystem *system = weights->dynamics->system;
  const LashRows *laws = weights->dynamics->regime->laws;
  const double *speeds = weights->base + system->channels.speed;
  const double *errors = lash_rounding_speeds(weights->dynamics, weights->base, SUM_ROUNDING, 0);

  for (int element = 0; element < system->elements.n; element++) {
    int law = system->elements.law[element];

    weights->drifts[element] =
        weights->span * (SUM_ROUNDING * lash_rows_size(laws, law, speeds) + lash_rows_size(laws, law, errors));
  }
}

/* Leaves in the slice what the tape would come to if every gap and rate moved as the outset has it, and by a small
 * share of the most that any does besides. That is what a controller or a drag at rest is measured against. */
static void probe_tape(LashWeights *weights, const LashStep *outset)
{
  const LashSystem *system = weights->dynamics->system;
  const LashChannels *channels = &system->channels;
  double gap = 0, rate = 0;

  for (int element = 0; element < system->elements.n; element++) {
    gap = fmax(gap, FLOOR * outset->spread[channels->gap + element]);
    rate =
        fmax(rate, FLOOR * (fabs(weights->base[channels->rate + element]) + outset->spread[channels->rate + element]));
  }
  memcpy(weights->slice, weights->base, channels->size * sizeof(double));
  for (int element = 0; element < system->elements.n; element++) {
    weights->slice[channels->gap + element] += gap;
    weights->slice[channels->rate + element] += rate;
  }
  lash_tape_sweep(system, weights->dynamics->behaviours, weights->slice, (LashOrder){0, weights->slice});
}

static double likely_change(const LashWeights *weights, const LashStep *outset, int unknown)
{
  const LashSystem *system = weights->dynamics->system;
  const LashChannels *channels = &system->channels;
  int channel =
      unknown >= channels->rate ? system->tape->results[unknown - channels->rate].channel : channels->rate + unknown;

  if (unknown >= channels->rate)
    return outset->span * (finite_size(weights->base[channel]) + finite_size(outset->spread[channel]) +
                           finite_size(weights->slice[channel]));
  if (unknown < channels->state || unknown >= channels->speed)
    return outset->spread[unknown];
  return outset->spread[unknown] + outset->span * finite_size(weights->slice[channel] - weights->base[channel]);
}

double lash_weights_start(LashWeights *weights, const double *base, const LashStep *outset)
{
  const LashSystem *system = weights->dynamics->system;
  double kept = weights->memory->stride > 0 ? 1 : KEPT_AT_EVENT;
  double trust = system->tape->is_nonlinear ? TRUST_NONLINEAR : TRUST;

  weights->base = base;
  weights->fastest = outset->fastest_rate;
  weights->span = outset->span;
  weights->dynamics->sizes->values = NULL;
  find_drifts(weights);
  if (lash_system_has_tape(system))
    probe_tape(weights, outset);
  for (int i = 0; i < weights->n; i++)
    weights->scales[i] = fmax(kept * weights->scales[i], trust * likely_change(weights, outset, i));
  return trust;
}

/* That of the longest spring. It turns into motion, and stirs the other gaps. */
static double find_gap_noise(const LashWeights *weights)
{
  double largest = 0;

  for (int element = 0; element < weights->dynamics->system->elements.n; element++) {
    int gap = weights->dynamics->system->channels.gap + element;

    if (weights->dynamics->gains.c[element] != 0)
      largest = MAX(largest, fabs(weights->base[gap]) + fabs(weights->dynamics->behaviours[element].force.anchor) +
                                 weights->scales[gap]);
  }
  return DBL_EPSILON * largest;
}

/* A nonlinear node sees whole values, not their changes, and passes their rounding on. This leaves in the slice what
 * that adds to the integral of each node, and to each state. Slopes would not tell, as a drag has none at rest. */
static void pass_rounding_on(LashWeights *weights, const double *values, double speed_noise)
{
  const LashSystem *system = weights->dynamics->system;
  const LashChannels *channels = &system->channels;
  double *slice = weights->slice;

  memcpy(slice, values, channels->size * sizeof(double));
  for (int i = 0; i < channels->speed; i++)
    slice[i] += MAGNIFIED * DBL_EPSILON * fabs(values[i]);
  for (int element = 0; element < system->elements.n; element++)
    slice[channels->rate + element] += MAGNIFIED * (weights->drifts[element] / weights->span + speed_noise);
  lash_tape_sweep(system, weights->dynamics->behaviours, slice, (LashOrder){0, slice});
  for (int i = channels->state_rate; i < channels->size; i++)
    slice[i] = weights->span * (slice[i] - values[i]) / MAGNIFIED;
}

/* A formula has its own rounding too. Where that is coarse, as in log(1 + x), so small a change does not show it. */
static void add_own_rounding(LashWeights *weights, const double *values)
{
  const LashTape *tape = weights->dynamics->system->tape;

  weights->dynamics->sizes->values = NULL;
  for (const LashResult *result = tape->results; result < tape->results + tape->first_argument; result++) {
    LashForm form = lash_form_of((LashEntry){result->channel, weights->span * DBL_EPSILON}, 1);

    weights->slice[result->channel] =
        fmax(fabs(weights->slice[result->channel]), lash_form_size(weights->dynamics, &form, 0, values));
  }
}

/* Rounding adds up over a step, and CVODE's outgrow the outset's. */
static double find_stretch(const LashWeights *weights)
{
  return fmax(1, weights->memory->stride / weights->span);
}

static double find_noise(const LashWeights *weights, int unknown, double gap_noise)
{
  const LashSystem *system = weights->dynamics->system;
  const LashChannels *channels = &system->channels;
  bool is_nonlinear = system->tape->is_nonlinear;
  double stride = weights->memory->stride;

  if (unknown >= channels->rate)
    return find_stretch(weights) *
           finite_size(weights->slice[system->tape->results[unknown - channels->rate].channel]) *
           (stride > 0 ? fmin(1, MOST_NOISY_STEPS * stride / weights->span) : 1);
  if (unknown < channels->state)
    return DBL_EPSILON * fabs(weights->base[unknown]) + FLOOR * gap_noise +
           (is_nonlinear ? find_stretch(weights) * weights->drifts[unknown - channels->gap] : 0);
  if (unknown < channels->speed)
    return DBL_EPSILON * fabs(weights->base[unknown]) +
           (weights->n > channels->rate ? find_stretch(weights) * finite_size(weights->slice[channels->rate + unknown])
                                        : 0);
  return gap_noise * fmax(weights->fastest, FLOOR / weights->span) +
         (is_nonlinear ? 1 : FLOOR) * SUM_ROUNDING * fabs(weights->base[unknown]);
}

void lash_weights_find(LashWeights *weights, const double *unknowns, const double *values, double *inverses)
{
  const LashChannels *channels = &weights->dynamics->system->channels;
  double gap_noise = find_gap_noise(weights), *scales = weights->scales;
  int ends[] = {0, channels->state, channels->speed, channels->rate, weights->n};

  if (weights->n > channels->rate) {
    pass_rounding_on(weights, values, gap_noise * weights->fastest);
    add_own_rounding(weights, values);
  }
  for (gsize sort = 1; sort < G_N_ELEMENTS(ends); sort++) {
    double largest = LEAST_SCALE;

    for (int i = ends[sort - 1]; i < ends[sort]; i++) {
      scales[i] = MAX(scales[i], fabs(unknowns[i]));
      largest = MAX(largest, scales[i]);
    }
    for (int i = ends[sort - 1]; i < ends[sort]; i++)
      inverses[i] = 1 / (weights->tolerance * (scales[i] + FLOOR * largest) + find_noise(weights, i, gap_noise));
  }
}
