/* What a step comes to at its end, or at an instant. */
#include "engine/step/lash-step.h"

#include <string.h>

/* Of n columns' terms from this power on. Their means over the step are left in step->work, and their sums returned. */
static const double *sum_terms(const LashStep *step, LashTerms terms, int power, int n)
{
  double *sums = step->work + lash_whole_quads(n);

  lash_kernels()->sum_terms(terms, power, step->n, n, step->powers, sums, step->work);
  return sums;
}

/* From the sums of the later terms, with their means in step->work. */
static void advance_coordinates(const LashStep *step, const double *sums, double *restrict speeds,
                                double *restrict travel)
{
  const int n = step->dynamics->system->n_coordinates;
  const double *values = step->slices + step->channels.speed, *slopes = values + step->channels.size;
  const double *means = step->work, reach = step->reach, duration = lash_step_duration(step);

  for (int i = 0; i < n; i++) {
    speeds[i] = values[i] + (reach * slopes[i] + sums[i]);
    travel[i] += duration * (values[i] + (reach * slopes[i] / 2 + means[i]));
  }
}

static void advance_banded_gaps(const LashStep *step, double *gaps)
{
  const LashSystem *system = step->dynamics->system;
  LashGapTerms terms = lash_step_gap_terms(step);

  lash_stencil_kernels()->advance_gaps(step->dynamics->regime->gap_stencils, lash_system_n_gapped(system), &terms,
                                       step->work, step->span, step->reach, gaps + system->first_gapped);
}

static void advance_banded_states(const LashStep *step, const double *sums, double *values)
{
  for (int channel = step->channels.state; channel < step->channels.speed; channel++) {
    const LashExpansion *expansion = &step->expansions[channel];

    values[channel] = step->slices[channel];
    if (expansion->n > 0)
      values[channel] += step->reach * lash_step_slice(step, 1)[channel] + sums[expansion->entries[0].column];
  }
}

void lash_step_advance(const LashStep *step, double *values, double *travel)
{
  int n = step->channels.speed;
  const double *sums = sum_terms(step, lash_step_speeds(step), LASH_FIRST_BANDED_SLICE,
                                 step->is_banded ? step->state_end : step->dynamics->system->n_coordinates);

  advance_coordinates(step, sums, values + n, travel);
  if (step->is_banded) {
    advance_banded_gaps(step, values + step->channels.gap);
    advance_banded_states(step, sums, values);
  } else {
    memcpy(values, sum_terms(step, lash_step_terms(step, 0), 0, n), n * sizeof(double));
  }
}

/* At its end. */
static void find_banded_nodes(const LashStep *step, double *values)
{
  const double *sums = sum_terms(step, step->columns, LASH_FIRST_BANDED_SLICE, (int)step->columns.stride);

  for (int channel = step->channels.node; channel < step->channels.size; channel++) {
    const LashExpansion *expansion = &step->expansions[channel];
    double change = step->reach * lash_step_slice(step, 1)[channel];

    for (int i = 0; i < expansion->n; i++)
      change += expansion->entries[i].weight * sums[expansion->entries[i].column];
    values[channel] = step->slices[channel] + change;
  }
}

static void find_sliced(const LashStep *step, int begin, int end, double *values)
{
  memcpy(values + begin, sum_terms(step, lash_step_terms(step, begin), 0, end - begin), (end - begin) * sizeof(double));
}

void lash_step_values(LashStep *step, double tau, double *values, double *travel)
{
  const LashChannels *channels = &step->channels;
  double reach = step->reach;

  lash_step_complete_inputs(step);
  lash_step_cut(step, tau * reach);
  memcpy(values, step->slices, channels->state * sizeof(double));
  lash_step_advance(step, values, travel);
  if (step->is_banded) {
    find_sliced(step, channels->input, channels->force, values);
    find_banded_nodes(step, values);
    lash_dynamics_derive(step->dynamics, values, LASH_GIVEN_VALUES);
  } else {
    find_sliced(step, channels->rate, channels->size, values);
  }
  lash_step_cut(step, reach);
}
