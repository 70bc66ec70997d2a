/* The terms of a series with the radius of convergence ρ fall as (span/ρ)ᵏ. So if the term of order m is a share e of
 * the whole, the span at which it is the tolerance is span·(tolerance/e)^(1/m). This is the rule of Jorba and Zou. Two
 * neighbouring orders are asked, since a series may have only even or only odd terms. */
#include "engine/step/series/lash-truncation.h"

#include <math.h>

/* A result is read, and integrated once, but its error doesn't carry on to the next step as a state's does. */
#define RESULT_LENIENCY 1e3
/* A state is measured against no less than this share of the largest, and a result against this share of its peak. One
 * that is only setting out has no digits of its own yet. */
#define STATE_FLOOR 1e-4
#define PEAK_FLOOR 1e-2
/* A term above this share shows a series far past its radius, whose size then says nothing. */
#define DIVERGING 1e-3
/* The share of its radius at which a series needs about 30 terms. */
#define RADIUS_SHARE 0.3
/* Even a logarithm grows by more than this share of itself on the way to a pole that is a rounding of the clock away.
 */
#define POLE_RISE 1e-3

static double term(const LashStep *step, int power, int channel)
{
  return fabs(lash_step_term(step, channel, power));
}

/* Two rows of terms, and how a state or a result is found in them. */
typedef struct {
  const double *first, *last;
  const LashExpansion *expansions; /* NULL if the rows are slices. */
} Ending;

/* The n rows up to this power, which are one or two, and neither of them the first. */
static Ending ending_of(const LashStep *step, int power, int n)
{
  LashTerms terms = lash_step_later_terms(step);

  return (Ending){lash_terms_row(terms, power - n + 1), lash_terms_row(terms, power),
                  step->is_banded ? step->expansions : NULL};
}

static inline bool is_constant(Ending ending, int channel)
{
  return ending.expansions != NULL && ending.expansions[channel].n == 0;
}

/* A state or a result that is not constant is a multiple of one column. */
static inline LashEntry place_of(Ending ending, int channel)
{
  return ending.expansions != NULL ? ending.expansions[channel].entries[0] : (LashEntry){channel, 1};
}

static inline bool has_faded(const LashStep *step, Ending ending, int channel, double tolerance, double floor)
{
  if (is_constant(ending, channel))
    return true;

  LashEntry place = place_of(ending, channel);

  return fabs(place.weight) * (fabs(ending.last[place.column]) + fabs(ending.first[place.column])) <=
         tolerance * (fabs(step->slices[channel]) + fabs(lash_step_slice(step, 1)[channel]) + floor);
}

static bool has_any_term(const LashStep *step, int channel, int from, int to)
{
  if (step->is_banded && step->expansions[channel].n == 0)
    to = 0;
  for (int k = from; k <= to; k++) {
    if (term(step, k, channel) != 0)
      return true;
  }
  return false;
}

/* A power of something that sets out from 0, such as t⁸, has only zeros for a while. */
static bool is_yet_to_begin(const LashStep *step, const LashNode *node, int power)
{
  return step->slices[node->channel] == 0 && !has_any_term(step, node->channel, 0, power) &&
         has_any_term(step, node->a, 0, power) && has_any_term(step, node->b, 0, power);
}

bool lash_truncation_has_faded(const LashTruncation *truncation, int power)
{
  const LashStep *step = truncation->step;
  const LashTape *tape = step->dynamics->system->tape;
  const Ending ending = ending_of(step, power, 2);

  for (int i = 0; i < tape->n_results; i++) {
    if (!has_faded(step, ending, tape->results[i].channel, RESULT_LENIENCY * truncation->tolerance,
                   PEAK_FLOOR * truncation->peaks[i]))
      return false;
  }
  for (int i = step->channels.state; i < step->channels.speed; i++) {
    if (!has_faded(step, ending, i, truncation->tolerance, 0))
      return false;
  }
  for (int i = 0; i < tape->n_products; i++) {
    if (is_yet_to_begin(step, &tape->nodes[tape->products[i]], power))
      return false;
  }
  return true;
}

static double size_of(const LashStep *step, int channel)
{
  return fabs(step->slices[channel]) + step->spread[channel];
}

/* Like fmax() of a share, but what is no number is infinite, and a term of 0 is nothing whatever its series. */
static double include(double largest, double part, double whole)
{
  return !isfinite(whole) ? INFINITY : part > largest * whole ? part / whole : largest;
}

