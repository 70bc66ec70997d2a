/* The polynomials of a step's channels and forms. */
#include "engine/step/lash-step.h"

static LashTerms speed_terms(const LashStep *step, int coordinate)
{
  return (LashTerms){lash_step_speeds(step).first + coordinate, lash_step_speeds(step).stride};
}

static void sum_row(const LashStep *step, const LashRows *rows, int row, double *c)
{
  lash_kernels()->combine(lash_step_speeds(step), rows->entries + rows->first[row],
                          rows->first[row + 1] - rows->first[row], step->n, false, c);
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
    lash_kernels()->blend(c, step->n, rate, gap * step->span);
  } else {
    LashEntry entries[] = {{step->channels.gap + element, gap}, {step->channels.rate + element, rate}};

    lash_kernels()->combine(lash_step_terms(step, 0), entries, gap != 0 || rate != 0 ? 2 : 0, step->n, false, c);
  }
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

    if (step->is_banded && lash_step_is_on_tape(step, channel)) {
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
  if (step->is_banded && lash_step_is_on_tape(step, channel)) {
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
  if (channel >= channels->input && channel < channels->force)
    lash_step_complete_inputs(step);
  else if (channel >= channels->rate && channel < channels->node)
    lash_step_complete(step);
  trace_slices(step, lash_step_terms(step, channel), trace);
}
