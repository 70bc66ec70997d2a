#include "engine/step/lash-step-samples.h"

#include <string.h>

typedef double Row[LASH_MAX_ABSCISSAE];

LashStepSamples *lash_step_samples_new(const LashStep *step)
{
  LashStepSamples samples = {step, .powers = g_new(LashPower, step->dynamics->system->elements.n + 1)};

  return g_memdup2(&samples, sizeof samples);
}

void lash_step_samples_free(LashStepSamples *samples)
{
  g_free(samples->are_known);
  g_aligned_free(samples->changes);
  g_free(samples->powers);
  g_free(samples);
}

void lash_step_samples_begin(LashStepSamples *samples)
{
  gsize n_pairs = lash_step_later_terms(samples->step).stride / 2 + 1;

  if (n_pairs > samples->n_pairs) {
    samples->n_pairs = n_pairs;
    samples->are_known = g_renew(bool, samples->are_known, n_pairs);
    g_aligned_free(samples->changes);
    samples->changes = lash_quads_new(2 * n_pairs * LASH_MAX_ABSCISSAE);
  }
  samples->rule = lash_quadrature_for(samples->step->n);
  samples->first_speed = samples->step->is_banded ? 0 : samples->step->channels.speed;
  memset(samples->are_known, false, n_pairs);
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

static inline void know_pair(LashStepSamples *samples, gsize pair)
{
  if (!samples->are_known[pair])
    sample_pair(samples, pair);
}

/* The rows of the columns from `first` on, of which those of the entries are then known. */
static inline const Row *know(LashStepSamples *samples, int first, const LashEntry *entries, int n)
{
  for (int i = 0; i < n; i++)
    know_pair(samples, (guint)(first + entries[i].column) / 2);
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

/* A banded step keeps an input in its slices, and it has fewer terms than the rest. */
static void add_input(const LashStepSamples *samples, LashEntry input, double *values)
{
  const LashStep *step = samples->step;
  double changes[1][LASH_MAX_ABSCISSAE];

  lash_kernels()->sample(lash_step_terms(step, input.column), 1, step->n_inputs, samples->rule, step->reach, changes);
  lash_kernels()->add_samples((const Row *)changes, &(LashEntry){0, 1}, 1, input.weight, values);
}

/* A sum of columns, as it grows. */
typedef struct {
  int n;
  LashEntry entries[(LASH_FORM_TERMS + 1) * LASH_EXPANSION_ENTRIES];
} Columns;

/* Adds it to the one or the other. Returns false if it can't. */
static inline bool add_channel(const LashStepSamples *samples, LashEntry channel, Columns *columns, double *values)
{
  const LashStep *step = samples->step;

  if (!step->is_banded) {
    columns->entries[columns->n++] = channel;
    return true;
  }
  if (channel.column < step->channels.state || lash_step_is_on_tape(step, channel.column)) {
    const LashExpansion *expansion = &step->expansions[channel.column];

    for (int i = 0; i < expansion->n; i++)
      columns->entries[columns->n++] =
          (LashEntry){expansion->entries[i].column, channel.weight * expansion->entries[i].weight};
    return expansion->n >= 0;
  }
  if (channel.column < step->channels.input || channel.column >= step->channels.force)
    return false;
  add_input(samples, channel, values);
  return true;
}

void lash_step_samples_of_form(LashStepSamples *samples, int element, const LashForm *form, double *values)
{
  const LashStep *step = samples->step;
  Columns columns;
  bool has_columns;

  columns.n = 0;
  fill(values, lash_form_value(form, &step->channels, element, step->slices, step->unit));
  has_columns =
      form->gap == 0 || add_channel(samples, (LashEntry){step->channels.gap + element, form->gap}, &columns, values);
  for (int i = 0; i < form->n && has_columns; i++)
    has_columns = add_channel(samples, (LashEntry){form->channel[i], form->weight[i]}, &columns, values);
  if (!has_columns) {
    LashPolynomial trace;

    lash_step_form(step, element, form, &trace);
    lash_step_samples_of_polynomial(samples, &trace, values);
    return;
  }
  add_entries(samples, 0, columns.entries, columns.n, 1, values);
  if (form->rate != 0)
    add_rate(samples, step->dynamics->system->elements.law[element], form->rate, values);
}

void lash_step_samples_of_rate(LashStepSamples *samples, int law, double *values)
{
  const LashStep *step = samples->step;

  fill(values, lash_rows_dot(step->dynamics->regime->laws, law, step->slices + step->channels.speed));
  add_rate(samples, law, 1, values);
}

void lash_step_samples_add_plain_losses(LashStepSamples *samples, double *sums)
{
  const LashDynamics *dynamics = samples->step->dynamics;
  const LashSystem *system = dynamics->system;
  const LashRows laws = *dynamics->regime->laws;
  const double *rates = samples->step->slices + system->channels.rate;
  LashPower *power = samples->powers;

  for (int element = system->first_gapped; element < system->elements.n; element++) {
    const LashForm *loss = &dynamics->behaviours[element].loss;

    if ((loss->rate != 0 || loss->constant != 0) && lash_loss_is_plain(loss)) {
      const int *first = laws.first + system->elements.law[element];

      *power++ = (LashPower){laws.entries + first[0], first[1] - first[0], rates[element], loss->constant, loss->rate};
    }
  }
  if (power == samples->powers)
    return;
  for (int i = samples->first_speed / 2; 2 * i < samples->first_speed + system->n_coordinates; i++)
    know_pair(samples, i);
  lash_kernels()->add_powers((const Row *)samples->changes + samples->first_speed, samples->powers,
                             (int)(power - samples->powers), sums);
}