static inline double largest_term(Ending ending, int channel)
{
  if (is_constant(ending, channel))
    return 0;

  LashEntry place = place_of(ending, channel);
  double last = fabs(ending.last[place.column]), first = fabs(ending.first[place.column]);

  return fabs(place.weight) * MAX(first, last);
}

static double share_of_speeds(const LashStep *step, int power, int n)
{
  LashTerms speeds = lash_step_speeds(step);
  const double *last = lash_terms_row(speeds, power), *first = lash_terms_row(speeds, power - n + 1);
  const double *values = step->slices + step->channels.speed, *spread = step->spread + step->channels.speed;
  double part = 0, whole = 0, sum = 0;

  for (int i = 0; i < step->dynamics->regime->n_free; i++) {
    part = MAX(part, MAX(fabs(first[i]), fabs(last[i])));
    whole = MAX(whole, fabs(values[i]) + spread[i]);
    sum += spread[i];
  }
  return include(0, part, isfinite(sum) ? whole : sum);
}

double lash_truncation_scale(const LashTruncation *truncation, int result)
{
  const LashStep *step = truncation->step;

  return RESULT_LENIENCY * (size_of(step, step->dynamics->system->tape->results[result].channel) +
                            PEAK_FLOOR * truncation->peaks[result]);
}

double lash_truncation_term(const LashTruncation *truncation, int power, int n)
{
  const LashStep *step = truncation->step;
  const LashChannels *channels = &step->channels;
  const LashTape *tape = step->dynamics->system->tape;
  const Ending ending = ending_of(step, power, n);
  double floor = 0, largest = share_of_speeds(step, power, n);

  for (int i = channels->state; i < channels->speed; i++)
    floor = MAX(STATE_FLOOR * size_of(step, i), floor);
  for (int i = channels->state; i < channels->speed; i++)
    largest = include(largest, largest_term(ending, i), size_of(step, i) + floor);
  for (int i = 0; i < tape->n_results; i++) {
    int channel = tape->results[i].channel;

    if (!is_constant(ending, channel) && (!tape->results[i].is_test || isfinite(step->slices[channel])))
      largest = include(largest, largest_term(ending, channel), lash_truncation_scale(truncation, i));
  }
  return largest;
}

double lash_truncation_factor(const LashTruncation *truncation, int order)
{
  double last = lash_truncation_term(truncation, order, 2);
  double factor = pow(truncation->tolerance / last, 1.0 / order);

  if (last > DIVERGING / RESULT_LENIENCY && isfinite(last)) {
    double middle = lash_truncation_term(truncation, order / 2, 2);

    if (middle > 0)
      factor = fmin(factor, RADIUS_SHARE * pow(middle / last, 2.0 / order));
  }
  return factor;
}

bool lash_truncation_is_singular(const LashTruncation *truncation)
{
  const LashStep *step = truncation->step;
  const LashTape *tape = step->dynamics->system->tape;

  for (const LashNode *node = tape->nodes; node < tape->nodes + tape->n_nodes; node++) {
    if (node->type == LASH_NODE_FUNCTION && isfinite(step->slices[node->channel]) && !isfinite(step->slices[node->b]) &&
        has_any_term(step, node->a, 1, step->n - 1))
      return true;
  }
  return false;
}

/* (ρ − t)^α has 2·y₀·y₂/y₁² = (α − 1)/α, which exceeds 1 just where α is negative; and so does that of a logarithm. */
int lash_truncation_find_pole(const LashTruncation *truncation)
{
  const LashStep *step = truncation->step;
  const LashSystem *system = step->dynamics->system;

  for (const LashResult *result = system->tape->results; result < system->tape->results + system->tape->n_results;
       result++) {
    double rise = lash_step_slice(step, 1)[result->channel] / step->slices[result->channel];
    double bend = lash_step_term(step, result->channel, 2) / step->slices[result->channel];

    if (!result->is_test && rise > POLE_RISE && 2 * bend > rise * rise)
      return system->elements.law[result->element];
  }
  return -1;
}

void lash_truncation_note_peaks(const LashTruncation *truncation)
{
  const LashTape *tape = truncation->step->dynamics->system->tape;

  for (int i = 0; i < tape->n_results; i++) {
    double size = fabs(truncation->step->slices[tape->results[i].channel]);

    if (size > truncation->peaks[i] && isfinite(size))
      truncation->peaks[i] = size;
  }
}
