#include "engine/structure/lash-rounding.h"

#include <float.h>
#include <math.h>
#include <string.h>

static double size_of_rate(const LashDynamics *dynamics, int element, const double *values)
{
  const LashSystem *system = dynamics->system;

  return lash_rows_size(dynamics->regime->laws, system->elements.law[element], values + system->channels.speed);
}

static void measure_nodes(const LashDynamics *dynamics, const double *values);

/* It is what is left of the other forces on its coordinate. */
static double size_of_holding_force(const LashDynamics *dynamics, int element, const double *values)
{
  const LashRegime *regime = dynamics->regime;
  double size = fabs(values[dynamics->system->channels.force + element]);

  LASH_FOR_ENTRIES (entry, regime->laws, dynamics->system->elements.law[element]) {
    if (regime->origin[entry->column] != dynamics->system->elements.law[element])
      continue;
    LASH_FOR_ENTRIES (load, regime->loads, entry->column)
      size += fabs(load->weight) *
              lash_form_size(dynamics, &dynamics->behaviours[load->column].force, load->column, values);
  }
  return size;
}

/* A waveform that passes through zero is still the sum of terms of its full size. */
static double size_of_channel(const LashDynamics *dynamics, int channel, const double *values)
{
  const LashSystem *system = dynamics->system;
  const LashChannels *channels = &system->channels;

  if (channel >= channels->force && system->tape->node_of[channel - channels->force] >= 0) {
    if (dynamics->sizes->values != values)
      measure_nodes(dynamics, values);
    return fmax(dynamics->sizes->of_channel[channel], fabs(values[channel]));
  }
  if (channel >= channels->force && dynamics->behaviours[channel - channels->force].locked)
    return size_of_holding_force(dynamics, channel - channels->force, values);
  if (channel >= channels->input && channel < channels->force) {
    int input = (channel - channels->input) / 3;
    bool is_held = dynamics->held != NULL && !isnan(dynamics->held[input].since);

    if ((channel - channels->input) % 3 == 0 && !is_held)
      return system->input[input].size;
  }
  if (channel >= channels->rate && channel < channels->state_rate)
    return size_of_rate(dynamics, channel - channels->rate, values);
  return fabs(values[channel]);
}

static double size_of_terms(const LashDynamics *dynamics, const LashEntry *terms, int n, const double *values)
{
  double size = 0;

  for (int i = 0; i < n; i++)
    size += isfinite(terms[i].weight) ? fabs(terms[i].weight) * size_of_channel(dynamics, terms[i].column, values) : 0;
  return size;
}

/* Rounding may have made both factors exactly 0, as it does 1 − cos x. Their errors still multiply. */
static double size_of_product(const LashDynamics *dynamics, const LashNode *node, const double *values)
{
  double a = size_of_channel(dynamics, node->a, values), b = size_of_channel(dynamics, node->b, values);
  double size = fabs(values[node->b]) * a + fabs(values[node->a]) * b + DBL_EPSILON * a * b;

  return fabs(values[node->channel]) + (isfinite(size) ? size : 0);
}

static double size_of_node(const LashDynamics *dynamics, const LashNode *node, const double *values)
{
  const LashRows *sums = dynamics->system->tape->sums;
  const LashForm *form = lash_node_form(node, dynamics->behaviours);
  LashEntry slopes[2];
  int other;

  if (form != NULL)
    return lash_form_size(dynamics, form, node->element, values);
  if (node->type == LASH_NODE_PRODUCT)
    return size_of_product(dynamics, node, values);
  if (!lash_node_is_linear(node))
    return fabs(values[node->channel]) +
           size_of_terms(dynamics, slopes, lash_node_slopes(node, values, slopes), values);
  other = node->type == LASH_NODE_SELECT && lash_node_takes_other(dynamics->system, node, dynamics->behaviours, values);
  return fabs(other ? node->other_constant : node->constant) +
         size_of_terms(dynamics, sums->entries + sums->first[node->index + other],
                       sums->first[node->index + other + 1] - sums->first[node->index + other], values);
}

static void measure_nodes(const LashDynamics *dynamics, const double *values)
{
  const LashTape *tape = dynamics->system->tape;

  dynamics->sizes->values = values;
  for (const LashNode *node = tape->nodes; node < tape->nodes + tape->n_nodes; node++)
    dynamics->sizes->of_channel[node->channel] = size_of_node(dynamics, node, values);
}

double lash_form_size(const LashDynamics *dynamics, const LashForm *form, int element, const double *values)
{
  double size = fabs(form->constant) +
                fabs(form->gap) * (fabs(values[dynamics->system->channels.gap + element]) + fabs(form->anchor));

  if (form->rate != 0)
    size += fabs(form->rate) * size_of_rate(dynamics, element, values);
  for (int i = 0; i < form->n; i++)
    size += fabs(form->weight[i]) * size_of_channel(dynamics, form->channel[i], values);
  return size;
}

double *lash_rounding_loads(const LashDynamics *dynamics, const double *values, double share, double gap_error)
{
  const LashSystem *system = dynamics->system;
  const LashRegime *regime = dynamics->regime;
  double *errors = dynamics->work;

  memset(errors, 0, (system->n_coordinates + system->n_states) * sizeof(double));
  for (int element = 0; element < system->elements.n && lash_count(regime->damped) > 0; element++) {
    const LashForm *force = &dynamics->behaviours[element].force;

    LASH_FOR_ENTRIES (entry, regime->laws, system->elements.law[element]) {
      if (lash_is_among(entry->column, regime->damped))
        errors[entry->column] += fabs(entry->weight) * (share * lash_form_size(dynamics, force, element, values) +
                                                        fabs(force->gap) * gap_error);
    }
  }
  return errors;
}

const double *lash_rounding_accelerations(const LashDynamics *dynamics, const double *values, double share)
{
  const LashRegime *regime = dynamics->regime;
  double *errors = dynamics->work;

  for (int i = 0; i < regime->n_coordinates; i++) {
    double size =
        fabs(regime->weights[i]) + lash_rows_size(regime->loads, i, values + dynamics->system->channels.force);

    errors[i] = i < regime->massive.end ? share * size : 0;
  }
  lash_factors_solve(regime->mass_factors, errors);
  return errors;
}

const double *lash_rounding_speeds(const LashDynamics *dynamics, const double *values, double share, double gap_error)
{
  const LashRegime *regime = dynamics->regime;
  double *errors = lash_rounding_loads(dynamics, values, share, gap_error);

  if (lash_count(regime->damped) > 0) {
    lash_factors_solve(regime->speed_factors, errors);
    memset(errors + regime->n_free, 0, lash_count(regime->prescribed) * sizeof(double));
  }
  return errors;
}
