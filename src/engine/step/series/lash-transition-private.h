/* The inside of a transition. */
#pragma once

#include "engine/step/series/lash-transition.h"

#include <math.h>

/* The terms of a waveform that swings: at LASH_TRANSITION_INPUT_ANGLE, the next adds only rounding even to its second
 * derivative. */
#define LASH_SWINGING_TERMS 14

/* The rows of one guard's terms. */
typedef struct {
  int n;
  bool strict;
} LashGuardRows;

struct LashTransition {
  LashSeriesStepper *series;
  const LashDynamics *dynamics;
  double span;
  int n_slices;

  /* The columns: the integrated channels, the inputs' terms and the 1; then the sizes of all these. */
  int n_columns;
  int *n_terms; /* For each input; 0 if nothing responds to it. */
  double *columns;

  /* The rows: the changes of the integrated channels, the travel, and from these on the guards' terms, their margins
   * and the samples. Each begins a quad, so that the samples change no other sum. */
  int first_term, first_margin, first_sample;
  GArray *guards;                       /* LashGuardRows. */
  int n_products[LASH_TRANSITION_SUMS]; /* The samples are the firsts and then the seconds, of each sum in turn. */
  GArray *feeds;                        /* LashFeedQuad. */
  double *rows;
};

static inline double lash_sum_sizes(const double *numbers, int from, int to)
{
  double sum = 0;

  for (int i = from; i < to; i++)
    sum += fabs(numbers[i]);
  return sum;
}
