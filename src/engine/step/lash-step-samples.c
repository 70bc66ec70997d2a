#include "engine/step/lash-step-samples.h"

#include <string.h>

typedef double Row[LASH_MAX_ABSCISSAE];

LashStepSamples *lash_step_samples_new(const LashStep *step)
{
  const LashSystem *system = step->dynamics->system;
  LashStepSamples samples = {
      step, .entries = g_new(LashEntry, (LASH_FORM_TERMS + 1) * LASH_EXPANSION_ENTRIES + system->n_coordinates + 1),
      .losses = {.plain = g_new(LashPower, system->elements.n + 1), .others = g_new(int, system->elements.n + 1)}};

  return g_memdup2(&samples, sizeof samples);
}

void lash_step_samples_free(LashStepSamples *samples)
{
  g_aligned_free(samples->changes);
  g_free(samples->are_known);
  g_free(samples->entries);
  g_free(samples->losses.plain);
  g_free(samples->losses.others);
  g_free(samples);
}

void lash_step_samples_begin(LashStepSamples *samples)
{
  const LashStep *step = samples->step;
  const LashChannels *channels = &step->channels;
  int n_rows = step->is_banded ? (int)step->columns.stride + channels->force - channels->input : channels->size;
  int n_pairs = n_rows / 2 + 1;

  if (n_pairs > samples->n_pairs) {
    samples->n_pairs = n_pairs;
    samples->are_known = g_renew(bool, samples->are_known, n_pairs);
    g_aligned_free(samples->changes);
    samples->changes = lash_quads_new(2 * (gsize)n_pairs * LASH_MAX_ABSCISSAE);
  }
  samples->rule = lash_quadrature_for(step->n);
  samples->first_speed = step->is_banded ? 0 : channels->speed;
  samples->first_input = step->is_banded ? (int)step->columns.stride : channels->input;
  memset(samples->are_known, false, n_pairs);
}

void lash_step_samples_of_polynomial(const LashStepSamples *samples, const LashPolynomial *polynomial, double *values)
{
  Row changes;

  lash_kernels()->sample((LashTerms){(double *)polynomial->c, 1}, 1, polynomial->n, samples->rule, 1, &changes);
  lash_kernels()->combine_samples((const Row *)&changes, &(LashEntry){0, 1}, 1, polynomial->c[0], values);
}

/* A banded step keeps an input in its slices, and it has fewer terms than the rest. */
G_NO_INLINE static void sample_pair(LashStepSamples *samples, int first)
{
  const LashStep *step = samples->step;
  LashTerms terms = lash_step_later_terms(step);
  bool is_input = step->is_banded && first >= samples->first_input;

  terms = is_input ? lash_step_terms(step, step->channels.input + first - samples->first_input)
                   : (LashTerms){terms.first + first, terms.stride};
  samples->are_known[first / 2] = true;
  lash_kernels()->sample(terms, 2, is_input ? step->n_inputs : step->n, samples->rule, step->reach,
                         samples->changes + first);
}

static inline void know(LashStepSamples *samples, guint row)
{
  if (!samples->are_known[row / 2])
    sample_pair(samples, (int)(row & ~1U));
}

/* These three append to a list of the rows that make up a sum, and return its end. */
static inline LashEntry *append_row(LashStepSamples *samples, int row, double weight, LashEntry *end)
{
  know(samples, row);
  *end = (LashEntry){row, weight};
  return end + 1;
}

static inline LashEntry *append_rate(LashStepSamples *samples, int law, double weight, LashEntry *end)
{
  LASH_FOR_ENTRIES (entry, samples->step->dynamics->regime->laws, law)
    end = append_row(samples, samples->first_speed + entry->column, weight * entry->weight, end);
  return end;
}

/* NULL if the channel has no rows. */
static inline LashEntry *append_channel(LashStepSamples *samples, int channel, double weight, LashEntry *end)
{
  const LashStep *step = samples->step;

  if (!step->is_banded)
    return append_row(samples, channel, weight, end);
  if (channel < step->channels.state || lash_step_is_expanded(step, channel)) {
    const LashExpansion *expansion = &step->expansions[channel];

    for (int i = 0; i < expansion->n; i++)
      end = append_row(samples, expansion->entries[i].column, weight * expansion->entries[i].weight, end);
    return expansion->n >= 0 ? end : NULL;
  }
  if (channel < step->channels.input || channel >= step->channels.force)
    return NULL;
  return append_row(samples, samples->first_input + channel - step->channels.input, weight, end);
}

static void combine(const LashStepSamples *samples, const LashEntry *end, double first, double *values)
{
  lash_kernels()->combine_samples((const Row *)samples->changes, samples->entries, (int)(end - samples->entries), first,
                                  values);
}

void lash_step_samples_of_form(LashStepSamples *samples, int element, const LashForm *form, double *values)
{
  const LashStep *step = samples->step;
  LashEntry *end = samples->entries;

  if (form->gap != 0)
    end = append_channel(samples, step->channels.gap + element, form->gap, end);
  for (int i = 0; i < form->n && end != NULL; i++)
    end = append_channel(samples, form->channel[i], form->weight[i], end);
  if (end == NULL) {
    LashPolynomial trace;

    lash_step_form(step, element, form, &trace);
    lash_step_samples_of_polynomial(samples, &trace, values);
    return;
  }
  if (form->rate != 0)
    end = append_rate(samples, step->dynamics->system->elements.law[element], form->rate, end);
  combine(samples, end, lash_form_value(form, &step->channels, element, step->slices, step->unit), values);
}

void lash_step_samples_of_rate(LashStepSamples *samples, int law, double *values)
{
  const LashStep *step = samples->step;

  combine(samples, append_rate(samples, law, 1, samples->entries),
          lash_rows_dot(step->dynamics->regime->laws, law, step->slices + step->channels.speed), values);
}

static void sort_losses(LashLosses *losses, const LashStep *step)
{
  const LashDynamics *dynamics = step->dynamics;
  const LashSystem *system = dynamics->system;
  const LashRows *laws = dynamics->regime->laws;

  *losses = (LashLosses){dynamics->signature, dynamics->n_selections, losses->plain, losses->others};
  for (int element = system->first_gapped; element < system->elements.n; element++) {
    const LashForm *loss = &dynamics->behaviours[element].loss;
    const int *first = laws->first + system->elements.law[element];

    if (loss->gap != 0 || loss->n > 0)
      losses->others[losses->n_others++] = element;
    else if (!lash_form_is_zero(loss))
      losses->plain[losses->n_plain++] =
          (LashPower){laws->entries + first[0], first[1] - first[0], &step->slices[step->channels.rate + element],
                      loss->constant, loss->rate};
  }
}

const LashLosses *lash_step_samples_add_plain_losses(LashStepSamples *samples, double *sums)
{
  const LashDynamics *dynamics = samples->step->dynamics;
  LashLosses *losses = &samples->losses;

  if (losses->signature != dynamics->signature || losses->selection != dynamics->n_selections)
    sort_losses(losses, samples->step);
  if (losses->n_plain == 0)
    return losses;
  for (int row = samples->first_speed & ~1; row < samples->first_speed + dynamics->system->n_coordinates; row += 2)
    know(samples, row);
  lash_kernels()->add_powers((const Row *)samples->changes + samples->first_speed, losses->plain, losses->n_plain,
                             sums);
  return losses;
}
