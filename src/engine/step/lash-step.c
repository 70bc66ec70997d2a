/* Makes a step, and measures it. */
#include "engine/step/lash-step.h"

#include <math.h>
#include <string.h>

int lash_series_length(double angle, double tolerance)
{
  int n = LASH_MIN_SLICES;

  for (double left_out = angle / n; left_out > tolerance && n < LASH_MAX_TERMS; left_out *= angle / n)
    n++;
  return n;
}

void lash_step_set_width(LashStep *step, int n_columns)
{
  step->columns.stride = n_columns;
  if (n_columns <= step->widest)
    return;
  step->widest = lash_whole_quads(n_columns + n_columns / 2);
  g_aligned_free(step->columns.first);
  g_free(step->work);
  step->columns.first = lash_quads_new((gsize)LASH_SLICE_ROOM * step->widest);
  step->work = g_new0(double, 2 * (gsize)MAX(step->widest, lash_whole_quads(step->channels.size)));
}

LashStep *lash_step_new(LashDynamics *dynamics)
{
  LashStep *step = g_new0(LashStep, 1);

  step->dynamics = dynamics;
  step->unit = 1;
  step->channels = dynamics->system->channels;
  step->slices = g_new0(double, (gsize)LASH_SLICE_ROOM * step->channels.size + 4);
  step->spread = g_new0(double, step->channels.size + 4);
  lash_step_set_width(step, lash_step_banded_width(dynamics->system));
  return step;
}

void lash_step_free(LashStep *step)
{
  g_free(step->slices);
  g_aligned_free(step->columns.first);
  g_free(step->spread);
  g_free(step->work);
  g_free(step);
}

static void clear_inputs_from(const LashStep *step, int power)
{
  for (int i = step->channels.input; i < step->channels.force && power < step->n_inputs; i++) {
    for (int k = power; k < step->n_inputs; k++)
      lash_step_slice(step, k)[i] = 0;
  }
}

static void fill_inputs(const LashStep *step, bool are_continuous, int n)
{
  const LashSystem *system = step->dynamics->system;

  for (int i = 0; i < system->inputs.n; i++) {
    if (system->input[i].is_continuous == are_continuous)
      lash_dynamics_fill_input(step->dynamics, i, step->piece, step->start, step->span, step->slices, n);
  }
}

void lash_step_expand_inputs(LashStep *step, double piece, int n)
{
  step->dynamics->series = step->slices;
  step->dynamics->span = step->span;
  step->piece = piece;
  step->lacks_inputs = true;
  fill_inputs(step, true, n);
  clear_inputs_from(step, n);
  step->n_inputs = n;
}

void lash_step_complete_inputs(LashStep *step)
{
  if (step->lacks_inputs)
    fill_inputs(step, false, step->n_inputs);
  step->lacks_inputs = false;
}

void lash_step_clear_inputs(LashStep *step, int n)
{
  clear_inputs_from(step, 0);
  step->lacks_inputs = false;
  step->n_inputs = n;
}

static void integrate(const LashStep *step, int power, int n_channels)
{
  double *restrict state = lash_step_slice(step, power);
  const double *restrict derivative = lash_step_slice(step, power - 1) + step->channels.rate;
  double factor = step->span / power;

  for (int i = 0; i < n_channels; i++)
    state[i] = factor * derivative[i];
}

void lash_step_integrate(const LashStep *step, int power)
{
  integrate(step, power, step->channels.rate);
}

/* The kernel writes whole quads, so it may spoil the three channels after these. */
static void measure_channels(LashStep *step, int begin, int end)
{
  if (end > begin)
    lash_kernels()->sum_sizes(lash_step_terms(step, begin), 1, step->n, end - begin, step->spread + begin);
}

/* Once step->work holds the sizes of the columns' later terms. */
static void measure_expansions(LashStep *step, int begin, int end)
{
  const double *slopes = lash_step_slice(step, 1);

  for (int channel = begin; channel < end; channel++) {
    const LashExpansion *expansion = &step->expansions[channel];
    double spread = fabs(slopes[channel]);

    for (int i = 0; i < expansion->n; i++)
      spread += fabs(expansion->entries[i].weight) * step->work[expansion->entries[i].column];
    step->spread[channel] = spread;
  }
}

