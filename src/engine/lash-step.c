#include "engine/lash-step.h"

#include "engine/lash-duo.h"

#include <math.h>

/* Sums over the frames take so many channels at once, and may read and write past the last. */
#define DUOS 3
#define BLOCK (2 * DUOS)

LashStep *lash_step_new(LashDynamics *dynamics)
{
  LashStep *step = g_new0(LashStep, 1);

  step->dynamics = dynamics;
  step->channels = dynamics->system->channels;
  step->frames = g_new0(double, (gsize)(LASH_MAX_FRAMES + 1) * step->channels.size + BLOCK);
  step->spread = g_new0(double, step->channels.balance + BLOCK);
  step->work = g_new0(double, dynamics->system->n_coordinates + BLOCK);
  for (int k = 0; k < LASH_MAX_FRAMES; k++)
    step->inverses[k] = 1.0 / (k + 1);
  return step;
}

void lash_step_free(LashStep *step)
{
  g_free(step->frames);
  g_free(step->spread);
  g_free(step->work);
  g_free(step);
}

void lash_step_expand_inputs(LashStep *step, double piece, int n)
{
  lash_dynamics_expand_inputs(step->dynamics, piece, step->start, step->span, step->frames, n);
  for (int i = step->channels.input; i < step->channels.resistance; i++) {
    for (int k = n; k < step->n_inputs; k++)
      lash_step_frame(step, k)[i] = 0;
  }
  step->n_inputs = n;
}

static void integrate(const LashStep *step, int power, int n_channels)
{
  double *restrict state = lash_step_frame(step, power);
  const double *restrict derivative = lash_step_frame(step, power - 1) + step->channels.rate;
  double factor = step->span / power;

  for (int i = 0; i < n_channels; i++)
    state[i] = factor * derivative[i];
}

void lash_step_integrate(const LashStep *step, int power)
{
  integrate(step, power, step->channels.rate);
}

/* Sums the sizes of n channels' terms from this power on. */
static void sum_sizes(const LashStep *step, int power, int channel, int n, double *sums)
{
  const int size = step->channels.size, n_frames = step->n;

  for (int first = 0; first < n; first += BLOCK) {
    const double *terms = lash_step_frame(step, power) + channel + first;
    LashDuo block[DUOS] = {{0}};

    for (int k = power; k < n_frames; k++, terms += size) {
      for (int i = 0; i < DUOS; i++)
        block[i] += lash_duo_abs(lash_duo_load(terms + 2 * i));
    }
    for (int i = 0; i < DUOS; i++)
      lash_duo_store(sums + first + 2 * i, block[i]);
  }
}

/* What the coordinates do together is nearly all in the first terms, of which the links' own are known. */
static void measure_lean(LashStep *step)
{
  const LashSystem *system = step->dynamics->system;
  const LashChannels *channels = &step->channels;
  const double *values = step->frames, *slopes = lash_step_frame(step, 1);

  sum_sizes(step, LASH_FIRST_LEAN_FRAME, channels->speed, system->n_coordinates, step->work);
  for (int i = 0; i < system->n_coordinates; i++)
    step->spread[channels->speed + i] = fabs(slopes[channels->speed + i]) + step->work[i];
  for (int link = 0; link < system->links.n; link++) {
    double slope = fabs(slopes[channels->rate + link]), rest = 0;

    LASH_FOR_ENTRIES (entry, step->dynamics->regime->laws, system->links.law[link])
      rest += fabs(entry->weight) * step->work[entry->column];
    step->spread[channels->rate + link] = slope + rest;
    step->spread[channels->gap + link] = step->span * (fabs(values[channels->rate + link]) + slope / 2 + rest * 0.34);
  }
}

void lash_step_measure(LashStep *step, bool is_lean)
{
  step->is_lean = is_lean;
  step->is_complete = !is_lean;
  if (is_lean)
    measure_lean(step);
  else
    sum_sizes(step, 1, 0, step->channels.balance, step->spread);
  lash_step_cut(step, 1);
}

void lash_step_cut(LashStep *step, double reach)
{
  double even = 1, odd = reach;

  step->reach = reach;
  for (int k = 0; k < step->n; k += 2) {
    step->powers[k] = even;
    step->powers[k + 1] = odd;
    even *= reach * reach;
    odd *= reach * reach;
  }
}

void lash_step_complete(LashStep *step)
{
  for (int k = LASH_FIRST_LEAN_FRAME; k < step->n && !step->is_complete; k++) {
    integrate(step, k, step->channels.speed);
    lash_dynamics_derive(step->dynamics, lash_step_frame(step, k), 0);
  }
  step->is_complete = true;
}

double lash_step_gap_term(const LashStep *step, int link, int power)
{
  if (!step->is_lean || power < LASH_FIRST_LEAN_FRAME)
    return lash_step_frame(step, power)[step->channels.gap + link];
  return step->span / power *
         lash_rows_dot(step->dynamics->regime->laws, step->dynamics->system->links.law[link],
                       lash_step_frame(step, power - 1) + step->channels.speed);
}

static void add_channel(const LashStep *step, int channel, double weight, LashPolynomial *trace)
{
  const double *term = step->frames + channel;

  for (int k = 0; k < step->n; k++, term += step->channels.size)
    trace->c[k] += weight * *term;
}

static void clear(const LashStep *step, LashPolynomial *trace)
{
  trace->n = step->n;
  for (int k = 0; k < step->n; k++)
    trace->c[k] = 0;
}

