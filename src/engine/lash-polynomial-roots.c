/* Roots are isolated in the Bernstein basis: on an interval, a polynomial changes sign no more often than its
 * Bernstein coefficients do, and by an even number less. So no change of sign among them proves that there is no
 * root, one proves that there is exactly one, and otherwise the interval is halved. */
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
/* Newton's method doubles its digits, so a last change of the first share leaves only rounding. The value at a turning
 * point is off by the square of its place's error, so there the second will do. */
#define ROOT_CHANGE 1e-9
#define TURN_CHANGE 1e-6
/* Roots that are so many last changes apart are not the same one. */
#define DISTINCT 100
/* Every so many steps bisect, in case it circles, and it gives up after the last. */
#define BISECT_EVERY 8
#define MOST_STEPS 200
/* Last terms below this share of the swing are less than its rounding. */
#define NEGLIGIBLE 1e-18
/* So many terms are one block of the transform, and have most of a swing. A sum of terms is good to this share. */
#define FIRST_TERMS 12
#define SUM_ROUNDING 1e-14
/* Beyond this share of its distance from 0 at its ends, the rest of a polynomial mostly spoils a bound. */
#define REST_SHARE 0.25
/* A peak is placed without the last terms. Terms of the size e, where the first ones make a change s, leave its value
 * off by about e²/s. It may be so by this share of the polynomial. */
#define PEAK_ROUNDING 1e-15

typedef struct {
  double ones[LASH_MAX_TERMS], halves[LASH_MAX_TERMS];      /* 1 and 1/2ᵏ. */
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

typedef struct {
  const LashPolynomial *p;
  int n;
  double *roots;
  int found, most;
  double last_change;
} Search;

/* Newton's method on n coefficients, kept inside a bracket that holds one root. */
static double refine(const double *c, int n, double from, double to, double guess, bool rising, double last_change)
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
    if (fabs(next - tau) <= last_change * tau && next >= from && next <= to)
      return next;
    if (!(next > from && next < to) || i % BISECT_EVERY == BISECT_EVERY - 1)
      next = (from + to) / 2;
    if (to - from <= 2 * DBL_EPSILON * to)
      break;
    tau = next;
  }
  return tau;
}

static void add_root(Search *search, double from, double to, double guess, bool rising)
{
  search->roots[search->found++] = refine(search->p->c, search->n, from, to, guess, rising, search->last_change);
}

/* Where the polygon of Bernstein coefficients next changes sign after the k-th, from 0 to 1. k moves on to there. */
static inline double find_next_crossing(const double *bernstein, int n, int *k)
{
  bool is_negative = bernstein[(*k)++] < 0;

  while (*k < n - 1 && (bernstein[*k] < 0) == is_negative)
    ++*k;
  return (*k - bernstein[*k] / (bernstein[*k] - bernstein[*k - 1])) / (n - 1);
}

static double find_crossing(const double *bernstein, int n)
{
  return find_next_crossing(bernstein, n, &(int){0});
}

/* If Newton's method finds a root of its own from each of the polygon's crossings, there can be no other. Returns
 * whether it has. */
static bool isolate_by_crossings(Search *search, const double *bernstein, int changes, double from, double to)
{
  double *roots = search->roots + search->found;

  for (int first = 0, k = 0; first < changes; first += 4) {
    int n = MIN(changes - first, 4);
    double quad[4];

    for (int i = 0; i < 4; i++)
      quad[i] = i < n ? from + (to - from) * find_next_crossing(bernstein, search->n, &k) : quad[0];
    if (!lash_kernels()->converge_quad(search->p->c, search->n, from, to, search->last_change, quad))
      return false;
    for (int i = 0; i < n; i++)
      roots[first + i] = quad[i];
  }
  for (int i = 1; i < changes; i++) {
    if (roots[i] - roots[i - 1] < DISTINCT * search->last_change)
      return false;
  }
  search->found += changes;
  return true;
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
  turn = refine(slopes, n - 1, bracket[0], bracket[1], turn, !is_negative, TURN_CHANGE);
  if ((lash_kernels()->evaluate(c, n, turn, &slope) < 0) == is_negative)
    return true;
  add_root(search, from, turn, (from + turn) / 2, is_negative);
  if (search->found < search->most)
    add_root(search, turn, to, (turn + to) / 2, !is_negative);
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

  if (changes == 1 || (depth == MAX_DEPTH && changes % 2 == 1))
    add_root(search, from, to, from + (to - from) * find_crossing(bernstein, n), bernstein[0] < 0);
  if (changes <= 1 || depth == MAX_DEPTH ||
      (search->found + changes <= search->most && isolate_by_crossings(search, bernstein, changes, from, to)) ||
      (changes == 2 && isolate_by_turn(search, bernstein, from, to)))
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

/* Its last terms are left out while their sizes add up to less than `rest`. */
static int search_roots(Search *search, LashSwing swing, double rest)
{
  const double *c = search->p->c;
  double bernstein[LASH_MAX_TERMS];

  if (!(fabs(c[0]) <= swing.size) || swing.size == 0 || !isfinite(swing.size) || search->most < 1)
    return 0;
  while (search->n > 2 && (rest -= fabs(c[search->n - 1])) > 0)
    search->n--;
  to_bernstein(c, search->n, bernstein);
  isolate(search, bernstein, 0, 1, 0);
  return search->found;
}

static bool may_have_root(const LashPolynomial *p, LashSwing swing)
{
  return fabs(p->c[0]) <= swing.size && !lash_polynomial_stays_clear(p, swing);
}

int lash_polynomial_roots(const LashPolynomial *p, double *roots, int most)
{
  LashSwing swing = lash_polynomial_swing(p);

  return may_have_root(p, swing) ? lash_polynomial_isolate_roots(p, swing, roots, most) : 0;
}

int lash_polynomial_isolate_roots(const LashPolynomial *p, LashSwing swing, double *roots, int most)
{
  return search_roots(&(Search){p, p->n, roots, 0, most, ROOT_CHANGE}, swing, NEGLIGIBLE * swing.size);
}

static int find_turns(const LashPolynomial *p, bool is_rough, double places[LASH_MAX_TERMS])
{
  LashPolynomial slope;
  LashSwing swing;
  double change;

  if (p->n < 3)
    return 0;
  slope.n = p->n - 1;
  lash_kernels()->differentiate(p->c, p->n, slope.c);
  swing = lash_polynomial_swing(&slope);
  if (!may_have_root(&slope, swing))
    return 0;
  if (!is_rough)
    return lash_polynomial_isolate_roots(&slope, swing, places, LASH_MAX_TERMS);
  change = fabs(p->c[1]) + fabs(p->c[2]);
  return search_roots(&(Search){&slope, slope.n, places, 0, LASH_MAX_TERMS, TURN_CHANGE}, swing,
                      sqrt(PEAK_ROUNDING * (fabs(p->c[0]) + change) * change));
}

int lash_polynomial_turning_points(const LashPolynomial *p, double places[LASH_MAX_TERMS])
{
  return find_turns(p, false, places);
}

int lash_polynomial_peaks(const LashPolynomial *p, double places[LASH_MAX_TERMS], double values[LASH_MAX_TERMS])
{
  int n = find_turns(p, true, places);

  lash_polynomial_values(p, places, n, values);
  return n;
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
