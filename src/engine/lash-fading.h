/* Tells when a series may end. Where the fast motions have died away, that is long before its last frame. */
#pragma once

#include "engine/lash-step.h"

#include <math.h>

typedef struct {
  int least;        /* The first power at which to ask. */
  double tolerance; /* Relative to a column's first two terms. */
  int n;            /* The columns that must fade. */
  int lively;       /* The one that last had not, and is asked first. */
  double level;     /* What that one must fall to. */
} LashFading;

static inline LashFading lash_fading_start(int least, double tolerance, int n)
{
  return (LashFading){least, tolerance, n, 0, INFINITY};
}

/* Whether the terms in this power and the one before add nothing to any column. */
static inline bool lash_fading_is_over(LashFading *fading, LashTerms terms, int power)
{
  const double *last = lash_terms_row(terms, power), *before = last - terms.stride;

  if (power < fading->least || fabs(last[fading->lively]) + fabs(before[fading->lively]) > fading->level)
    return false;
  for (int i = 0; i < fading->n; i++) {
    double level = fading->tolerance * (fabs(terms.first[i]) + fabs(terms.first[terms.stride + i]));

    if (fabs(last[i]) + fabs(before[i]) > level) {
      fading->lively = i;
      fading->level = level;
      return false;
    }
  }
  return true;
}