static void scale_to_reach(const LashStep *step, LashPolynomial *trace)
{
  for (int k = 1; k < step->n && step->reach != 1; k++)
    trace->c[k] *= step->powers[k];
}

static void sum_row(const LashStep *step, const LashRows *rows, int row, LashPolynomial *trace)
{
  clear(step, trace);
  LASH_FOR_ENTRIES (entry, rows, row)
    add_channel(step, step->channels.speed + entry->column, entry->weight, trace);
}

void lash_step_rate(const LashStep *step, const LashRows *rows, int row, LashPolynomial *trace)
{
  sum_row(step, rows, row, trace);
  scale_to_reach(step, trace);
}

void lash_step_form(const LashStep *step, int link, const LashForm *form, LashPolynomial *trace)
{
  if (step->is_lean) {
    LashPolynomial rate;

    sum_row(step, step->dynamics->regime->laws, step->dynamics->system->links.law[link], &rate);
    trace->n = step->n;
    for (int k = 1; k < step->n; k++)
      trace->c[k] = form->gap * step->span * step->inverses[k - 1] * rate.c[k - 1] + form->rate * rate.c[k];
    trace->c[0] = 0;
  } else {
    clear(step, trace);
    add_channel(step, step->channels.gap + link, form->gap, trace);
    add_channel(step, step->channels.rate + link, form->rate, trace);
  }
  for (int i = 0; i < form->n; i++)
    add_channel(step, form->channel[i], form->weight[i], trace);
  trace->c[0] = lash_form_value(form, &step->channels, link, step->frames, 1);
  scale_to_reach(step, trace);
}

/* What is read must not depend on what was read before, so a lean step never takes a gap from completed frames. */
void lash_step_channel(LashStep *step, int channel, LashPolynomial *trace)
{
  const LashChannels *channels = &step->channels;

  if (step->is_lean && channel < channels->own) {
    lash_step_form(step, channel - channels->gap, &(LashForm){.gap = 1}, trace);
    return;
  }
  if (step->is_lean && channel >= channels->rate && channel < channels->own_rate) {
    lash_step_form(step, channel - channels->rate, &(LashForm){.rate = 1}, trace);
    return;
  }
  if (channel >= channels->force || (channel >= channels->balance && channel < channels->input))
    lash_step_complete(step);
  clear(step, trace);
  add_channel(step, channel, 1, trace);
  scale_to_reach(step, trace);
}

/* Of a block of channels' terms from this power on, the smallest first: their sums, and their means over the step. */
static void sum_terms(const LashStep *step, int channel, int power, double *sums, double *means)
{
  const int size = step->channels.size;
  const double *terms = step->frames + channel;
  LashDuo block_sums[DUOS] = {{0}}, block_means[DUOS] = {{0}};

  for (int k = step->n - 1; k >= power; k--) {
    double weight = step->powers[k], mean_weight = weight * step->inverses[k];

    for (int i = 0; i < DUOS; i++) {
      LashDuo term = lash_duo_load(terms + (gsize)k * size + 2 * i);

      block_sums[i] += weight * term;
      block_means[i] += mean_weight * term;
    }
  }
  for (int i = 0; i < DUOS; i++) {
    lash_duo_store(sums + 2 * i, block_sums[i]);
    lash_duo_store(means + 2 * i, block_means[i]);
  }
}

/* Leaves in step->work what the later terms add to each coordinate's mean speed. */
static void advance_coordinates(const LashStep *step, double *restrict speeds, double *restrict travel)
{
  const double *values = step->frames + step->channels.speed, *slopes = values + step->channels.size;
  const double reach = step->reach, duration = lash_step_duration(step);
  const int n = step->dynamics->system->n_coordinates;
  double *means = step->work;

  for (int first = 0; first < n; first += BLOCK) {
    double sums[BLOCK];

    sum_terms(step, step->channels.speed + first, LASH_FIRST_LEAN_FRAME, sums, means + first);
    for (int i = first; i < MIN(first + BLOCK, n); i++) {
      speeds[i] = values[i] + (reach * slopes[i] + sums[i - first]);
      travel[i] += duration * (values[i] + (reach * slopes[i] / 2 + means[i]));
    }
  }
}

static void advance_lean_gaps(const LashStep *step, double *restrict gaps)
{
  const LashSubset links = step->dynamics->system->links;
  const LashRows rows = *step->dynamics->regime->laws;
  const double *before = step->frames + step->channels.gap, *rates = step->frames + step->channels.rate;
  const double *slopes = rates + step->channels.size, reach = step->reach, duration = lash_step_duration(step);

  for (int link = 0; link < links.n; link++) {
    double rest = lash_rows_dot(&rows, links.law[link], step->work);

    gaps[link] = before[link] + duration * (rates[link] + (reach * slopes[link] / 2 + rest));
  }
}

void lash_step_advance(const LashStep *step, double *values, double *travel)
{
  advance_coordinates(step, values + step->channels.speed, travel);
  if (step->is_lean) {
    advance_lean_gaps(step, values + step->channels.gap);
    return;
  }
  for (int first = 0; first < step->channels.speed; first += BLOCK) {
    double sums[BLOCK], means[BLOCK];

    sum_terms(step, first, 0, sums, means);
    memcpy(values + first, sums, MIN(BLOCK, step->channels.speed - first) * sizeof(double));
  }
}
