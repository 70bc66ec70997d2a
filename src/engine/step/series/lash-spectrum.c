#include "engine/step/series/lash-spectrum.h"

#include <math.h>
#include <string.h>

/* The power method takes this many steps to forget its start, and as many to measure. So few can fall this far short.
 */
#define ITERATIONS 16
#define MARGIN 1.15

/* Gershgorin's circles, for the stiffness and the damping each divided by the mass. A motion that oscillates is no
 * faster than the root of the first bound, and one that creeps no faster than the second. */
static double bound(const LashDynamics *dynamics)
{
  const LashRegime *regime = dynamics->regime;
  const LashGains gains = dynamics->gains;
  const LashRows loads = *regime->loads;
  const int n = regime->massive.end;
  double squared = 0, creep = 0;
  bool is_unstable = false;

  /* By Cauchy and Schwarz, each element adds its own eigenvalue to the circle of each of its coordinates. */
  for (int i = 0; i < n; i++) {
    double stiffness = 0, damping = 0;

    LASH_FOR_ENTRIES (entry, &loads, i) {
      stiffness += fabs(gains.c[entry->column]) * regime->mobilities[entry->column];
      damping += gains.d[entry->column] * regime->mobilities[entry->column];
      is_unstable |= gains.c[entry->column] < 0;
    }
    squared = MAX(squared, stiffness);
    creep = MAX(creep, damping);
  }
  return is_unstable ? sqrt(squared) + creep : fmax(sqrt(squared), creep);
}

/* Replaces the state by its derivative, made 1 at its largest, and returns the logarithm of its growth. */
static double differentiate(LashDynamics *dynamics, double *slice)
{
  const LashChannels *channels = &dynamics->system->channels;
  int n = channels->speed + dynamics->regime->massive.end;
  double largest = 0;

  lash_dynamics_derive(dynamics, slice, LASH_GIVEN_CHANGES);
  for (int i = 0; i < n; i++)
    largest = MAX(largest, fabs(slice[channels->rate + i]));
  for (int i = 0; i < n; i++)
    slice[i] = largest > 0 ? slice[channels->rate + i] / largest : 0;
  return log(largest);
}

/* The power method, from a start that follows no pattern of the model's. */
static double estimate(LashDynamics *dynamics, double *slice)
{
  const LashChannels *channels = &dynamics->system->channels;
  double growth = 0;

  memset(slice, 0, channels->size * sizeof(double));
  for (int i = 0; i < channels->rate; i++)
    slice[i] = (double)((guint32)(i + 1) * (guint32)(i + 7) * 2654435761U) / G_MAXUINT32 - 0.5;
  for (int i = 0; i < ITERATIONS; i++)
    differentiate(dynamics, slice);
  for (int i = 0; i < ITERATIONS; i++)
    growth += differentiate(dynamics, slice);
  return MARGIN * exp(growth / ITERATIONS);
}

LashRadius lash_spectrum_radius(LashDynamics *dynamics, double *slice)
{
  const LashRegime *regime = dynamics->regime;

  if (regime->mobilities != NULL && lash_count(regime->massless) == 0)
    return (LashRadius){bound(dynamics), true};
  return (LashRadius){estimate(dynamics, slice), false};
}
