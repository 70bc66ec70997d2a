#include "engine/lash-polynomial.h"

#include "engine/numeric/lash-kernels.h"

#include <float.h>
#include <glib.h>
#include <math.h>
#include <pthread.h>
#include <stdalign.h>
#include <stdatomic.h>

/* Halving the interval more often than this would go below the resolution of a double. */
#define MAX_DEPTH 56
/* Newton's method doubles its digits, so a last change of this share leaves only rounding. Every so many steps
 * bisect, in case it circles, and it gives up after the last. */
#define LAST_CHANGE 1e-9
#define BISECT_EVERY 8
#define MOST_STEPS 200
/* A last term below this share of the swing is less than its rounding. */
#define NEGLIGIBLE 1e-18
/* So many terms are one block of the transform, and have most of a swing. A sum of terms is good to this share. */
#define FIRST_TERMS 12
#define SUM_ROUNDING 1e-14
/* Beyond this share of its distance from 0 at its ends, the rest of a polynomial mostly spoils a bound. */
#define REST_SHARE 0.25

typedef struct {
  double ones[LASH_MAX_TERMS], halves[LASH_MAX_TERMS];      /* 1 and 1/2ᵏ. */
  double inverses[LASH_MAX_TERMS];                          /* 1/(k + 1). */
  double binomials[LASH_MAX_TERMS][LASH_MAX_TERMS];         /* C(n, k), in row k. */
  double inverse_binomials[LASH_MAX_TERMS][LASH_MAX_TERMS]; /* 1/C(n, k), in row n. */
} Tables;

static alignas(4 * sizeof(double)) Tables tables;
static atomic_bool has_tables;

static void fill_tables(void)
{
  for (int n = 0; n < LASH_MAX_TERMS; n++) {
    tables.ones[n] = 1;
    tables.halves[n] = ldexp(1, -n);
    tables.inverses[n] = 1.0 / (n + 1);
    for (int k = 0; k <= n; k++) {
      tables.binomials[k][n] = k == 0 ? 1 : tables.binomials[k - 1][n - 1] + tables.binomials[k][n - 1];
      tables.inverse_binomials[n][k] = 1 / tables.binomials[k][n];
    }
  }
  has_tables = true;
}

/* The thread sanitizer doesn't understand g_once_init_leave(). */
static const Tables *get_tables(void)
{
  static pthread_once_t once = PTHREAD_ONCE_INIT;

  if (!has_tables)
    pthread_once(&once, fill_tables);
  return &tables;
}

double lash_polynomial_value(const LashPolynomial *p, double tau)
{
  double slope;

  return lash_polynomial_value_and_slope(p, tau, &slope);
}

double lash_polynomial_value_and_slope(const LashPolynomial *p, double tau, double *slope)
{
  return lash_kernels()->evaluate(p->c, p->n, tau, slope);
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
  lash_kernels()->multiply(p->c, get_tables()->inverses, p->n, means);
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
    p->c[k] = weight * p->c[k - 1] / k;
  p->c[0] = constant;
}

void lash_polynomial_differentiate(LashPolynomial *p, double weight)
{
  p->c[0] = 0;
  for (int k = 1; k < p->n; k++)
    p->c[k - 1] = weight * k * p->c[k];
  p->n = MAX(p->n - 1, 1);
}

/* Roots are isolated in the Bernstein basis: on an interval, a polynomial changes sign no more often than its
 * Bernstein coefficients do, and by an even number less. So no change of sign among them proves that there is no
 * root, one proves that there is exactly one, and otherwise the interval is halved. */
typedef struct {
  const LashPolynomial *p;
  int n;
  double *roots;
  int found, most;
} Search;

/* Newton's method on n coefficients, kept inside a bracket that holds one root. */
static double refine(const double *c, int n, double from, double to, double guess, bool rising)
{
  double tau = guess;

  for (int i = 0; i < MOST_STEPS; i++) {
    double slope, value = lash_kernels()->evaluate(c, n, tau, &slope);
    double next = tau - value / slope;

    if (value == 0)
      break;
    if ((value < 0) == rising)
      from = tau;
    else
      to = tau;
    if (fabs(next - tau) <= LAST_CHANGE * tau && next >= from && next <= to)
      return next;
    if (!(next > from && next < to) || i % BISECT_EVERY == BISECT_EVERY - 1)
      next = (from + to) / 2;
    if (to - from <= 2 * DBL_EPSILON * to)
      break;
    tau = next;
  }
  return tau;
}

