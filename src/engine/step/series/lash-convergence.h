/* Tells when a series may end. Where the fast motions have died away, that is long before its last slice. */
#pragma once

#include "engine/step/series/lash-truncation.h"

#include <math.h>

typedef struct {
  int least;                  /* The first power at which to ask. */
  double tolerance;           /* Relative to a column's first two terms. */
  int n;                      /* The columns that must fade. */
  gsize slowest;              /* The one that last had not, and is asked first. */
  double level;               /* What that one must fall to. */
  const LashTruncation *tape; /* For a system with a tape, whose states and results must fade too; else NULL. */
} LashConvergence;

static inline LashConvergence lash_convergence_start(int least, double tolerance, const LashTruncation *tape)
{
  return (LashConvergence){least, tolerance, 0, 0, INFINITY, tape};
}

/* Once its first two terms are known. Which is watched has no effect on where the series ends. */
static inline void lash_convergence_watch(LashConvergence *convergence, LashTerms terms, gsize column)
{
  convergence->slowest = column;
  convergence->level = convergence->tolerance * (fabs(terms.first[column]) + fabs(terms.first[terms.stride + column]));
}

/* Whether the column that was the slowest to fade has done so in this power, which is that row, and the one before. */
static inline bool lash_convergence_is_near(const LashConvergence *convergence, const double *last, gsize stride,
                                            int power)
{
  return G_UNLIKELY(!(fabs(last[convergence->slowest]) > convergence->level)) && power >= convergence->least &&
         !(fabs(last[convergence->slowest]) + fabs((last - stride)[convergence->slowest]) > convergence->level);
}

/* Once that is so: whether those terms add nothing to any column. */
static inline bool lash_convergence_is_reached(LashConvergence *convergence, LashTerms terms, int power)
{
  int unfaded =
      lash_kernels()->find_unfaded(terms, lash_terms_row(terms, power), convergence->n, convergence->tolerance);

  if (unfaded >= 0) {
    lash_convergence_watch(convergence, terms, unfaded);
    return false;
  }
  return convergence->tape == NULL || lash_truncation_has_faded(convergence->tape, power);
}
