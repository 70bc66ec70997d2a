#include "engine/step/series/lash-transition.h"

#include "engine/numeric/lash-dot.h"
#include "engine/numeric/lash-feeds.h"

#include <math.h>
#include <string.h>

/* The terms of a waveform that swings: at LASH_TRANSITION_INPUT_ANGLE, the next adds only rounding even to its second
 * derivative. A response to a waveform shows by the term of that derivative, if at all. */
#define SWINGING_TERMS 14
#define TELLING_TERMS 3
/* The responses are series of so many slices, or a few quads more. The most follow about 4 rad, beyond which their
 * terms would grow before they cancel, and leave the matrix with their rounding. */
#define LEAST_SLICES 16
#define MOST_SLICES 32
/* A guard has a row for each of its terms until the rest are below the first share of them all. Those go into its
 * margin, and so does the second share of all, for rounding. */
#define GUARD_TAIL 1e-9
#define GUARD_ROUNDING 1e-13
/* A matrix is quicker than the series up to so many feeds for each unit of lash_system_step_work(). */
#define FEEDS_PER_WORK 16

/* The rows of one guard's terms. */
typedef struct {
  int n;
  bool strict;
} GuardRows;

struct LashTransition {
  LashSeriesStepper *series;
  const LashDynamics *dynamics;
  double span;
  int n_slices;

  /* The columns: the integrated channels, the inputs' terms and the 1; then the sizes of all these. */
  int n_columns;
  int *n_terms; /* For each input; 0 if nothing responds to it. */
  double *columns;

  /* The rows: the changes of the integrated channels, the travel, and from these on the guards' terms, their margins
   * and the samples. Each begins a quad, so that the samples change no other sum. */
  int first_term, first_margin, first_sample;
  GArray *guards;                       /* GuardRows. */
  int n_products[LASH_TRANSITION_SUMS]; /* The samples are the firsts and then the seconds, of each sum in turn. */
  GArray *feeds;
  double *rows;
};

/* What the series gives for each column, while a transition is made. */
typedef struct {
  LashTransition *transition;
  LashStep *step;
  LashSampler sampler;
  GArray *numbers; /* For each column: the changes, the travel, n_slices terms for each guard, and the samples. */
} Responses;

static int count_changes(const LashSystem *system)
{
  return system->channels.rate + system->n_coordinates;
}

static double *append_zeros(GArray *numbers, int n)
{
  g_array_set_size(numbers, numbers->len + n);
  return &g_array_index(numbers, double, numbers->len - n);
}

/* A change is summed on its own, since it would lose its last digits beside a 1. The speed of a coordinate without
 * freedom or mass is not the one that was given. */
static void note_changes(const Responses *responses, int column)
{
  LashStep *step = responses->step;
  const int n = step->channels.rate;
  double *changes = append_zeros(responses->numbers, count_changes(step->dynamics->system));
  g_autofree double *first = g_memdup2(step->slices, n * sizeof(double));
  g_autofree double *unused = g_new0(double, count_changes(step->dynamics->system));

  lash_step_advance(step, unused, changes + n);
  memset(step->slices, 0, n * sizeof(double));
  lash_step_advance(step, changes, unused);
  memcpy(step->slices, first, n * sizeof(double));
  for (int i = 0; i < n; i++)
    changes[i] += first[i] - (i == column);
}

static void note_guards(const Responses *responses)
{
  const LashStep *step = responses->step;

  for (int element = 0; element < step->dynamics->system->elements.n; element++) {
    const LashBehaviour *behaviour = &step->dynamics->behaviours[element];

    for (int i = 0; i < behaviour->n_guards; i++) {
      LashPolynomial form;

      lash_step_form(step, element, &behaviour->guards[i].form, &form);
      g_array_append_vals(responses->numbers, form.c, form.n);
    }
  }
}

