/* A whole step of a linear system, in one set of modes and for one span, as a matrix. With x for the state, the terms
 * of the inputs and a 1, all that the step gives is linear in x:
 *
 *   the change of the state = (e^(A·span) − 1)·x,     the k-th term of a guard = Gₖ·x
 *
 * So a column of the matrix is the series' own response to a 1 in that place of x. */
#pragma once

#include "engine/step/series/lash-series.h"

/* In rad: it holds while no waveform turns by more within its span. */
#define LASH_TRANSITION_INPUT_ANGLE 0.25

typedef struct LashTransition LashTransition;

/* Σ first·second, of numbers that are linear in the step. */
typedef struct {
  GArray *firsts, *seconds;
} LashProductSum;

#define LASH_TRANSITION_SUMS 2

/* Appends the factors of such sums for the step that is worked in, and as many for any other in the same modes. */
typedef struct {
  void (*sample)(const LashProductSum sums[LASH_TRANSITION_SUMS], gpointer data);
  gpointer data;
} LashSampler;

/* About how many steps of the series it takes to make one. */
int lash_transition_price(const LashSystem *system);
/* For the current modes. The step is room to work in, and the sampler's function may be NULL. Returns NULL if the
 * motion is too fast for one short series, or if the matrix would be slower than that. */
LashTransition *lash_transition_new(LashSeriesStepper *series, LashStep *step, double span, LashSampler sampler);
void lash_transition_free(LashTransition *transition);

/* Works out the step from this state. Returns false unless every guard surely holds throughout, and the sizes of the
 * state's numbers add up to less than the limit. */
bool lash_transition_try(LashTransition *transition, const LashState *state, double limit);
/* The rest are for the step that was last tried. This is as lash_step_advance(). */
void lash_transition_advance(const LashTransition *transition, double *values, double *travel);
/* The fastest that any coordinate is where it ends. */
double lash_transition_top_speed(const LashTransition *transition);
/* One of the sampler's. */
double lash_transition_sum(const LashTransition *transition, int index);
/* Gives the step, which has its start and its span, its polynomials. */
void lash_transition_fill(const LashTransition *transition, const LashState *state, LashStep *step);
