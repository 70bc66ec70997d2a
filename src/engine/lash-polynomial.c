#include "engine/lash-polynomial.h"

#include "engine/numeric/lash-kernels.h"

#include <glib.h>
#include <math.h>

#define TWO_INVERSES(k) 1.0 / ((k) + 1), 1.0 / ((k) + 2)
#define EIGHT_INVERSES(k) TWO_INVERSES(k), TWO_INVERSES((k) + 2), TWO_INVERSES((k) + 4), TWO_INVERSES((k) + 6)

const double lash_inverses[] = {EIGHT_INVERSES(0),  EIGHT_INVERSES(8),  EIGHT_INVERSES(16),
                                EIGHT_INVERSES(24), EIGHT_INVERSES(32), EIGHT_INVERSES(40),
                                EIGHT_INVERSES(48), EIGHT_INVERSES(56), EIGHT_INVERSES(64)};

double lash_polynomial_value(const LashPolynomial *p, double tau)
{
  double slope;

  return lash_polynomial_value_and_slope(p, tau, &slope);
}

double lash_polynomial_value_and_slope(const LashPolynomial *p, double tau, double *slope)
{
  return lash_kernels()->evaluate(p->c, p->n, tau, slope);
}

void lash_polynomial_values(const LashPolynomial *p, const double *taus, int n, double *values)
{
  int i = 0;

  for (; i + 1 < n; i += 4) {
    double quad[4];

    for (int k = 0; k < 4; k++)
      quad[k] = taus[MIN(i + k, n - 1)];
    lash_kernels()->evaluate_quad(p->c, p->n, quad);
    for (int k = 0; k < 4; k++)
      values[MIN(i + k, n - 1)] = quad[k];
  }
  if (i < n)
    values[i] = lash_polynomial_value(p, taus[i]);
}

LashSwing lash_polynomial_swing(const LashPolynomial *p)
{
  return lash_kernels()->swing(p->c, p->n);
}

double lash_polynomial_integral(const LashPolynomial *p, double tau)
{
  double means[LASH_MAX_TERMS], slope;

  if (tau == 0)
    return 0;
  lash_kernels()->multiply(p->c, lash_inverses, p->n, means);
  return tau * lash_kernels()->evaluate(means, p->n, tau, &slope);
}

double lash_polynomial_product_integral(const LashPolynomial *p, const LashPolynomial *q, double tau)
{
  LashPolynomial product;

  lash_polynomial_set(&product, 0);
  lash_polynomial_add_product(&product, 1, p, q);
  return lash_polynomial_integral(&product, tau);
}

static void lengthen(LashPolynomial *p, int n)
{
  while (p->n < n)
    p->c[p->n++] = 0;
}

void lash_polynomial_add(LashPolynomial *sum, double weight, const LashPolynomial *p)
{
  lengthen(sum, p->n);
  for (int k = 0; k < p->n; k++)
    sum->c[k] += weight * p->c[k];
}

void lash_polynomial_add_product(LashPolynomial *sum, double weight, const LashPolynomial *p, const LashPolynomial *q)
{
  lengthen(sum, MIN(p->n + q->n - 1, LASH_MAX_TERMS));
  for (int i = 0; i < p->n; i++) {
    double factor = weight * p->c[i];
    int n = MIN(q->n, LASH_MAX_TERMS - i);

    for (int j = 0; j < n; j++)
      sum->c[i + j] += factor * q->c[j];
  }
}

void lash_polynomial_integrate(LashPolynomial *p, double constant, double weight)
{
  p->n = MIN(p->n + 1, LASH_MAX_TERMS);
  for (int k = p->n - 1; k >= 1; k--)
    p->c[k] = weight * lash_inverses[k - 1] * p->c[k - 1];
  p->c[0] = constant;
}

void lash_polynomial_differentiate(LashPolynomial *p, double weight)
{
  p->c[0] = 0;
  for (int k = 1; k < p->n; k++)
    p->c[k - 1] = weight * k * p->c[k];
  p->n = MAX(p->n - 1, 1);
}

double lash_polynomial_node(int index, int n)
{
  return (1 - cos(G_PI * index / (n - 1))) / 2;
}

void lash_polynomial_interpolate(LashPolynomial *p, const double *values, int n)
{
  double nodes[LASH_MAX_TERMS];

  for (int i = 0; i < n; i++) {
    nodes[i] = lash_polynomial_node(i, n);
    p->c[i] = values[i];
  }
  p->n = n;

  /* Divided differences, then Newton's form multiplied out: the algorithm of Björck and Pereyra. */
  for (int level = 1; level < n; level++) {
    for (int i = n - 1; i >= level; i--)
      p->c[i] = (p->c[i] - p->c[i - 1]) / (nodes[i] - nodes[i - level]);
  }
  for (int level = n - 2; level >= 0; level--) {
    for (int i = level; i < n - 1; i++)
      p->c[i] -= nodes[level] * p->c[i + 1];
  }
}