/* Where the polygon of Bernstein coefficients first changes sign, from 0 to 1. */
static double find_crossing(const double *bernstein, int n)
{
  int k = 1;

  while (k < n - 1 && (bernstein[k] < 0) == (bernstein[0] < 0))
    k++;
  return (k - bernstein[k] / (bernstein[k] - bernstein[k - 1])) / (n - 1);
}

/* Of coefficients that change sign twice: where the polygon is furthest on the other side, from 0 to 1. */
static double find_hump(const double *bernstein, int n)
{
  int furthest = 0;

  for (int k = 1; k < n; k++)
    furthest = (bernstein[k] > bernstein[furthest]) == (bernstein[0] < 0) ? k : furthest;
  return (double)furthest / (n - 1);
}

/* Where the polynomial comes near to 0 and turns back, halving would take long to show whether it crosses. But if the
 * differences of its coefficients change sign once, it has one turning point, and its value there tells. So it is if
 * they change sign twice, and a place is found between its two turning points. Returns whether that is so. Both ends of
 * the interval have the same sign. */
static bool isolate_by_turn(Search *search, const double *bernstein, double from, double to)
{
  double rises[LASH_MAX_TERMS], slopes[LASH_MAX_TERMS], bracket[2] = {from, to}, turn, slope;
  const double *c = search->p->c;
  int n = search->n, n_turns;
  bool is_negative = bernstein[0] < 0;

  lash_kernels()->subtract_neighbours(bernstein, n, rises);
  n_turns = n < 3 ? 0 : lash_kernels()->count_sign_changes(rises, n - 1);
  if (n_turns != 1 && n_turns != 2)
    return false;
  lash_kernels()->differentiate(c, n, slopes);
  turn = from + (to - from) * find_crossing(rises, n - 1);
  if (n_turns == 2) {
    double middle = from + (to - from) * find_hump(rises, n - 1);
    bool is_first = (rises[0] < 0) != is_negative;

    if ((lash_kernels()->evaluate(slopes, n - 1, middle, &slope) < 0) == (rises[0] < 0))
      return false;
    bracket[is_first] = middle;
    turn = is_first ? MIN(turn, middle) : (middle + to) / 2;
  }
  turn = refine(slopes, n - 1, bracket[0], bracket[1], turn, !is_negative);
  if ((lash_kernels()->evaluate(c, n, turn, &slope) < 0) == is_negative)
    return true;
  search->roots[search->found++] = refine(c, n, from, turn, (from + turn) / 2, is_negative);
  if (search->found < search->most)
    search->roots[search->found++] = refine(c, n, turn, to, (turn + to) / 2, !is_negative);
  return true;
}

/* The coefficients on the half of their interval that begins with the first: Σ C(k, j)·bⱼ/2ᵏ. */
static void take_half(const double *bernstein, int n, double *half)
{
  const Tables *known = get_tables();

  lash_kernels()->transform(known->binomials, bernstein, known->ones, n, half);
  lash_kernels()->multiply(half, known->halves, n, half);
}

static void reverse(double *numbers, int n)
{
  for (int low = 0, high = n - 1; low < high; low++, high--) {
    double number = numbers[low];

    numbers[low] = numbers[high];
    numbers[high] = number;
  }
}

/* It spoils the coefficients. */
static void isolate(Search *search, double *bernstein, double from, double to, int depth)
{
  int n = search->n, changes = lash_kernels()->count_sign_changes(bernstein, n);
  double half[LASH_MAX_TERMS], middle;

  if (changes == 1 || (depth == MAX_DEPTH && changes % 2 == 1)) {
    double guess = from + (to - from) * find_crossing(bernstein, n);

    search->roots[search->found++] = refine(search->p->c, n, from, to, guess, bernstein[0] < 0);
  }
  if (changes <= 1 || depth == MAX_DEPTH || (changes == 2 && isolate_by_turn(search, bernstein, from, to)))
    return;
  take_half(bernstein, n, half);
  middle = half[n - 1];
  isolate(search, half, from, (from + to) / 2, depth + 1);
  if (search->found == search->most)
    return;
  reverse(bernstein, n);
  take_half(bernstein, n, half);
  reverse(half, n);
  /* The halves must agree on the sign where they meet. */
  half[0] = middle;
  isolate(search, half, (from + to) / 2, to, depth + 1);
}

