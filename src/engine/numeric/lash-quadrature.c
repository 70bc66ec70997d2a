/* The product of two motions that each turn by θ within a step is integrated by m abscissae with an error of about
 * (θ/2)²ᵐ/(2m)!, and their series need n terms for θⁿ/n! to be as small. At 1e-15, 4 abscissae for every 10 terms do.
 * A longer series has a fast motion that is only a small part of the whole, and 16 do for any of those. */
#include "engine/numeric/lash-quadrature.h"

#include <float.h>
#include <glib.h>
#include <math.h>
#include <pthread.h>

#define TERMS_PER_QUAD 10
/* So few are exact for the products of CVODE's polynomials, which don't converge as a series does. */
#define LEAST_QUADS 2
#define MOST_QUADS (LASH_MAX_ABSCISSAE / 4)
/* From a guess that is good to three digits. */
#define NEWTON_STEPS 5

static LashQuadrature rules[MOST_QUADS - LEAST_QUADS + 1];

/* Legendre's polynomial of the degree n, by (k + 1)·Pₖ₊₁ = (2k + 1)·x·Pₖ − k·Pₖ₋₁. */
static double legendre(int n, double x, double *slope)
{
  double before = 1, value = x;

  for (int k = 1; k < n; k++) {
    double next = ((2 * k + 1) * x * value - k * before) / (k + 1);

    before = value;
    value = next;
  }
  *slope = n * (before - x * value) / (1 - x * x);
  return value;
}

static void fill_rule(LashQuadrature *rule, int n)
{
  rule->n = n;
  for (int i = 0; i < n; i++) {
    double x = cos(G_PI * (i + 0.75) / (n + 0.5)), slope = 1;

    for (int step = 0; step < NEWTON_STEPS; step++) {
      double value = legendre(n, x, &slope);

      x -= value / slope;
    }
    rule->weights[i] = 1 / ((1 - x * x) * slope * slope);
    rule->abscissae[i] = (1 - x) / 2;
  }
  rule->early_terms = (int)ceil(log(DBL_EPSILON / 2) / log(rule->abscissae[3]));
}

static void fill_rules(void)
{
  for (int quads = LEAST_QUADS; quads <= MOST_QUADS; quads++)
    fill_rule(&rules[quads - LEAST_QUADS], 4 * quads);
}

const LashQuadrature *lash_quadrature_for(int n_terms)
{
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  int quads = (n_terms + TERMS_PER_QUAD - 1) / TERMS_PER_QUAD;

  pthread_once(&once, fill_rules);
  return &rules[CLAMP(quads, LEAST_QUADS, MOST_QUADS) - LEAST_QUADS];
}