static void note_samples(const Responses *responses)
{
  LashProductSum sums[LASH_TRANSITION_SUMS];

  for (int i = 0; i < LASH_TRANSITION_SUMS; i++)
    sums[i] = (LashProductSum){g_array_new(FALSE, FALSE, sizeof(double)), g_array_new(FALSE, FALSE, sizeof(double))};
  responses->sampler.sample(responses->step, sums, responses->sampler.data);
  for (int i = 0; i < LASH_TRANSITION_SUMS; i++) {
    responses->transition->n_products[i] = (int)sums[i].firsts->len;
    g_array_append_vals(responses->numbers, sums[i].firsts->data, sums[i].firsts->len);
    g_array_append_vals(responses->numbers, sums[i].seconds->data, sums[i].seconds->len);
    g_array_unref(sums[i].firsts);
    g_array_unref(sums[i].seconds);
  }
}

/* To a 1 in an integrated channel, in a term of an input, or with −1 for both to the constants. Returns whether the
 * series is long enough. */
static bool respond(const Responses *responses, int channel, int input, int term)
{
  LashStep *step = responses->step;
  double series[LASH_MAX_TERMS] = {0};

  step->n = responses->transition->n_slices;
  step->unit = channel < 0 && input < 0;
  memset(step->slices, 0, step->channels.rate * sizeof(double));
  lash_step_clear_inputs(step, step->n);
  series[term] = 1;
  if (channel >= 0)
    step->slices[channel] = 1;
  if (input >= 0)
    lash_dynamics_place_input(step->dynamics, input, series, step->span, step->slices, step->n);
  lash_series_fill(responses->transition->series, step);
  note_changes(responses, channel);
  note_guards(responses);
  if (responses->sampler.sample != NULL)
    note_samples(responses);
  step->unit = 1;
  responses->transition->n_columns++;
  return lash_series_is_complete(responses->transition->series, step);
}

static int count_terms(const LashSystem *system, int input)
{
  const LashWaveform *waveform = system->waveforms[input];

  /* A line may take any waveform's place. */
  return lash_waveform_terms(waveform).n_sines > 0 ? SWINGING_TERMS : MAX(lash_waveform_degree(waveform), 1) + 1;
}

static bool has_any_from(const GArray *numbers, guint first)
{
  for (guint i = first; i < numbers->len; i++) {
    if (g_array_index(numbers, double, i) != 0)
      return true;
  }
  return false;
}

/* One that only ticks read gets no columns. */
static bool respond_to_input(const Responses *responses, int input)
{
  LashTransition *transition = responses->transition;
  guint first = responses->numbers->len;
  int n = count_terms(transition->dynamics->system, input);

  transition->n_terms[input] = n;
  for (int term = 0; term < n; term++) {
    if (!respond(responses, -1, input, term))
      return false;
    if (term + 1 == MIN(TELLING_TERMS, n) && !has_any_from(responses->numbers, first)) {
      transition->n_terms[input] = 0;
      transition->n_columns -= term + 1;
      g_array_set_size(responses->numbers, first);
      break;
    }
  }
  return true;
}

static bool respond_to_all(const Responses *responses)
{
  const LashSystem *system = responses->transition->dynamics->system;
  bool is_long_enough = true;

  g_array_set_size(responses->numbers, 0);
  responses->transition->n_columns = 0;
  for (int channel = 0; channel < system->channels.rate && is_long_enough; channel++)
    is_long_enough = respond(responses, channel, -1, 0);
  for (int input = 0; input < system->inputs.n && is_long_enough; input++)
    is_long_enough = respond_to_input(responses, input);
  return is_long_enough && respond(responses, -1, -1, 0);
}

static double sum_sizes(const double *numbers, int from, int to)
{
  double sum = 0;

  for (int i = from; i < to; i++)
    sum += fabs(numbers[i]);
  return sum;
}