static void to_bernstein(const double *c, int n, double *bernstein)
{
  const Tables *known = get_tables();

  lash_kernels()->transform(known->binomials, c, known->inverse_binomials[n - 1], n, bernstein);
}

/* The first terms are quick to transform, and the rest move it by no more than the sum of their sizes. Those are the
 * fewest blocks whose rest leaves a chance. */
bool lash_polynomial_stays_clear(const LashPolynomial *p, LashSwing swing)
{
  double bernstein[LASH_MAX_TERMS], sign = copysign(1, p->c[0]), least = INFINITY, rest;
  double last = sign * (p->c[0] + swing.size - 2 * swing.fall), room = MIN(last, fabs(p->c[0]));
  int n = 0;

  do {
    n += FIRST_TERMS;
    if (room <= 0 || n + FIRST_TERMS > p->n)
      return false;
    rest = (1 + SUM_ROUNDING) * swing.size - lash_kernels()->swing(p->c, n).size;
  } while (rest > REST_SHARE * room);
  to_bernstein(p->c, n, bernstein);
  for (int k = 0; k < n; k++)
    least = MIN(least, sign * bernstein[k]);
  return least > rest;
}

bool lash_polynomial_is_bounded(const LashPolynomial *p, double min, double max)
{
  LashSwing swing = lash_polynomial_swing(p);

  return p->c[0] - swing.fall >= min && p->c[0] + (swing.size - swing.fall) <= max;
}

/* It lies between the least and the greatest of its Bernstein coefficients. */
bool lash_polynomial_is_enclosed(const LashPolynomial *p, double min, double max)
{
  double bernstein[LASH_MAX_TERMS];

  if (lash_polynomial_is_bounded(p, min, max))
    return true;
  to_bernstein(p->c, p->n, bernstein);
  for (int k = 0; k < p->n; k++) {
    if (!(bernstein[k] >= min && bernstein[k] <= max))
      return false;
  }
  return true;
}

int lash_polynomial_roots(const LashPolynomial *p, double *roots, int most)
{
  LashSwing swing = lash_polynomial_swing(p);

  if (!(fabs(p->c[0]) <= swing.size) || lash_polynomial_stays_clear(p, swing))
    return 0;
  return lash_polynomial_isolate_roots(p, swing, roots, most);
}

int lash_polynomial_isolate_roots(const LashPolynomial *p, LashSwing swing, double *roots, int most)
{
  Search search = {p, p->n, roots, 0, most};
  double bernstein[LASH_MAX_TERMS];

  if (!(fabs(p->c[0]) <= swing.size) || swing.size == 0 || !isfinite(swing.size) || most < 1)
    return 0;
  while (search.n > 2 && fabs(p->c[search.n - 1]) < NEGLIGIBLE * swing.size)
    search.n--;
  to_bernstein(p->c, search.n, bernstein);
  isolate(&search, bernstein, 0, 1, 0);
  return search.found;
}

int lash_polynomial_turning_points(const LashPolynomial *p, double places[LASH_MAX_TERMS])
{
  LashPolynomial slope;

  if (p->n < 3)
    return 0;
  slope.n = p->n - 1;
  lash_kernels()->differentiate(p->c, p->n, slope.c);
  return lash_polynomial_roots(&slope, places, LASH_MAX_TERMS);
}

static void include(LashExtrema *extrema, const LashPolynomial *p, double tau)
{
  double value = lash_polynomial_value(p, tau);

  if (value < extrema->min) {
    extrema->min = value;
    extrema->min_at = tau;
  }
  if (value > extrema->max) {
    extrema->max = value;
    extrema->max_at = tau;
  }
}

LashExtrema lash_polynomial_extrema(const LashPolynomial *p, double from, double to)
{
  LashExtrema extrema = {INFINITY, -INFINITY, from, from};
  double places[LASH_MAX_TERMS];
  int n = lash_polynomial_turning_points(p, places);

  include(&extrema, p, from);
  for (int i = 0; i < n; i++) {
    if (places[i] > from && places[i] < to)
      include(&extrema, p, places[i]);
  }
  include(&extrema, p, to);
  return extrema;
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
