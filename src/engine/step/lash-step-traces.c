/* The polynomials of a step's channels and forms. */
#include "engine/step/lash-step.h"

static LashTerms speed_terms(const LashStep *step, int coordinate)
{
  return (LashTerms){lash_step_speeds(step).first + coordinate, lash_step_speeds(step).stride};
}

/* own·(the rate of a row over the coordinates) + travel·(how far it has gone), but for the first term. */
static inline LashSwing blend_row(const LashStep *step, const LashRows *rows, int row, double own, double travel,
                                  double *c)
{
  return lash_kernels()->blend(lash_step_speeds(step), rows->entries + rows->first[row],
                               rows->first[row + 1] - rows->first[row],
                               &(LashBlend){own, travel * step->span, step->powers}, step->n, c);
}

void lash_step_rate(const LashStep *step, const LashRows *rows, int row, LashPolynomial *trace)
{
  blend_row(step, rows, row, 1, 0, trace->c);
  trace->n = step->n;
  trace->c[0] = lash_rows_dot(rows, row, lash_step_speeds(step).first);
}

/* The same for gap·(an element's gap) + rate·(its rate). */
static inline LashSwing blend_own(const LashStep *step, int element, double gap, double rate, double *c)
{
  LashEntry entries[] = {{step->channels.gap + element, gap}, {step->channels.rate + element, rate}};

  if (step->is_banded && (gap != 0 || rate != 0))
    return blend_row(step, step->dynamics->regime->laws, step->dynamics->system->elements.law[element], rate, gap, c);
  return lash_kernels()->blend(lash_step_terms(step, 0), entries, gap != 0 || rate != 0 ? 2 : 0,
                               &(LashBlend){1, 0, step->powers}, step->n, c);
}

/* The terms of a form's channels, sorted by where they are kept. What is read must not depend on what was read before,
 * so a banded step gives nothing from the slices that it has completed. */
typedef struct {
  double gap; /* Its element's own. */
  int n_sliced, n_expanded, n_others;
  LashEntry sliced[LASH_FORM_TERMS], expanded[LASH_FORM_TERMS * LASH_EXPANSION_ENTRIES];
  LashEntry others[LASH_FORM_TERMS]; /* Gaps and rates. */
} Sources;

static void add_expansion(const LashStep *step, int element, LashEntry channel, Sources *sources)
{
  const LashExpansion *expansion = &step->expansions[channel.column];
  const LashExpansion *gap = &step->expansions[step->channels.gap + element];

  for (const LashEntry *entry = expansion->entries; entry < expansion->entries + expansion->n; entry++) {
    if (gap->n == 1 && gap->entries[0].column == entry->column)
      sources->gap += channel.weight * entry->weight;
    else
      sources->expanded[sources->n_expanded++] = (LashEntry){entry->column, channel.weight * entry->weight};
  }
}

static void sort_channels(const LashStep *step, int element, const LashForm *form, Sources *sources)
{
  sources->gap = form->gap;
  sources->n_sliced = sources->n_expanded = sources->n_others = 0;
  for (int i = 0; i < form->n; i++) {
    LashEntry channel = {form->channel[i], form->weight[i]};

    if (step->is_banded && lash_step_is_expanded(step, channel.column))
      add_expansion(step, element, channel, sources);
    else if (step->is_banded && channel.column < step->channels.state_rate)
      sources->others[sources->n_others++] = channel;
    else
      sources->sliced[sources->n_sliced++] = channel;
  }
}

static void add_other(const LashStep *step, LashEntry channel, double *c)
{
  const LashChannels *channels = &step->channels;
  bool is_gap = channel.column < channels->state;
  double own[LASH_SLICE_ROOM];

  blend_own(step, channel.column - (is_gap ? channels->gap : channels->rate), is_gap, !is_gap, own);
  for (int k = 1; k < step->n; k++)
    c[k] += channel.weight * own[k];
}

/* Of a form that reads channels. */
static void trace_sources(const LashStep *step, int element, const LashForm *form, double *c)
{
  Sources sources;

  sort_channels(step, element, form, &sources);
  blend_own(step, element, sources.gap, form->rate, c);
  for (int i = 0; i < sources.n_others; i++)
    add_other(step, sources.others[i], c);
  if (sources.n_expanded > 0)
    lash_kernels()->add_columns(step->columns, sources.expanded, sources.n_expanded, step->powers, step->n, c);
  if (sources.n_sliced > 0)
    lash_kernels()->add_columns(lash_step_terms(step, 0), sources.sliced, sources.n_sliced, step->powers, step->n, c);
  c[1] = step->reach * lash_form_value(form, &step->channels, element, lash_step_slice(step, 1), 0);
}

void lash_step_form(const LashStep *step, int element, const LashForm *form, LashPolynomial *trace)
{
  if (form->n > 0)
    trace_sources(step, element, form, trace->c);
  else
    blend_own(step, element, form->gap, form->rate, trace->c);
  trace->n = step->n;
  trace->c[0] = lash_form_value(form, &step->channels, element, step->slices, step->unit);
}

LashSwing lash_step_form_swing(const LashStep *step, int element, const LashForm *form, LashPolynomial *trace)
{
  LashSwing swing;

  if (form->n > 0) {
    lash_step_form(step, element, form, trace);
    return lash_polynomial_swing(trace);
  }
  swing = blend_own(step, element, form->gap, form->rate, trace->c);
  trace->n = step->n;
  trace->c[0] = lash_form_value(form, &step->channels, element, step->slices, step->unit);
  return swing;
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
  if (step->is_banded && lash_step_is_expanded(step, channel)) {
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
