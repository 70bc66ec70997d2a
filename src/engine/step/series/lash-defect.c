#include "engine/step/series/lash-defect.h"

#include "engine/structure/lash-rounding.h"

#include <string.h>

/* A channel may make a series lacunary if its term in τ is less than the first of these shares of its spread, or if
 * that and the next together are less than the second. */
#define FIRST_SHARE 1e-4
#define FIRST_TWO_SHARE 1e-2
/* A defect may be so many times what the last terms may, and this share of its result's terms is rounding. */
#define DEFECT_LENIENCY 10
#define DEFECT_ROUNDING 1e-14
/* A defect falls at least as τⁿ, for n terms. But so may the result itself, and the span then shrinks by this. */
#define LEAST_SHRINK 0.7

/* As shares of the span. One place would not do, since the error may have a zero there. */
static const double places[] = {1, 0.854};

static double second_term(const LashStep *step, int channel)
{
  if (channel >= step->channels.speed && channel < step->channels.rate)
    return lash_terms_row(lash_step_speeds(step), 2)[channel - step->channels.speed];
  return lash_step_term(step, channel, 2);
}

static bool may_be_lacunary(const LashStep *step, int begin, int end)
{
  const double *slopes = lash_step_slice(step, 1);

  for (int channel = begin; channel < end; channel++) {
    double slope = fabs(slopes[channel]), spread = step->spread[channel];

    if (slope < FIRST_TWO_SHARE * spread &&
        (slope < FIRST_SHARE * spread || slope + fabs(second_term(step, channel)) < FIRST_TWO_SHARE * spread))
      return true;
  }
  return false;
}

/* Slices of values. */
typedef struct {
  double *outset; /* The formulas' where the step begins. */
  double *summed, *exact;
} Values;

static void evaluate_formulas(const LashDynamics *dynamics, const double *given, double *values)
{
  memcpy(values, given, dynamics->system->channels.size * sizeof(double));
  lash_tape_find_values_in_modes(dynamics->system, dynamics->behaviours, values);
}

/* As a share of what it may be. A test may have no value throughout. */
static double find_excess(const LashTruncation *truncation, int result, Values values)
{
  const LashStep *step = truncation->step;
  int channel = step->dynamics->system->tape->results[result].channel;
  double defect = fabs(values.summed[channel] - values.exact[channel]);
  /* A series that begins a rounding past a corner has a defect from the start. */
  double allowed = DEFECT_LENIENCY * (truncation->tolerance * lash_truncation_scale(truncation, result) +
                                      fabs(step->slices[channel] - values.outset[channel]));
  LashForm form = lash_form_of((LashEntry){channel, 1}, 1);

  if (defect <= allowed || !isfinite(allowed))
    return 0;
  if (!isfinite(defect))
    return INFINITY;
  return defect / (allowed + DEFECT_ROUNDING * lash_form_size(step->dynamics, &form, 0, values.exact));
}

static double find_worst_excess(const LashTruncation *truncation, LashStep *step, double tau, Values values)
{
  const LashSystem *system = step->dynamics->system;
  double *travel = memset(values.exact, 0, system->n_coordinates * sizeof(double)), excess = 0;

  lash_step_values(step, tau, values.summed, travel);
  evaluate_formulas(step->dynamics, values.summed, values.exact);
  step->dynamics->sizes->values = NULL;
  for (int i = 0; i < system->tape->n_results; i++)
    excess = fmax(excess, find_excess(truncation, i, values));
  return excess;
}

double lash_defect_factor(const LashTruncation *truncation, LashStep *step, double *work)
{
  const LashChannels *channels = &step->channels;
  Values values = {work, work + channels->size, work + 2 * (gsize)channels->size};

  if (step->dynamics->system->tape->n_results == 0 ||
      !(may_be_lacunary(step, channels->state, channels->speed + step->dynamics->regime->n_free) ||
        may_be_lacunary(step, channels->node, channels->size)))
    return INFINITY;
  evaluate_formulas(step->dynamics, step->slices, values.outset);
  for (gsize i = 0; i < G_N_ELEMENTS(places); i++) {
    double excess = find_worst_excess(truncation, step, places[i], values);

    if (excess > 1)
      return fmin(places[i] * pow(excess, -1.0 / step->n), LEAST_SHRINK);
  }
  return INFINITY;
}
