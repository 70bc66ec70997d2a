/* The product of two motions that each turn by θ within a step is integrated by m abscissae with an error of about
 * (θ/2)²ᵐ⁻¹/(2m − 1)!, and their series need n terms for θⁿ/n! to be as small. At 1e-15, 4 abscissae for every 10 terms
 * do. A longer series has a fast motion that is only a small part of the whole, and 16 do for any of those.
 *
 * With τ = (1 − x)/2, the abscissae are the roots of Pₘ + Pₘ₋₁, and have the weights 1/Σ (2k + 1)·Pₖ² over k < m. */
#include "engine/numeric/lash-quadrature.h"

#include <float.h>
#include <glib.h>
#include <math.h>
#include <pthread.h>

#define TERMS_PER_QUAD 10
/* So few are exact for the products of CVODE's polynomials, which don't converge as a series does. */
#define LEAST_QUADS 2
#define MOST_QUADS (LASH_MAX_ABSCISSAE / 4)
/* From a guess that is good to two digits. */
#define NEWTON_STEPS 6

static LashQuadrature rules[MOST_QUADS - LEAST_QUADS + 1];

/* Legendre's polynomials up to the degree n, by (k + 1)·Pₖ₊₁ = (2k + 1)·x·Pₖ − k·Pₖ₋₁. */
static void find_legendre(int n, double x, double *p)
{
  p[0] = 1;
  p[1] = x;
  for (int k = 1; k < n; k++)
    p[k + 1] = ((2 * k + 1) * x * p[k] - k * p[k - 1]) / (k + 1);
}

/* The slope of Pₙ + Pₙ₋₁ is n·(Pₙ₋₁ − Pₙ)/(1 − x). */
static void fill_rule(LashQuadrature *rule, int n)
{
  rule->n = n;
  for (int i = 0; i < n; i++) {
    double x = i < n - 1 ? cos(G_PI * (i + 0.75) / n) : -1, p[LASH_MAX_ABSCISSAE + 1], squares = 0;

    for (int step = 0; step < NEWTON_STEPS; step++) {
      find_legendre(n, x, p);
      x -= (p[n] + p[n - 1]) * (1 - x) / (n * (p[n - 1] - p[n]));
    }
    for (int k = 0; k < n; k++)
      squares += (2 * k + 1) * p[k] * p[k];
    rule->weights[i] = 1 / squares;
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