/* From its terms in each column's response. */
static int count_rows(const LashTransition *transition, LashTerms terms)
{
  int n = 1, all = transition->n_slices;

  for (int column = 0; column < transition->n_columns; column++) {
    const double *own = lash_terms_row(terms, column);

    while (sum_sizes(own, n, all) > GUARD_TAIL * sum_sizes(own, 0, all))
      n++;
  }
  return n;
}

static void lay_out_rows(LashTransition *transition, LashTerms responses)
{
  const LashDynamics *dynamics = transition->dynamics;
  int n_terms = 0;

  responses.first += count_changes(dynamics->system);
  for (int element = 0; element < dynamics->system->elements.n; element++) {
    for (int i = 0; i < dynamics->behaviours[element].n_guards; i++, responses.first += transition->n_slices) {
      GuardRows rows = {count_rows(transition, responses), dynamics->behaviours[element].guards[i].strict};

      g_array_append_val(transition->guards, rows);
      n_terms += rows.n;
    }
  }
  transition->first_term = lash_whole_quads(count_changes(dynamics->system));
  transition->first_margin = transition->first_term + lash_whole_quads(n_terms);
  transition->first_sample = transition->first_margin + lash_whole_quads((int)transition->guards->len);
}

static void add_rows(LashFeedBuilder *builder, int first, int column, const double *weights, int n)
{
  for (int i = 0; i < n; i++) {
    if (weights[i] != 0)
      lash_feed_builder_add(builder, first + i, (LashEntry){column, weights[i]});
  }
}

static void add_column(const LashTransition *transition, LashFeedBuilder *builder, int column, const double *response,
                       int n_samples)
{
  int n_changes = count_changes(transition->dynamics->system), row = transition->first_term;

  add_rows(builder, 0, column, response, n_changes);
  response += n_changes;
  for (int i = 0; i < (int)transition->guards->len; i++, response += transition->n_slices) {
    int n = g_array_index(transition->guards, GuardRows, i).n;
    double margin = sum_sizes(response, n, transition->n_slices) + GUARD_ROUNDING * sum_sizes(response, 0, n);

    add_rows(builder, row, column, response, n);
    add_rows(builder, transition->first_margin + i, transition->n_columns + column, &margin, 1);
    row += n;
  }
  add_rows(builder, transition->first_sample, column, response, n_samples);
}

/* Returns how many of the feeds are not for samples. */
static int write_matrix(LashTransition *transition, const GArray *numbers)
{
  LashTerms responses = {(double *)numbers->data, numbers->len / transition->n_columns};
  LashFeedBuilder *builder;
  int n_samples, n_feeds = 0;

  lay_out_rows(transition, responses);
  n_samples = (int)responses.stride - count_changes(transition->dynamics->system) -
              (int)transition->guards->len * transition->n_slices;
  builder = lash_feed_builder_new(transition->first_sample + n_samples);
  for (int column = 0; column < transition->n_columns; column++)
    add_column(transition, builder, column, lash_terms_row(responses, column), n_samples);
  lash_feed_builder_take(builder, transition->feeds);
  lash_feed_builder_free(builder);
  transition->columns = g_new0(double, 2 * (gsize)transition->n_columns);
  transition->columns[transition->n_columns - 1] = 1;
  transition->rows = lash_quads_new(transition->first_sample + n_samples);
  for (int i = 0; i < (int)transition->feeds->len; i++) {
    int row = g_array_index(transition->feeds, LashFeedQuad, i).row;

    n_feeds = row >= 0 && row < transition->first_sample ? i + 1 : n_feeds;
  }
  return n_feeds;
}

int lash_transition_price(const LashSystem *system)
{
  return system->channels.rate + TELLING_TERMS * system->inputs.n + 1;
}

