/* Polynomials on 0 ≤ τ ≤ 1. Their roots and extrema are isolated with bounds, never by looking at samples. */
#pragma once

#include <stdbool.h>

#define LASH_MAX_TERMS 72

typedef struct {
  int n;                    /* The number of terms, at least 1. */
  double c[LASH_MAX_TERMS]; /* c[k] multiplies τ^k. */
} LashPolynomial;

typedef struct {
  double min, max;
  double min_at, max_at;
} LashExtrema;

/* Bounds on how far a polynomial moves from its first value: either way, and downwards. */
typedef struct {
  double size, fall;
} LashSwing;

/* 1/(k + 1), by which the k-th term is integrated. */
extern const double lash_inverses[LASH_MAX_TERMS];

static inline void lash_polynomial_set(LashPolynomial *p, double constant)
{
  p->n = 1;
  p->c[0] = constant;
}

double lash_polynomial_value(const LashPolynomial *p, double tau);
double lash_polynomial_value_and_slope(const LashPolynomial *p, double tau, double *slope);
/* At n places, of which four cost little more than one. */
void lash_polynomial_values(const LashPolynomial *p, const double *taus, int n, double *values);
LashSwing lash_polynomial_swing(const LashPolynomial *p);
/* ∫p dτ and ∫p·q dτ, from 0 to tau. */
double lash_polynomial_integral(const LashPolynomial *p, double tau);
double lash_polynomial_product_integral(const LashPolynomial *p, const LashPolynomial *q, double tau);
/* sum += weight·p, and sum += weight·p·q. Terms past LASH_MAX_TERMS are dropped. */
void lash_polynomial_add(LashPolynomial *sum, double weight, const LashPolynomial *p);
void lash_polynomial_add_product(LashPolynomial *sum, double weight, const LashPolynomial *p, const LashPolynomial *q);
/* Makes p constant + weight·∫p dτ, or weight·dp/dτ. */
void lash_polynomial_integrate(LashPolynomial *p, double constant, double weight);
void lash_polynomial_differentiate(LashPolynomial *p, double weight);

/* Whether p surely stays between min and max. The first is quicker, and the second fails less often where it does. */
bool lash_polynomial_is_bounded(const LashPolynomial *p, double min, double max);
bool lash_polynomial_is_enclosed(const LashPolynomial *p, double min, double max);

/* The places at which p changes sign, rising, up to `most` of them. Returns their number. */
int lash_polynomial_roots(const LashPolynomial *p, double *roots, int most);
/* The two halves of that, for its swing: a quick test that may show that there is none, and the search. */
bool lash_polynomial_stays_clear(const LashPolynomial *p, LashSwing swing);
int lash_polynomial_isolate_roots(const LashPolynomial *p, LashSwing swing, double *roots, int most);
/* The places at which p has a maximum or a minimum, rising: p is monotonic between them. */
int lash_polynomial_turning_points(const LashPolynomial *p, double places[LASH_MAX_TERMS]);
/* The same with its values there. It is quicker, since the places have only the digits that those values need. */
int lash_polynomial_peaks(const LashPolynomial *p, double places[LASH_MAX_TERMS], double values[LASH_MAX_TERMS]);
LashExtrema lash_polynomial_extrema(const LashPolynomial *p, double from, double to);

/* The places at which lash_polynomial_interpolate() wants its n values; they include 0 and 1. */
double lash_polynomial_node(int index, int n);
void lash_polynomial_interpolate(LashPolynomial *p, const double *values, int n);
