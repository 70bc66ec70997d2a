/* The loops in which a run spends its time. They are compiled for two lanes, which every processor has, and for the
 * four of AVX2, and both give the same bits. They work on whole quads, so every array needs room up to the next
 * multiple of four, but what stands there has no effect. */
#pragma once

#include "engine/lash-polynomial.h"
#include "engine/numeric/lash-quadrature.h"
#include "engine/numeric/lash-rows.h"

/* Columns of numbers, with a row for each power of τ. */
typedef struct {
  double *first;
  gsize stride;
} LashTerms;

/* (force + gain·rate)·rate, where the rate is *first plus a sum of rows of samples. */
typedef struct {
  const LashEntry *entries;
  int n_entries;
  const double *first;
  double force, gain;
} LashPower;

/* own·p + integral·(the integral of p from 0), with each term times its power. */
typedef struct {
  double own, integral;
  const double *powers;
} LashBlend;

typedef struct {
  /* These two sum each of n columns over the rows from `from` up to `to`. The second weighs each row by its power, for
   * the sums, and by its inverse too, for the means. */
  void (*sum_sizes)(LashTerms terms, int from, int to, int n, double *sums);
  void (*sum_terms)(LashTerms terms, int from, int to, int n, const double *powers, double *sums, double *means);

  /* The last of n columns whose terms in that row and the one before exceed this share of its first two, or −1. */
  int (*find_unfaded)(LashTerms terms, const double *last, int n, double share);

  /* The largest of `least` and, over n columns, of |first term| + reach·|second|. */
  double (*find_top)(LashTerms terms, int n, double reach, double least);

  /* Sets the rows that have a LashFeedQuad. */
  void (*sum_feeds)(const GArray *feeds, const double *columns, double *rows);

  /* Multiplies just n numbers, and none after them. */
  void (*scale)(double *numbers, int n, double factor);

  /* For each of one or two columns of n terms: how far it has changed from τ = 0 at each of a rule's abscissae, as
   * shares of the reach; and zeros for those that the rule doesn't have. */
  void (*sample)(LashTerms terms, int n_columns, int n, const LashQuadrature *rule, double reach,
                 double (*changes)[LASH_MAX_ABSCISSAE]);
  /* values = first + a sum of rows of such samples. */
  void (*combine_samples)(const double (*rows)[LASH_MAX_ABSCISSAE], const LashEntry *entries, int n_entries,
                          double first, double *values);
  /* sums += those powers. */
  void (*add_powers)(const double (*rows)[LASH_MAX_ABSCISSAE], const LashPower *powers, int n, double *sums);

  /* The rest work on the n coefficients of a polynomial. This one adds a sum of columns, each row times its power. */
  void (*add_columns)(LashTerms terms, const LashEntry *entries, int n_entries, const double *powers, int n, double *c);
  /* Sets them to a blend of such a sum, but the first to 0. Returns their swing. */
  LashSwing (*blend)(LashTerms terms, const LashEntry *entries, int n_entries, const LashBlend *weights, int n,
                     double *c);
  void (*multiply)(const double *c, const double *factors, int n, double *products);
  void (*add_products)(const double *c, const double *factors, int n, double weight, double *sums);
  double (*evaluate)(const double *c, int n, double tau, double *slope);
  /* Replaces four places by the values there. */
  void (*evaluate_quad)(const double *c, int n, double *quad);
  /* Takes four places towards roots by Newton's method, until the last change of each is below that share of it. Fails
   * if that takes long, or if any leaves the interval. */
  bool (*converge_quad)(const double *c, int n, double from, double to, double last_change, double *quad);
  LashSwing (*swing)(const double *c, int n);
  int (*count_sign_changes)(const double *c, int n);
  /* sums[j] = Σ table[k][j]·factors[k]·c[k], where the table is 0 for k > j. */
  void (*transform)(const double (*table)[LASH_MAX_TERMS], const double *c, const double *factors, int n, double *sums);
  /* Each of these gives n − 1 numbers: c[k + 1] − c[k], and (k + 1)·c[k + 1]. */
  void (*subtract_neighbours)(const double *c, int n, double *differences);
  void (*differentiate)(const double *c, int n, double *slopes);
} LashKernels;

extern const LashKernels lash_kernels_2, lash_kernels_4;

/* Of name_2 and name_4, the one for this processor. */
#ifdef __x86_64__
#define LASH_FOR_PROCESSOR(name) (__builtin_cpu_supports("avx2") ? name##_4 : name##_2)
#else
#define LASH_FOR_PROCESSOR(name) name##_2
#endif

static inline const LashKernels *lash_kernels(void)
{
  return LASH_FOR_PROCESSOR(&lash_kernels);
}

static inline int lash_whole_quads(int n)
{
  return (n + 3) & ~3;
}

/* Zeros for n numbers, of which no quad lies across two lines of the cache. Free them with g_aligned_free(). */
static inline void *lash_quads_new(gsize n)
{
  return g_aligned_alloc0((n + 3) / 4, 4 * sizeof(double), 4 * sizeof(double));
}

static inline double *lash_terms_row(LashTerms terms, int power)
{
  return terms.first + power * terms.stride;
}
