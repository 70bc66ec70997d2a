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

LashStep *lash_step_new(LashDynamics *dynamics)
{
  LashStep *step = g_new0(LashStep, 1);
  gsize n_columns = lash_step_most_columns(dynamics->system);

  step->dynamics = dynamics;
  step->unit = 1;
  step->channels = dynamics->system->channels;
  step->slices = g_new0(double, (gsize)LASH_SLICE_ROOM * step->channels.size + 4);
  step->columns.first = lash_quads_new(LASH_SLICE_ROOM * n_columns);
  step->spread = g_new0(double, step->channels.size + 4);
  step->work = g_new0(double, 2 * (n_columns + lash_whole_quads(step->channels.size)));
  for (int k = 0; k < LASH_SLICE_ROOM; k++)
    step->inverses[k] = 1.0 / (k + 1);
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

static LashTerms speeds_of(const LashStep *step)
{
  return step->is_banded ? step->columns : lash_step_terms(step, step->channels.speed);
}

static LashTerms speed_terms(const LashStep *step, int coordinate)
{
  return (LashTerms){speeds_of(step).first + coordinate, speeds_of(step).stride};
}

static void clear_inputs_from(const LashStep *step, int power)
{
  for (int i = step->channels.input; i < step->channels.force && power < step->n_inputs; i++) {
    for (int k = power; k < step->n_inputs; k++)
      lash_step_slice(step, k)[i] = 0;
  }
}

void lash_step_expand_inputs(LashStep *step, double piece, int n)
{
  step->dynamics->series = step->slices;
  step->dynamics->span = step->span;
  lash_dynamics_expand_inputs(step->dynamics, piece, step->start, step->span, step->slices, n);
  clear_inputs_from(step, n);
  step->n_inputs = n;
}

void lash_step_clear_inputs(LashStep *step, int n)
{
  clear_inputs_from(step, 0);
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

/* From the first element that is gapped on. */
static LashGapTerms gap_terms_of(const LashStep *step)
{
  const double *values = step->slices + step->dynamics->system->first_gapped;

  return (LashGapTerms){values + step->channels.gap, values + step->channels.rate,
                        values + step->channels.size + step->channels.rate};
}

static void measure_gaps(const LashStep *step)
{
  const LashSystem *system = step->dynamics->system;
  LashGapTerms terms = gap_terms_of(step);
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
  int n_columns = lash_system_has_tape(system) ? (int)step->columns.stride : lash_step_banded_width(system);

  lash_kernels()->sum_sizes(step->columns, LASH_FIRST_BANDED_SLICE, step->n, n_columns, step->work);
  measure_expansions(step, channels->state, channels->speed);
  measure_expansions(step, channels->node, channels->size);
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
    measure_channels(step, step->channels.node, step->channels.size);
  }
  lash_step_cut(step, 1);
}

void lash_step_rescale(LashStep *step, double factor)
{
  const LashChannels *channels = &step->channels;
  double power = 1;

  for (int k = 1; k < step->n; k++) {
    bool is_full = !step->is_banded || k < LASH_FIRST_BANDED_SLICE;
    int begin = is_full ? 0 : channels->input, end = is_full ? channels->size : channels->node;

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

static void sum_row(const LashStep *step, const LashRows *rows, int row, double *c)
{
  lash_kernels()->combine(speeds_of(step), rows->entries + rows->first[row], rows->first[row + 1] - rows->first[row],
                          step->n, false, c);
}

static void scale_to_reach(const LashStep *step, LashPolynomial *trace)
{
  trace->n = step->n;
  if (step->reach != 1)
    lash_kernels()->multiply(trace->c, step->powers, step->n, trace->c);
}

void lash_step_rate(const LashStep *step, const LashRows *rows, int row, LashPolynomial *trace)
{
  sum_row(step, rows, row, trace->c);
  scale_to_reach(step, trace);
}

/* gap·(an element's gap) + rate·(its rate), over the whole span. */
static void sum_own(const LashStep *step, int element, double gap, double rate, double *c)
{
  if (step->is_banded && (gap != 0 || rate != 0)) {
    sum_row(step, step->dynamics->regime->laws, step->dynamics->system->elements.law[element], c);
    lash_kernels()->blend(c, step->n, rate, gap * step->span, step->inverses);
  } else {
    LashEntry entries[] = {{step->channels.gap + element, gap}, {step->channels.rate + element, rate}};

    lash_kernels()->combine(lash_step_terms(step, 0), entries, gap != 0 || rate != 0 ? 2 : 0, step->n, false, c);
  }
}

static bool is_on_tape(const LashStep *step, int channel)
{
  const LashChannels *channels = &step->channels;

  if (channel < channels->force)
    return channel >= channels->state && channel < channels->speed;
  return step->dynamics->system->tape->node_of[channel - channels->force] >= 0;
}

const LashExpansion *lash_step_expansion(const LashStep *step, int channel)
{
  bool may_have = channel < step->channels.state || is_on_tape(step, channel);

  return may_have && step->expansions[channel].n >= 0 ? &step->expansions[channel] : NULL;
}

/* The terms of a form's channels, sorted by where they are kept. What is read must not depend on what was read before,
 * so a banded step gives nothing from the slices that it has completed. */
typedef struct {
  int n_sliced, n_expanded;
  LashEntry sliced[LASH_FORM_TERMS], expanded[LASH_FORM_TERMS * LASH_EXPANSION_ENTRIES];
} Sources;

/* But for the first two terms. */
static void add_channels(const LashStep *step, const LashForm *form, double *c)
{
  const LashChannels *channels = &step->channels;
  Sources sources;

  sources.n_sliced = sources.n_expanded = 0;
  for (int i = 0; i < form->n; i++) {
    int channel = form->channel[i];

    if (step->is_banded && is_on_tape(step, channel)) {
      const LashExpansion *expansion = &step->expansions[channel];

      for (const LashEntry *entry = expansion->entries; entry < expansion->entries + expansion->n; entry++)
        sources.expanded[sources.n_expanded++] = (LashEntry){entry->column, form->weight[i] * entry->weight};
    } else if (step->is_banded && channel < channels->state_rate) {
      bool is_gap = channel < channels->state;
      double own[LASH_SLICE_ROOM];

      sum_own(step, channel - (is_gap ? channels->gap : channels->rate), is_gap, !is_gap, own);
      lash_kernels()->combine((LashTerms){own, 1}, &(LashEntry){0, form->weight[i]}, 1, step->n, true, c);
    } else {
      sources.sliced[sources.n_sliced++] = (LashEntry){channel, form->weight[i]};
    }
  }
  if (sources.n_expanded > 0)
    lash_kernels()->combine(step->columns, sources.expanded, sources.n_expanded, step->n, true, c);
  if (sources.n_sliced > 0)
    lash_kernels()->combine(lash_step_terms(step, 0), sources.sliced, sources.n_sliced, step->n, true, c);
}

void lash_step_form(const LashStep *step, int element, const LashForm *form, LashPolynomial *trace)
{
  sum_own(step, element, form->gap, form->rate, trace->c);
  if (form->n > 0)
    add_channels(step, form, trace->c);
  scale_to_reach(step, trace);
  trace->c[0] = lash_form_value(form, &step->channels, element, step->slices, step->unit);
  if (form->n > 0)
    trace->c[1] = step->reach * lash_form_value(form, &step->channels, element, lash_step_slice(step, 1), 0);
}

static void trace_slices(const LashStep *step, LashTerms terms, LashPolynomial *trace)
{
  trace->n = step->n;
  for (int k = 0; k < step->n; k++)
    trace->c[k] = step->powers[k] * *lash_terms_row(terms, k);
}

/* In a banded step, where a driven coordinate shares its mass with no free one: Σ mass·acceleration − weight − Σ Gᵀ·f.
 */
static void trace_driving_force(const LashStep *step, int coordinate, LashPolynomial *trace)
{
  const LashDynamics *dynamics = step->dynamics;
  const LashRegime *regime = dynamics->regime;
  LashPolynomial part;

  lash_polynomial_set(trace, 0);
  for (guint i = 0; i < regime->couplings->len; i++) {
    LashTriplet mass = g_array_index(regime->couplings, LashTriplet, i);

    if (mass.row != coordinate)
      continue;
    trace_slices(step, lash_step_terms(step, regime->drive_channels[mass.column] + 1), &part);
    lash_polynomial_add(trace, mass.value, &part);
  }
  for (int element = 0; element < dynamics->system->elements.n; element++) {
    LASH_FOR_ENTRIES (entry, regime->laws, dynamics->system->elements.law[element]) {
      if (entry->column != coordinate)
        continue;
      lash_step_form(step, element, &dynamics->behaviours[element].force, &part);
      lash_polynomial_add(trace, -entry->weight, &part);
    }
  }
  trace->c[0] = step->slices[step->channels.balance + coordinate];
}

void lash_step_channel(LashStep *step, int channel, LashPolynomial *trace)
{
  const LashChannels *channels = &step->channels;

  if (step->is_banded && channel < channels->state) {
    lash_step_form(step, channel - channels->gap, &(LashForm){.gap = 1}, trace);
    return;
  }
  if (step->is_banded && channel >= channels->rate && channel < channels->state_rate) {
    lash_step_form(step, channel - channels->rate, &(LashForm){.rate = 1}, trace);
    return;
  }
  if (step->is_banded && is_on_tape(step, channel)) {
    LashForm form = lash_form_of((LashEntry){channel, 1}, 1);

    lash_step_form(step, 0, &form, trace);
    return;
  }
  if (step->is_banded && lash_is_among(channel - channels->balance, step->dynamics->regime->driven)) {
    trace_driving_force(step, channel - channels->balance, trace);
    return;
  }
  if (channel >= channels->speed && channel < channels->rate) {
    trace_slices(step, speed_terms(step, channel - channels->speed), trace);
    return;
  }
  if ((channel >= channels->rate && channel < channels->input) ||
      (channel >= channels->force && channel < channels->node))
    lash_step_complete(step);
  trace_slices(step, lash_step_terms(step, channel), trace);
}

/* Of n columns' terms from this power on. Their means over the step are left in step->work, and their sums returned. */
static const double *sum_terms(const LashStep *step, LashTerms terms, int power, int n)
{
  double *sums = step->work + lash_whole_quads(n);

  lash_kernels()->sum_terms(terms, power, step->n, n, step->powers, step->inverses, sums, step->work);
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
  LashGapTerms terms = gap_terms_of(step);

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
  const double *sums = sum_terms(step, speeds_of(step), LASH_FIRST_BANDED_SLICE,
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
