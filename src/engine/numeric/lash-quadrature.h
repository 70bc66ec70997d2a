/* Gauss and Radau's rules over a step, for the integral of the product of two of its series. */
#pragma once

#define LASH_MAX_ABSCISSAE 16

typedef struct {
  double abscissae[LASH_MAX_ABSCISSAE]; /* They rise from above 0, and the last is 1. */
  double weights[LASH_MAX_ABSCISSAE];
  int n; /* A multiple of 4. */
  /* At the first four abscissae, the powers from this one on leave less of a term than its rounding. */
  int early_terms;
} LashQuadrature;

/* The rule that is as exact as series of so many terms are. */
const LashQuadrature *lash_quadrature_for(int n_terms);
