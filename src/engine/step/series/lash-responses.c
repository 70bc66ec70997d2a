/* Makes a transition, from the series' response to each of its columns. */
#include "engine/step/series/lash-transition-private.h"

#include "engine/numeric/lash-feeds.h"

#include <string.h>

/* A response to a waveform shows by the term of its second derivative, if at all. */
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
  responses->sampler.sample(sums, responses->sampler.data);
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
  return lash_series_is_long_enough(responses->transition->series, step);
}

static int count_terms(const LashSystem *system, int input)
{
  const LashWaveform *waveform = system->input[input].waveform;

  /* A line may take any waveform's place. */
  return lash_waveform_terms(waveform).n_sines > 0 ? LASH_SWINGING_TERMS : MAX(lash_waveform_degree(waveform), 1) + 1;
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

/* From its terms in each column's response. */
static int count_rows(const LashTransition *transition, LashTerms terms)
{
  int n = 1, all = transition->n_slices;

  for (int column = 0; column < transition->n_columns; column++) {
    const double *own = lash_terms_row(terms, column);

    while (lash_sum_sizes(own, n, all) > GUARD_TAIL * lash_sum_sizes(own, 0, all))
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
      LashGuardRows rows = {count_rows(transition, responses), dynamics->behaviours[element].guards[i].strict};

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
    int n = g_array_index(transition->guards, LashGuardRows, i).n;
    double margin = lash_sum_sizes(response, n, transition->n_slices) + GUARD_ROUNDING * lash_sum_sizes(response, 0, n);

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
                                 .guards = g_array_sized_new(FALSE, FALSE, sizeof(LashGuardRows), 1),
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
