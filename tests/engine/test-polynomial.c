#include "engine/lash-polynomial.h"

#include <glib.h>
#include <math.h>

static LashPolynomial with_roots(const double *roots, int n)
{
  LashPolynomial product = {1, {1}};

  for (int i = 0; i < n; i++) {
    LashPolynomial factor = {2, {-roots[i], 1}}, before = product;

    lash_polynomial_set(&product, 0);
    lash_polynomial_add_product(&product, 1, &before, &factor);
  }
  return product;
}

static void test_finds_roots_that_samples_would_miss(void)
{
  const double roots[] = {0.1, 0.43, 0.430001, 0.999, -0.2, 1.5};
  LashPolynomial p = with_roots(roots, G_N_ELEMENTS(roots));
  double found[8];

  g_assert_cmpint(lash_polynomial_roots(&p, found, 8), ==, 4);
  for (int i = 0; i < 4; i++)
    g_assert_cmpfloat_with_epsilon(found[i], roots[i], 1e-9);
  g_assert_cmpint(lash_polynomial_roots(&p, found, 1), ==, 1);
}

static void test_near_miss_has_no_root(void)
{
  LashPolynomial p = with_roots((double[]){0.3, 0.3}, 2);
  double found[2];

  p.c[0] += 1e-14;
  g_assert_cmpint(lash_polynomial_roots(&p, found, 2), ==, 0);
}

/* The series of sin(8τ), at the greatest length. */
static void test_extrema_and_integral(void)
{
  LashPolynomial p = {LASH_MAX_TERMS, {0, 8}};
  LashExtrema extrema;

  for (int k = 3; k < p.n; k += 2)
    p.c[k] = -p.c[k - 2] * 64 / (k * (k - 1));
  extrema = lash_polynomial_extrema(&p, 0, 0.9);
  g_assert_cmpfloat_with_epsilon(extrema.max, 1, 1e-13);
  g_assert_cmpfloat_with_epsilon(extrema.max_at, G_PI / 16, 1e-13);
  g_assert_cmpfloat_with_epsilon(extrema.min_at, 3 * G_PI / 16, 1e-13);
  g_assert_cmpfloat_with_epsilon(lash_polynomial_integral(&p, 1), (1 - cos(8)) / 8, 1e-13);
}

/* 1 − τ + τ² − … is (1 − (−τ)ⁿ)/(1 + τ). */
static void test_ignores_what_lies_past_its_end(void)
{
  for (int n = 1; n <= LASH_MAX_TERMS; n++) {
    LashPolynomial p = {n};
    double tau = 0.95, expected = (1 - pow(-tau, n)) / (1 + tau), slope, root;
    int n_negative = n / 2;

    for (int k = 0; k < LASH_MAX_TERMS; k++)
      p.c[k] = k < n ? pow(-1, k) : NAN;
    g_assert_cmpfloat_with_epsilon(lash_polynomial_value_and_slope(&p, tau, &slope), expected, 1e-13);
    g_assert_cmpfloat_with_epsilon(slope, (n * pow(-tau, n - 1) - expected) / (1 + tau), 1e-12);
    g_assert_cmpfloat(lash_polynomial_swing(&p).size, ==, n - 1);
    g_assert_cmpfloat(lash_polynomial_swing(&p).fall, ==, n_negative);
    p.c[0] -= (1 - pow(-0.25, n)) / 1.25;
    if (n > 1) {
      g_assert_cmpint(lash_polynomial_roots(&p, &root, 1), ==, 1);
      g_assert_cmpfloat_with_epsilon(root, 0.25, 1e-14);
    }
  }
}

static void test_interpolates(void)
{
  LashPolynomial p;
  double values[13];

  for (int i = 0; i < 13; i++)
    values[i] = exp(lash_polynomial_node(i, 13));
  lash_polynomial_interpolate(&p, values, 13);
  g_assert_cmpfloat_with_epsilon(lash_polynomial_value(&p, 0.37), exp(0.37), 1e-14);
}

/* 0.1 − 4·(τ¹⁵ − τ³⁰) dips below 0 by its late terms alone, where τ¹⁵ = (1 ± √0.9)/2. */
static void test_dip_of_late_terms(void)
{
  LashPolynomial p = {31, {[0] = 0.1, [15] = -4, [30] = 4}};
  double roots[2];

  g_assert_cmpint(lash_polynomial_roots(&p, roots, 2), ==, 2);
  for (int i = 0; i < 2; i++)
    g_assert_cmpfloat_with_epsilon(roots[i], pow((1 + (2 * i - 1) * sqrt(0.9)) / 2, 1.0 / 15), 1e-13);
}

/* (τ − 0.375)² ∓ 2⁻⁴⁰ has its roots 2⁻²⁰ either side, or none. */
static void test_near_touch(void)
{
  LashPolynomial p = {3, {0.140625 - 0x1p-40, -0.75, 1}};
  double roots[2];

  g_assert_cmpint(lash_polynomial_roots(&p, roots, 2), ==, 2);
  for (int i = 0; i < 2; i++)
    g_assert_cmpfloat_with_epsilon(roots[i], 0.375 + (2 * i - 1) * 0x1p-20, 1e-10);
  p.c[0] += 0x1p-39;
  g_assert_cmpint(lash_polynomial_roots(&p, roots, 2), ==, 0);
}