static void measure_gaps(const LashStep *step)
{
  const LashSystem *system = step->dynamics->system;
  LashGapTerms terms = lash_step_gap_terms(step);
  double *spread = step->spread + system->first_gapped;

  lash_stencil_kernels()->spread_gaps(step->dynamics->regime->gap_stencils, lash_system_n_gapped(system), &terms,
                                      step->work, step->span, spread + step->channels.gap,
                                      spread + step->channels.rate);
}

static void measure_banded(LashStep *step)
{
  const LashSystem *system = step->dynamics->system;
  const LashChannels *channels = &step->channels;
  const double *restrict slopes = lash_step_slice(step, 1) + channels->speed, *restrict sizes = step->work;
  double *restrict spreads = step->spread + channels->speed;
  int first_force = lash_step_first_measured_force(step->dynamics);
  bool has_expansions = channels->state < channels->speed || first_force < channels->size;
  int n_columns = has_expansions ? (int)step->columns.stride : lash_step_banded_width(system);

  lash_kernels()->sum_sizes(step->columns, LASH_FIRST_BANDED_SLICE, step->n, n_columns, step->work);
  measure_expansions(step, channels->state, channels->speed);
  measure_expansions(step, first_force, channels->size);
  for (int i = 0; i < system->n_coordinates; i++)
    spreads[i] = fabs(slopes[i]) + sizes[i];
  measure_gaps(step);
}

void lash_step_measure(LashStep *step)
{
  step->is_complete = !step->is_banded;
  if (step->is_banded) {
    measure_banded(step);
  } else {
    measure_channels(step, 0, step->channels.balance);
    measure_channels(step, lash_step_first_measured_force(step->dynamics), step->channels.size);
  }
  lash_step_cut(step, 1);
}

void lash_step_rescale(LashStep *step, double factor)
{
  const LashChannels *channels = &step->channels;
  double power = 1;

  for (int k = 1; k < step->n; k++) {
    bool is_full = !step->is_banded || k < LASH_FIRST_BANDED_SLICE;
    int begin = is_full ? 0 : channels->input, end = is_full ? channels->size : channels->force;

    power *= factor;
    lash_kernels()->scale(lash_step_slice(step, k) + begin, end - begin, power);
    if (step->is_banded)
      lash_kernels()->scale(lash_terms_row(step->columns, k), (int)step->columns.stride, power);
  }
  step->dynamics->span = step->span;
  lash_step_measure(step);
}

void lash_step_cut(LashStep *step, double reach)
{
  double square = reach * reach, powers[4] = {1, reach, square, square * reach};

  step->reach = reach;
  for (int k = 0; k < step->n; k += 4) {
    for (int i = 0; i < 4; i++) {
      step->powers[k + i] = powers[i];
      powers[i] *= square * square;
    }
  }
}

void lash_step_complete(LashStep *step)
{
  const LashChannels *channels = &step->channels;

  for (int k = LASH_FIRST_BANDED_SLICE; k < step->n && !step->is_complete; k++) {
    double *slice = lash_step_slice(step, k);

    integrate(step, k, channels->state);
    for (int channel = channels->state; channel < channels->speed; channel++)
      slice[channel] = lash_step_term(step, channel, k);
    for (int channel = channels->node; channel < channels->size; channel++)
      slice[channel] = lash_step_term(step, channel, k);
    memcpy(slice + channels->speed, lash_terms_row(step->columns, k),
           step->dynamics->system->n_coordinates * sizeof(double));
    lash_dynamics_derive(step->dynamics, slice, LASH_GIVEN_CHANGES);
  }
  step->is_complete = true;
}

double lash_step_gap_term(const LashStep *step, int element, int power)
{
  if (!step->is_banded || power < LASH_FIRST_BANDED_SLICE)
    return lash_step_slice(step, power)[step->channels.gap + element];
  return step->span / power *
         lash_rows_dot(step->dynamics->regime->laws, step->dynamics->system->elements.law[element],
                       lash_terms_row(step->columns, power - 1));
}
