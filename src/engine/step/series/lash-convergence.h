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

/* Whether the terms in this power, which are that row, and in the one before add nothing to any column. */
static inline bool lash_convergence_is_reached(LashConvergence *convergence, LashTerms terms, const double *last,
                                               int power)
{
  if (G_LIKELY(fabs(last[convergence->slowest]) > convergence->level) || power < convergence->least)
    return false;

  const double *before = last - terms.stride;

  if (fabs(last[convergence->slowest]) + fabs(before[convergence->slowest]) > convergence->level)
    return false;

  int unfaded = lash_kernels()->find_unfaded(terms, last, convergence->n, convergence->tolerance);

  if (unfaded >= 0) {
    convergence->slowest = unfaded;
    convergence->level =
        convergence->tolerance * (fabs(terms.first[unfaded]) + fabs(terms.first[terms.stride + unfaded]));
    return false;
  }
  return convergence->tape == NULL || lash_truncation_has_faded(convergence->tape, power);
}
