/* Each later term of a banded model's speeds, from the two before it. This is the engine's innermost loop.
 *
 * Each coordinate has a row of gains on the travel and the speeds of all. For a massive coordinate they sum to its
 * acceleration, and for a locked one to the force that holds it. A driven one has only a feed, of its acceleration.
 * With the span h, the stiffness K and the damping D over the masses, and the feeds F, the terms of the speeds u are
 *
 *   uₖ₊₁ = h/(k + 1)·(Fₖ − D·uₖ − K·uₖ₋₁·h/k) */
#pragma once

#include "engine/step/series/lash-convergence.h"
#include "engine/step/series/lash-program.h"

/* The gains of four massive rows on the coordinate before each, on its own, and on the one after. A chain has no
 * others. */
typedef struct {
  double stiffness[3][4], damping[3][4];
} LashBand;

/* The gains of four rows on one column. */
typedef struct {
  double weights[4];
  int column;
} LashGainQuad;

/* What four rows gain outside their band: from the columns, or from the travel that the speeds of the row before make.
 * Its n feeds follow those of the list before. */
typedef struct {
  int row, n;
  bool is_travel;
} LashGainList;

typedef struct {
  LashBand *bands;
  GArray *lists, *feeds;
  bool is_coupled; /* The feeds read speeds, or give holding forces, and so go on after the inputs have ended. */
  int *channels;   /* For each coordinate that is stuck, that of its force. */
  double *rests;   /* For each coordinate: of its row's next sum, all but the damping in its band. */
  double *history; /* Of the program's convolutions. */
  LashProgram program;
} LashRecurrence;

/* Once the step's full slices are derived, these fill in the banded ones: all, or fewer if they converge. The first
 * works on two lanes and the second on four. */
void lash_recur_2(const LashRecurrence *recurrence, LashStep *step, LashConvergence convergence);
void lash_recur_4(const LashRecurrence *recurrence, LashStep *step, LashConvergence convergence);

static inline void lash_recur(const LashRecurrence *recurrence, LashStep *step, LashConvergence convergence)
{
#ifdef __x86_64__
  if (lash_kernels() == &lash_kernels_4) {
    lash_recur_4(recurrence, step, convergence);
    return;
  }
#endif
  lash_recur_2(recurrence, step, convergence);
}
