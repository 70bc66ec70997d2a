/* The gains of the elements between neighbouring masses, summed over those masses. An event changes few gains, so only
 * the rows that they touch are summed again. A row is always summed whole, and so has the same bits whatever came
 * before. */
#pragma once

#include "engine/step/series/lash-recurrence.h"

typedef struct LashBands LashBands;

LashBands *lash_bands_new(const LashDynamics *dynamics);
void lash_bands_free(LashBands *bands);

/* Of the bands that hold a system's speeds, in bytes. */
static inline gsize lash_bands_size(const LashSystem *system)
{
  return lash_step_banded_width(system) / 4 * sizeof(LashBand);
}

/* Whether a law's gains on this massive coordinate lie in its band. */
bool lash_bands_hold(const LashRegime *regime, int law, int coordinate);
/* Those of the current modes, whose mass must be diagonal. */
const LashBand *lash_bands_sum(LashBands *bands);
/* After that: the elements whose force may have a part that is in no band. */
const int *lash_bands_outsiders(const LashBands *bands, int *n);
