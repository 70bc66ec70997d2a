/* Each later term of a banded model's speeds, from the two before it. This is the engine's innermost loop.
 *
 * With the span h, the stiffness K and the damping D of a chain over its masses, and the feeds F, the terms of the
 * speeds u are
 *
 *   uₖ₊₁ = h/(k + 1)·(Fₖ − D·uₖ − K·uₖ₋₁·h/k)
 *
 * The feeds are sums of the program's columns: all other forces over the masses, and the acceleration of a driven
 * coordinate. */
#pragma once

#include "engine/step/series/lash-convergence.h"
#include "engine/step/series/lash-program.h"

/* The gains of four massive rows on the coordinate before each, on its own, and on the one after. A chain has no
 * others. */
typedef struct {
  double stiffness[3][4], damping[3][4];
} LashBand;

/* The terms of one power in the two factors of an instruction's convolutions. */
typedef struct {
  double first[4], second[4];
} LashFactorTerms;

/* What an instruction keeps within a step. */
typedef struct {
  LashFactorTerms carried; /* The sum and the moment that an even power leaves for the next. */
  /* With some to spare, the same power of all instructions does not fall on the same lines of the cache. */
  LashFactorTerms terms[LASH_SLICE_ROOM + 8];
} LashScratchpad;

typedef struct {
  LashBand *bands;
  GArray *feeds; /* LashFeedQuad. */
  /* The feeds read speeds or gaps, or something is locked, so the program goes on after the inputs have ended. */
  bool is_coupled;
  LashProgram program;

  /* Room to work in. */
  double *rests;               /* For each coordinate: the part of its next sum that K gives. */
  double *fed;                 /* For each row of the feeds. */
  LashScratchpad *scratchpads; /* For each of the program's instructions. */
} LashRecurrence;

/* Once the step's full slices are derived, these fill in the banded ones: all, or fewer if they converge. The first
 * works on two lanes and the second on four. */
void lash_recur_2(const LashRecurrence *recurrence, LashStep *step, LashConvergence *convergence);
void lash_recur_4(const LashRecurrence *recurrence, LashStep *step, LashConvergence *convergence);

static inline void lash_recur(const LashRecurrence *recurrence, LashStep *step, LashConvergence *convergence)
{
  LASH_FOR_PROCESSOR(lash_recur)(recurrence, step, convergence);
}
