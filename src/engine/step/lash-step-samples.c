#include "engine/step/lash-step-samples.h"

#include <string.h>

typedef double Row[LASH_MAX_ABSCISSAE];

static int count_pairs(const LashStep *step)
{
  return MAX(lash_step_most_columns(step->dynamics->system), step->channels.size) / 2 + 1;
}

LashStepSamples *lash_step_samples_new(const LashStep *step)
{
  LashStepSamples samples = {step, NULL, 0, g_new(bool, count_pairs(step)),
                             lash_quads_new(2 * (gsize)count_pairs(step) * LASH_MAX_ABSCISSAE)};

  return g_memdup2(&samples, sizeof samples);
}

void lash_step_samples_free(LashStepSamples *samples)
{
  g_free(samples->are_known);
  g_aligned_free(samples->changes);
  g_free(samples);
}

void lash_step_samples_begin(LashStepSamples *samples)
{
  samples->rule = lash_quadrature_for(samples->step->n);
  samples->first_speed = samples->step->is_banded ? 0 : samples->step->channels.speed;
  memset(samples->are_known, false, lash_step_later_terms(samples->step).stride / 2 + 1);
}

void lash_step_samples_of_polynomial(const LashStepSamples *samples, const LashPolynomial *polynomial, double *values)
{
  double changes[1][LASH_MAX_ABSCISSAE], first = polynomial->c[0];

  lash_kernels()->sample((LashTerms){(double *)polynomial->c, 1}, 1, polynomial->n, samples->rule, 1, changes);
  for (int i = 0; i < samples->rule->n; i++)
    values[i] = first + changes[0][i];
}

G_NO_INLINE static void sample_pair(LashStepSamples *samples, gsize pair)
{
  const LashStep *step = samples->step;
  const LashTerms terms = lash_step_later_terms(step);

  samples->are_known[pair] = true;
  lash_kernels()->sample((LashTerms){terms.first + 2 * pair, terms.stride}, 2, step->n, samples->rule, step->reach,
                         samples->changes + 2 * pair);
}

/* The rows of the columns from `first` on, of which those of the entries are then known. */
static inline const Row *know(LashStepSamples *samples, int first, const LashEntry *entries, int n)
{
  for (int i = 0; i < n; i++) {
    gsize pair = (guint)(first + entries[i].column) / 2;

    if (!samples->are_known[pair])
      sample_pair(samples, pair);
  }
  return (const Row *)samples->changes + first;
}

static void add_entries(LashStepSamples *samples, int first, const LashEntry *entries, int n, double weight,
                        double *values)
{
  if (n > 0)
    lash_kernels()->add_samples(know(samples, first, entries, n), entries, n, weight, values);
}

static void add_rate(LashStepSamples *samples, int law, double weight, double *values)
{
  const LashRows *laws = samples->step->dynamics->regime->laws;

  add_entries(samples, samples->first_speed, laws->entries + laws->first[law], laws->first[law + 1] - laws->first[law],
              weight, values);
}

static void fill(double *values, double value)
{
  for (int i = 0; i < LASH_MAX_ABSCISSAE; i++)
    values[i] = value;
}

/* Returns false if the channel has no columns. */
static bool add_channel(LashStepSamples *samples, int channel, double weight, double *values)
{
  const LashStep *step = samples->step;
  const LashEntry own = {channel, 1};
  const LashExpansion *expansion = step->is_banded ? lash_step_expansion(step, channel) : NULL;

  if (step->is_banded && expansion == NULL)
    return false;
  add_entries(samples, 0, expansion != NULL ? expansion->entries : &own, expansion != NULL ? expansion->n : 1, weight,
              values);
  return true;
}

void lash_step_samples_of_form(LashStepSamples *samples, int element, const LashForm *form, double *values)
{
  const LashStep *step = samples->step;
  bool has_columns;

  fill(values, lash_form_value(form, &step->channels, element, step->slices, step->unit));
  has_columns = form->gap == 0 || add_channel(samples, step->channels.gap + element, form->gap, values);
  for (int i = 0; i < form->n && has_columns; i++)
    has_columns = add_channel(samples, form->channel[i], form->weight[i], values);
  if (!has_columns) {
    LashPolynomial trace;

    lash_step_form(step, element, form, &trace);
    lash_step_samples_of_polynomial(samples, &trace, values);
  } else if (form->rate != 0) {
    add_rate(samples, step->dynamics->system->elements.law[element], form->rate, values);
  }
}

void lash_step_samples_of_rate(LashStepSamples *samples, int law, double *values)
{
  const LashStep *step = samples->step;

  fill(values, lash_rows_dot(step->dynamics->regime->laws, law, step->slices + step->channels.speed));
  add_rate(samples, law, 1, values);
}

void lash_step_samples_add_power(LashStepSamples *samples, int element, double force, double gain, double *sums)
{
  const LashStep *step = samples->step;
  const LashRows *laws = step->dynamics->regime->laws;
  const int *first = laws->first + step->dynamics->system->elements.law[element], n = first[1] - first[0];
  const LashEntry *entries = laws->entries + first[0];

  lash_kernels()->add_power(know(samples, samples->first_speed, entries, n), entries, n,
                            step->slices[step->channels.rate + element], force, gain, sums);
}
