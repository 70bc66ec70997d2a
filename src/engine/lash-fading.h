/* Tells when a series may end. Where the fast motions have died away, that is long before its last frame. */
#pragma once

#include "engine/lash-step.h"

#include <math.h>

typedef struct {
  int least;        /* The first power at which to ask. */
  double tolerance; /* Relative to a channel's first two terms. */
  int first, end;   /* The channels that must fade. */
  int lively;       /* The one that last had not, and is asked first. */
} LashFading;

static inline bool lash_fading_is_lively(const LashFading *fading, const double *first, const double *last, int size)
{
  return fabs(last[0]) + fabs(last[-size]) > fading->tolerance * (fabs(first[0]) + fabs(first[size]));
}

/* Whether the terms in this power and the one before add nothing to any channel. size is that of a frame. */
static inline bool lash_fading_is_over(LashFading *fading, const double *frames, int size, int power)
{
  const double *last = frames + (gsize)power * size;

  if (power < fading->least || lash_fading_is_lively(fading, frames + fading->lively, last + fading->lively, size))
    return false;
  for (int i = fading->first; i < fading->end; i++) {
    if (lash_fading_is_lively(fading, frames + i, last + i, size)) {
      fading->lively = i;
      return false;
    }
  }
  return true;
}
