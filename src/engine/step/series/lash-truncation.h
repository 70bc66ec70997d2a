/* The error of ending a series, judged from its last terms. A system with a tape has no bound on its fastest motion,
 * and a nonlinear one has a radius of convergence, so this sets the length of their steps. */
#pragma once

#include "engine/step/lash-step.h"

typedef struct {
  const LashStep *step;
  double tolerance; /* Of a speed or a state, relative to its size. */
  double *peaks;    /* The largest that each result of the tape has been. */
} LashTruncation;

/* While the series grows: whether its terms in this power and the one before add nothing to the states and results. */
bool lash_truncation_has_faded(const LashTruncation *truncation, int power);
/* The rest are for a step that has been measured. The largest term in n powers up to this one, which are one or two,
 * as a share of the size of its series. */
double lash_truncation_term(const LashTruncation *truncation, int power, int n);
/* What the terms of one of the tape's results are shares of. */
double lash_truncation_scale(const LashTruncation *truncation, int result);
/* By what factor the span may change for the series to need this order. It is 0 if there is no series. */
double lash_truncation_factor(const LashTruncation *truncation, int order);
/* Whether a function has no finite slope where the step begins. */
bool lash_truncation_is_singular(const LashTruncation *truncation);
/* The law with a result that is about to grow without bound, or −1. The span must be near the radius of convergence. */
int lash_truncation_find_pole(const LashTruncation *truncation);
void lash_truncation_note_peaks(const LashTruncation *truncation);