LashTransition *lash_transition_new(LashSeriesStepper *series, LashStep *step, double span, LashSampler sampler)
{
  const LashSystem *system = step->dynamics->system;
  LashTransition *transition = g_new(LashTransition, 1);
  g_autoptr(GArray) numbers = g_array_new(FALSE, TRUE, sizeof(double));
  const Responses responses = {transition, step, sampler, numbers};

  *transition = (LashTransition){series,
                                 step->dynamics,
                                 span,
                                 LEAST_SLICES,
                                 .n_terms = g_new0(int, system->inputs.n + 1),
                                 .guards = g_array_sized_new(FALSE, FALSE, sizeof(GuardRows), 1),
                                 .feeds = g_array_sized_new(FALSE, FALSE, sizeof(LashFeedQuad), 1)};
  step->span = span;
  step->is_exact = true;
  while (transition->n_slices <= MOST_SLICES && !respond_to_all(&responses))
    transition->n_slices += 4;
  lash_step_clear_inputs(step, 0);
  if (transition->n_slices > MOST_SLICES ||
      write_matrix(transition, numbers) > FEEDS_PER_WORK * lash_system_step_work(system))
    g_clear_pointer(&transition, lash_transition_free);
  return transition;
}

void lash_transition_free(LashTransition *transition)
{
  if (transition == NULL)
    return;
  g_free(transition->n_terms);
  g_free(transition->columns);
  g_array_unref(transition->guards);
  g_array_unref(transition->feeds);
  g_aligned_free(transition->rows);
  g_free(transition);
}

static bool guards_hold(const LashTransition *transition)
{
  const GuardRows *guards = (const GuardRows *)transition->guards->data;
  const double *terms = transition->rows + transition->first_term;
  const double *margins = transition->rows + transition->first_margin;

  for (guint i = 0; i < transition->guards->len; terms += guards[i++].n) {
    double room = terms[0] - margins[i] - sum_sizes(terms, 1, guards[i].n);

    if (!(guards[i].strict ? room > 0 : room >= 0))
      return false;
  }
  return true;
}

bool lash_transition_try(LashTransition *transition, const LashState *state)
{
  const LashSystem *system = transition->dynamics->system;
  const int n = transition->n_columns;
  double *columns = transition->columns, *terms = columns + system->channels.rate;

  memcpy(columns, state->values, system->channels.rate * sizeof(double));
  for (int i = 0; i < system->inputs.n; terms += transition->n_terms[i++]) {
    if (transition->n_terms[i] > 0)
      lash_dynamics_expand_input(transition->dynamics, i, state->time, state->time, transition->span, terms,
                                 transition->n_terms[i]);
  }
  for (int i = 0; i < n; i++)
    columns[n + i] = fabs(columns[i]);
  lash_kernels()->sum_feeds(transition->feeds, columns, transition->rows);
  return guards_hold(transition);
}

void lash_transition_advance(const LashTransition *transition, double *values, double *travel)
{
  const LashSystem *system = transition->dynamics->system;
  const double *restrict before = transition->columns, *restrict changes = transition->rows;
  const int n = system->channels.rate;

  for (int i = 0; i < n; i++)
    values[i] = before[i] + changes[i];
  for (int i = 0; i < system->n_coordinates; i++)
    travel[i] += changes[n + i];
}

double lash_transition_top_speed(const LashTransition *transition)
{
  const LashChannels *channels = &transition->dynamics->system->channels;
  double top = 0;

  for (int i = channels->speed; i < channels->rate; i++)
    top = MAX(top, fabs(transition->columns[i] + transition->rows[i]));
  return top;
}

double lash_transition_sum(const LashTransition *transition, int index)
{
  const double *firsts = transition->rows + transition->first_sample;
  int n = transition->n_products[index];

  for (int i = 0; i < index; i++)
    firsts += 2 * transition->n_products[i];
  return lash_dot(firsts, firsts + n, n);
}

void lash_transition_fill(const LashTransition *transition, const LashState *state, LashStep *step)
{
  step->n = transition->n_slices;
  memcpy(step->slices, state->values, step->channels.rate * sizeof(double));
  lash_step_expand_inputs(step, step->start, SWINGING_TERMS);
  lash_series_fill(transition->series, step);
}
