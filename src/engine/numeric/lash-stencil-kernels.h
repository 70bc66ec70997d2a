/* The loops over all of a system's elements or coordinates, each of which has a row of stencils. They are compiled as
 * those of lash-kernels.h are. They read whole quads, but write just n numbers. */
#pragma once

#include "engine/numeric/lash-kernels.h"
#include "engine/numeric/lash-stencils.h"

/* For each element: its force, but for the channels that it reads, is bias − c·(gap − anchor) − d·rate. */
typedef struct {
  double *c, *d, *anchor, *bias;
} LashGains;

/* For each element in a step: its gap, its rate, and the first term of its rate's series. */
typedef struct {
  const double *gaps, *rates, *slopes;
} LashGapTerms;

/* For four elements, two forms of each: constant + gap·(its gap − anchor) + rate·(its rate). */
typedef struct {
  double constant[2][4], gap[2][4], anchor[2][4], rate[2][4];
} LashFormQuad;

typedef struct {
  /* unit is as for lash_form_value(). */
  void (*find_forces)(const LashStencil *stencils, int n, const LashGains *gains, const double *gaps,
                      const double *speeds, double unit, double *rates, double *forces);
  /* loads = unit·weights + rows·forces. */
  void (*find_loads)(const LashStencil *stencils, int n, const double *weights, const double *forces, double unit,
                     double *loads);
  /* Bounds on how far each gap and rate moves, from the sum of the sizes of each speed's later terms. */
  void (*spread_gaps)(const LashStencil *stencils, int n, const LashGapTerms *terms, const double *sizes, double span,
                      double *gap_spreads, double *rate_spreads);
  /* The gaps at τ = reach, from the mean of each speed's later terms up to there. */
  void (*advance_gaps)(const LashStencil *stencils, int n, const LashGapTerms *terms, const double *means, double span,
                       double reach, double *gaps);
  /* Lists the elements of which a form may turn negative, and returns their number. The values and their spreads each
   * have the gaps first, and the rates from first_rate on. */
  int (*list_near_zero)(const LashFormQuad *forms, int n, const double *values, const double *spreads, int first_rate,
                        int *list);
} LashStencilKernels;

extern const LashStencilKernels lash_stencil_kernels_2, lash_stencil_kernels_4;

static inline const LashStencilKernels *lash_stencil_kernels(void)
{
  return LASH_FOR_PROCESSOR(&lash_stencil_kernels);
}
