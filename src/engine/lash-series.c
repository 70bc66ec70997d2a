#include "engine/lash-series.h"

#include "engine/lash-spectrum.h"

#include <math.h>
#include <string.h>

/* The most that the fastest motion turns in a step. More would be cheaper, but the terms, which grow to e^angle before
 * they cancel, would cost digits. */
#define MAX_ANGLE 4.0
#define N_KNOWN 256

/* The fastest rate of a set of modes. */
typedef struct {
  bool is_set;
  guint64 signature;
  LashRadius radius;
} Known;

struct LashSeries {
  LashDynamics *dynamics;
  double tolerance;
  int extra_frames; /* For motions that are polynomials. */
  Known known[N_KNOWN];
  double *work; /* A frame. */
};

LashSeries *lash_series_new(LashDynamics *dynamics, double tolerance)
{
  LashSeries *series = g_new0(LashSeries, 1);
  const LashSystem *system = dynamics->system;

  series->dynamics = dynamics;
  series->tolerance = tolerance;
  series->extra_frames = system->input_degree + 2 * MIN(system->servos.n, 4);
  series->work = g_new0(double, system->channels.size);
  return series;
}

void lash_series_free(LashSeries *series)
{
  g_free(series->work);
  g_free(series);
}

int lash_series_length(double angle, double tolerance)
{
  /* Measured against the term in τ², with which a body at rest sets out. */
  int n = 3;

  for (double term = angle / 3; term > tolerance; term *= angle / n)
    n++;
  return n;
}

static LashRadius find_radius(LashSeries *series, double time)
{
  const LashSystem *system = series->dynamics->system;
  guint64 signature = series->dynamics->signature;
  Known *known = &series->known[signature % N_KNOWN];
  LashRadius radius;

  if (!known->is_set || known->signature != signature)
    *known = (Known){true, signature, lash_spectrum_radius(series->dynamics, series->work)};
  radius = known->radius;
  radius.rate = fmax(radius.rate, fmax(system->heat_rate, lash_system_input_rate(system, time)));
  return radius;
}

double lash_series_longest_step(LashSeries *series, double time)
{
  return MAX_ANGLE / find_radius(series, time).rate;
}

/* Sets the state of frame k from the derivative in the frame before. */
static void integrate(const LashStep *step, int k)
{
  double *restrict state = lash_step_frame(step, k);
  const double *restrict derivative = lash_step_frame(step, k - 1) + step->channels.rate;
  double factor = step->span / k;

  for (int i = 0; i < step->channels.rate; i++)
    state[i] = factor * derivative[i];
}

static void expand_linear(LashDynamics *dynamics, LashStep *step)
{
  lash_dynamics_derive(dynamics, step->frames, 1);
  for (int k = 1; k < step->n; k++) {
    integrate(step, k);
    lash_dynamics_derive(dynamics, lash_step_frame(step, k), 0);
  }
}

/* The resistances' first terms come from a difference quotient, and their later ones are left out. */
static void expand_nonlinear(LashSeries *series, LashStep *step)
{
  const LashChannels *channels = &step->channels;
  double *values = step->frames, *slopes = lash_step_frame(step, 1), *nudged = series->work, nudge = 1e-7;

  lash_dynamics_evaluate(series->dynamics, values, NULL);
  integrate(step, 1);
  for (int i = 0; i < channels->resistance; i++)
    nudged[i] = i < channels->rate || i >= channels->input ? values[i] + nudge * slopes[i] : 0;
  lash_dynamics_evaluate(series->dynamics, nudged, NULL);
  for (int i = channels->resistance; i < channels->force; i++) {
    slopes[i] = (nudged[i] - values[i]) / nudge;
    lash_step_frame(step, 2)[i] = 0;
  }
  lash_dynamics_derive(series->dynamics, slopes, 0);
  integrate(step, 2);
  lash_dynamics_derive(series->dynamics, lash_step_frame(step, 2), 0);
}

/* Where the fastest rate is only an estimate, the last terms tell whether it was too low. */
static bool has_converged(const LashStep *step, double tolerance)
{
  const double *last = lash_step_frame(step, step->n - 1);
  double tail = 0, motion = 0;

  for (int i = 0; i < step->channels.speed; i++) {
    tail = MAX(tail, fabs(last[i]));
    motion = MAX(motion, step->spread[i] + 1e-3 * fabs(step->frames[i]));
  }
  return !(tail > 1e3 * tolerance * motion);
}

static void expand(LashSeries *series, const double *values, LashStep *step)
{
  step->span = step->end - step->start;
  memcpy(step->frames, values, step->channels.rate * sizeof(double));
  lash_dynamics_expand_inputs(series->dynamics, step->start, step->start, step->span, step->frames, step->n);
  if (series->dynamics->system->resistances.n > 0)
    expand_nonlinear(series, step);
  else
    expand_linear(series->dynamics, step);
  lash_step_measure(step);
}

bool lash_series_expand(LashSeries *series, const double *values, double start, double end, LashStep *step)
{
  LashRadius radius = find_radius(series, start);
  bool is_linear = series->dynamics->system->resistances.n == 0, is_limited = radius.rate * (end - start) > MAX_ANGLE;

  step->start = start;
  step->end = is_limited ? start + MAX_ANGLE / radius.rate : end;
  if (step->end <= start)
    step->end = nextafter(start, INFINITY);
  step->n = lash_series_length(fmin(radius.rate * (step->end - start), MAX_ANGLE), series->tolerance);
  step->n = is_linear ? MIN(step->n + series->extra_frames + !radius.is_bound, LASH_MAX_FRAMES) : 3;
  expand(series, values, step);
  while (is_linear && !radius.is_bound && !has_converged(step, series->tolerance) && start + step->span / 4 > start) {
    step->end = start + step->span / 2;
    step->n = MIN(step->n + 4, LASH_MAX_FRAMES);
    expand(series, values, step);
  }
  return is_limited;
}

bool lash_series_is_dormant(const LashStep *step)
{
  const double *fifth = lash_step_frame(step, 5);

  for (int i = 0; i < step->channels.speed; i++) {
    if (fabs(fifth[i]) > 1e-10 * step->spread[i] + 1e-13 * fabs(step->frames[i]))
      return false;
  }
  return true;
}