/* 1 + lift − cos(5·(τ − place)) has a top as well as a trough in the step, and two roots if it is lowered at all. */
static void test_trough_beside_a_top(void)
{
  for (int i = 0; i < 40; i++) {
    double place = 0.05 + 0.9 * (i - i % 2) / 38, lift = i % 2 == 0 ? 1e-9 : -1e-9, roots[2], factor = 1;
    LashPolynomial wave = {36};

    for (int k = 0; k < wave.n; factor *= 5.0 / ++k)
      wave.c[k] = (k == 0) * (1 + lift) - factor * cos(k * G_PI / 2 - 5 * place);
    g_assert_cmpint(lash_polynomial_roots(&wave, roots, 2), ==, lift > 0 ? 0 : 2);
    for (int k = 0; k < 2 && lift < 0; k++)
      g_assert_cmpfloat_with_epsilon(roots[k], place + (2 * k - 1) * sqrt(2e-9) / 5, 1e-9);
  }
}

/* Up to seven, of which some pairs are close, beside a pair that just misses being real. */
static void test_many_roots(void)
{
  for (int round = 0; round < 2000; round++) {
    int n = 2 + round % 6;
    double expected[7], roots[LASH_MAX_TERMS], miss = g_test_rand_double();

    for (int i = 0; i < n; i++)
      expected[i] = i == 1 && round % 5 == 0 ? expected[0] + 0.01 : (i + g_test_rand_double_range(0.2, 0.8)) / n;

    LashPolynomial real = with_roots(expected, n), p = {1};

    lash_polynomial_add_product(&p, 1, &real,
                                &(LashPolynomial){round % 7 == 0 ? 3 : 1, {miss * miss + 1e-3, -2 * miss, 1}});
    g_assert_cmpint(lash_polynomial_roots(&p, roots, LASH_MAX_TERMS), ==, n);
    for (int i = 0; i < n; i++)
      g_assert_cmpfloat_with_epsilon(roots[i], expected[i], 1e-8);
  }
}

/* cos(angle·τ − phase) is ±1 at each multiple of π. Its terms are up to e^angle times as large, and so is its rounding.
 */
static void test_peaks_of_a_wave(void)
{
  for (int round = 0; round < 500; round++) {
    double angle = 2 + round % 8, phase = g_test_rand_double_range(0.01, 3), factor = 1;
    double places[LASH_MAX_TERMS], values[LASH_MAX_TERMS];
    LashPolynomial wave = {60};

    for (int k = 0; k < wave.n; factor *= angle / ++k)
      wave.c[k] = factor * (k % 2 == 0 ? cos(phase) : sin(phase)) * (k % 4 < 2 ? 1 : -1);

    int n = lash_polynomial_peaks(&wave, places, values);

    if (fabs(remainder(angle - phase, G_PI)) > 1e-3)
      g_assert_cmpint(n, ==, (int)floor((angle - phase) / G_PI) + 1);
    for (int i = 0; i < n; i++) {
      g_assert_cmpfloat_with_epsilon(places[i], (phase + i * G_PI) / angle, 1e-6);
      g_assert_cmpfloat_with_epsilon(values[i], i % 2 == 0 ? 1 : -1, 1e-15 * exp(angle));
    }
  }
}

/* 4·τ·(1 − τ) rises from 0 to 1 and back. Its terms allow anything from −4 to 4, and its Bernstein polygon up to 2. */
static void test_bounds(void)
{
  LashPolynomial arch = {3, {0, 4, -4}};

  g_assert_true(lash_polynomial_is_bounded(&arch, -4, 4));
  g_assert_true(lash_polynomial_is_enclosed(&arch, 0, 2));
  g_assert_false(lash_polynomial_is_bounded(&arch, -4, 0.99));
  g_assert_false(lash_polynomial_is_enclosed(&arch, -4, 0.99));
  g_assert_false(lash_polynomial_is_enclosed(&arch, 0.01, 4));
  g_assert_cmpfloat_with_epsilon(lash_polynomial_integral(&arch, 0.5), 1.0 / 3, 1e-15);
}

int main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/polynomial/close-roots", test_finds_roots_that_samples_would_miss);
  g_test_add_func("/polynomial/near-miss", test_near_miss_has_no_root);
  g_test_add_func("/polynomial/extrema", test_extrema_and_integral);
  g_test_add_func("/polynomial/any-length", test_ignores_what_lies_past_its_end);
  g_test_add_func("/polynomial/interpolates", test_interpolates);
  g_test_add_func("/polynomial/dip-of-late-terms", test_dip_of_late_terms);
  g_test_add_func("/polynomial/near-touch", test_near_touch);
  g_test_add_func("/polynomial/many-roots", test_many_roots);
  g_test_add_func("/polynomial/peaks-of-a-wave", test_peaks_of_a_wave);
  g_test_add_func("/polynomial/bounds", test_bounds);
  g_test_add_func("/polynomial/trough-beside-a-top", test_trough_beside_a_top);
  return g_test_run();
}
