/* A result must not depend on the processor, so the kernels of both widths get the same random numbers. */
#include "engine/lash-run-private.h"
#include "engine/numeric/lash-stencil-kernels.h"
#include "engine/step/series/lash-banded.h"
#include "lash-trial.h"

#define COLUMNS 16

/* All that the kernels make of one table and one polynomial. */
typedef struct {
  double sizes[COLUMNS], sums[COLUMNS], means[COLUMNS];
  double combined[LASH_MAX_TERMS], multiplied[LASH_MAX_TERMS], transformed[LASH_MAX_TERMS];
  double differences[LASH_MAX_TERMS], slopes[LASH_MAX_TERMS];
  double samples[2][LASH_MAX_ABSCISSAE], powers[LASH_MAX_ABSCISSAE], combined_samples[LASH_MAX_ABSCISSAE];
  double values[4], roots[4];
  double top, value, slope, swing, fall, changes, unfaded;
} Results;

static void fill(double *numbers, gsize n)
{
  for (gsize i = 0; i < n; i++)
    numbers[i] = g_test_rand_double_range(-1, 1);
}

static void assert_same(const double *numbers, const double *others, int n)
{
  g_assert_cmpmem(numbers, n * sizeof(double), others, n * sizeof(double));
}

static bool has_one_width(void)
{
  if (lash_kernels() == &lash_kernels_2)
    g_test_skip("This processor has two lanes only");
  return lash_kernels() == &lash_kernels_2;
}

static void compute(const LashKernels *kernels, double (*table)[LASH_MAX_TERMS], int n, Results *results)
{
  const LashEntry entries[] = {{3, 0.7}, {n % 8 < 4 ? 11 : 4, -1.3}, {4, 2.9}};
  const LashTerms terms = {table[0], LASH_MAX_TERMS};
  const double *c = table[0], *powers = table[1];

  kernels->sum_sizes(terms, 1, n, 1 + n % COLUMNS, results->sizes);
  kernels->sum_terms(terms, 1, n, 1 + n % COLUMNS, powers, results->sums, results->means);
  memcpy(results->combined, c, sizeof results->combined);
  kernels->add_columns(terms, entries, n % 4, powers, n, results->combined);
  kernels->sample(terms, 1 + n % 2, n, lash_quadrature_for(n), 0.9, results->samples);
  memcpy(results->powers, c, sizeof results->powers);
  kernels->add_powers((const double(*)[LASH_MAX_ABSCISSAE])table,
                      (LashPower[]){{entries, n % 4, c, -0.2, 0.3}, {entries + 1, 2, powers, 0.6, -0.9}}, n % 3,
                      results->powers);
  kernels->add_products(c, powers, LASH_MAX_ABSCISSAE, 0.3, results->powers);
  kernels->combine_samples((const double(*)[LASH_MAX_ABSCISSAE])table, entries, n % 4, 0.7, results->combined_samples);
  kernels->multiply(c, powers, n, results->multiplied);
  kernels->transform((const double(*)[LASH_MAX_TERMS])table, c, powers, n, results->transformed);
  kernels->subtract_neighbours(c, n, results->differences);
  kernels->differentiate(c, n, results->slopes);
  memcpy(results->values, powers, sizeof results->values);
  kernels->evaluate_quad(c, n, results->values);
  memcpy(results->roots, powers, sizeof results->roots);
  if (!kernels->converge_quad(c, n, -INFINITY, INFINITY, 0.1, results->roots))
    memset(results->roots, 0, sizeof results->roots);
  results->value = kernels->evaluate(c, n, 0.83, &results->slope);
  results->swing = kernels->swing(c, n).size;
  results->fall = kernels->swing(c, n).fall;
  results->unfaded = kernels->find_unfaded(terms, table[5], n, 3);
  results->top = kernels->find_top(terms, n, 0.7, 0.5);
  results->changes = kernels->count_sign_changes(c, n);
}

static void test_sums_agree(void)
{
  double table[LASH_MAX_TERMS][LASH_MAX_TERMS];

  if (has_one_width())
    return;
  for (int n = 1; n <= LASH_MAX_TERMS; n++) {
    Results narrow, wide;

    for (int k = 0; k < LASH_MAX_TERMS; k++)
      fill(table[k], LASH_MAX_TERMS);
    compute(&lash_kernels_2, table, n, &narrow);
    compute(lash_kernels(), table, n, &wide);
    assert_same(narrow.sizes, wide.sizes, 1 + n % COLUMNS);
    assert_same(narrow.sums, wide.sums, 1 + n % COLUMNS);
    assert_same(narrow.means, wide.means, 1 + n % COLUMNS);
    assert_same(narrow.combined, wide.combined, n);
    for (int column = 0; column <= n % 2; column++)
      assert_same(narrow.samples[column], wide.samples[column], LASH_MAX_ABSCISSAE);
    assert_same(narrow.powers, wide.powers, LASH_MAX_ABSCISSAE);
    assert_same(narrow.combined_samples, wide.combined_samples, LASH_MAX_ABSCISSAE);
    assert_same(narrow.multiplied, wide.multiplied, n);
    assert_same(narrow.transformed, wide.transformed, n);
    assert_same(narrow.differences, wide.differences, n - 1);
    assert_same(narrow.slopes, wide.slopes, n - 1);
    assert_same(narrow.values, wide.values, 4);
    assert_same(narrow.roots, wide.roots, 4);
    g_assert_true(narrow.value == wide.value && narrow.slope == wide.slope && narrow.unfaded == wide.unfaded);
    double top = 0.5;

    for (int i = 0; i < n; i++)
      top = fmax(top, fabs(table[0][i]) + 0.7 * fabs(table[1][i]));
    g_assert_true(narrow.top == top && wide.top == top);
    g_assert_true(narrow.swing == wide.swing && narrow.fall == wide.fall && narrow.changes == wide.changes);
  }
}

/* Each number of columns, of which the first two may stand side by side either way round. */
static void test_blends(void)
{
  double table[LASH_MAX_TERMS][COLUMNS], powers[LASH_MAX_TERMS];

  for (int n = 1; n <= LASH_MAX_TERMS; n++) {
    const LashEntry entries[] = {{3, 0.7}, {2 + n % 7, -1.3}, {11, 2.9}, {0, 0.4}};
    const LashBlend weights = {0.3, -1.7, powers};
    double narrow[LASH_MAX_TERMS], wide[LASH_MAX_TERMS], before = 0;
    LashSwing swings[2], expected = {0};

    for (int k = 0; k < LASH_MAX_TERMS; k++)
      fill(table[k], COLUMNS);
    fill(powers, LASH_MAX_TERMS);
    swings[0] = lash_kernels_2.blend((LashTerms){table[0], COLUMNS}, entries, n % 5, &weights, n, narrow);
    swings[1] = lash_kernels()->blend((LashTerms){table[0], COLUMNS}, entries, n % 5, &weights, n, wide);
    assert_same(narrow, wide, n);
    g_assert_true(swings[0].size == swings[1].size && swings[0].fall == swings[1].fall);
    for (int k = 0; k < n; k++) {
      double sum = 0, term;

      for (int i = 0; i < n % 5; i++)
        sum += entries[i].weight * table[k][entries[i].column];
      term = k > 0 ? (0.3 * sum - 1.7 * before / k) * powers[k] : 0;
      g_assert_cmpfloat_with_epsilon(wide[k], term, 1e-14);
      expected = (LashSwing){expected.size + fabs(term), expected.fall + fmax(-term, 0)};
      before = sum;
    }
    g_assert_cmpfloat_with_epsilon(swings[1].size, expected.size, 1e-13);
    g_assert_cmpfloat_with_epsilon(swings[1].fall, expected.fall, 1e-13);
  }
}

/* One of m abscissae ends with the step, and is exact up to the power 2m − 2. */
static void test_quadratures(void)
{
  for (int n_terms = 10; n_terms <= 60; n_terms += 10) {
    const LashQuadrature *rule = lash_quadrature_for(n_terms);

    g_assert_cmpfloat(rule->abscissae[rule->n - 1], ==, 1);
    for (int power = 0; power <= 2 * rule->n - 2; power++) {
      double integral = 0;

      for (int i = 0; i < rule->n; i++)
        integral += rule->weights[i] * pow(rule->abscissae[i], power);
      g_assert_cmpfloat_with_epsilon(integral, 1.0 / (power + 1), 1e-15);
    }
  }
}

static void compute_rows(const LashStencilKernels *kernels, const LashStencil *stencils, int n,
                         double (*numbers)[COLUMNS], double (*results)[COLUMNS])
{
  const LashGapTerms terms = {numbers[0], numbers[1], numbers[2]};

  memset(results, 0, 6 * sizeof *results);
  kernels->find_forces(stencils, n, &(LashGains){numbers[0], numbers[1], numbers[2], numbers[3]}, numbers[4],
                       numbers[5], n % 2, results[0], results[1]);
  kernels->find_loads(stencils, n, numbers[0], numbers[5], n % 2, results[2]);
  kernels->spread_gaps(stencils, n, &terms, numbers[5], 0.3, results[3], results[4]);
  kernels->advance_gaps(stencils, n, &terms, numbers[5], 0.3, 0.8, results[5]);
}

/* Rows of up to five entries. What follows the n results must stay as it is. */
static void test_stencils_agree(void)
{
  g_autoptr(LashRows) rows = lash_rows_new();
  double numbers[6][COLUMNS], narrow[6][COLUMNS], wide[6][COLUMNS];

  for (int i = 0; i < 6; i++)
    fill(numbers[i], COLUMNS);
  for (int n = 1; n < COLUMNS; n++) {
    for (int i = 0; i < n * 7 % 6; i++)
      lash_rows_add(rows, g_test_rand_int_range(0, COLUMNS), g_test_rand_double_range(-1, 1));
    lash_rows_end(rows);

    g_autofree LashStencil *stencils = lash_stencils_new(rows, NULL, n);

    compute_rows(&lash_stencil_kernels_2, stencils, n, numbers, narrow);
    compute_rows(lash_stencil_kernels(), stencils, n, numbers, wide);
    for (int i = 0; i < 6; i++) {
      assert_same(narrow[i], wide[i], COLUMNS);
      g_assert_cmpfloat(wide[i][n], ==, 0);
    }
    for (int i = 0; i < n; i++)
      g_assert_cmpfloat_with_epsilon(wide[0][i], lash_rows_dot(rows, i, numbers[5]), 1e-15);
  }
}

/* The gap i moves by 1, and its rate of 3 by 0.25. Its forms are 0.5 + gap − rate, and 9 − gap. */
static void test_lists_what_is_near_zero(void)
{
  const LashStencilKernels *widths[] = {&lash_stencil_kernels_2, lash_stencil_kernels()};
  double values[2 * COLUMNS], spreads[2 * COLUMNS];
  LashFormQuad forms[COLUMNS / 4];

  for (int i = 0; i < COLUMNS; i++) {
    forms[i / 4] = (LashFormQuad){
        {{0.5, 0.5, 0.5, 0.5}}, {{1, 1, 1, 1}, {-1, -1, -1, -1}}, {{0}, {9, 9, 9, 9}}, {{-1, -1, -1, -1}}};
    values[i] = i == 6 ? NAN : (double)i;
    values[COLUMNS + i] = 3;
    spreads[i] = 1;
    spreads[COLUMNS + i] = i == 4 ? 0.75 : 0.25;
  }
  for (gsize i = 0; i < G_N_ELEMENTS(widths); i++) {
    static const int expected[] = {0, 1, 2, 3, 4, 6, 9, 10};
    int list[COLUMNS], n = widths[i]->list_near_zero(forms, 11, values, spreads, COLUMNS, list);

    g_assert_cmpmem(list, n * sizeof(int), expected, sizeof expected);
  }
}

/* Finds the later terms of the run's step anew, with so many lanes. */
static double *recur(LashRun *run, int lanes, gsize *size)
{
  LashStep *step = run->step;
  LashBanded *banded = lash_banded_new(run->dynamics);
  LashTruncation truncation = {step};
  LashConvergence convergence =
      lash_convergence_start(step->n, 0, lash_system_has_tape(run->system) ? &truncation : NULL);
  const LashRecurrence *recurrence;

  g_assert_true(step->is_banded && lash_banded_prepare(banded, step->slices));
  recurrence = lash_banded_recurrence(banded);
  *size = step->n * step->columns.stride;
  memset(step->columns.first, 0, *size * sizeof(double));
  (lanes == 2 ? lash_recur_2 : LASH_FOR_PROCESSOR(lash_recur))(recurrence, step, &convergence);
  lash_banded_free(banded);
  return g_memdup2(step->columns.first, *size * sizeof(double));
}

static void compare_recurrences(const LashMachine *machine, double time)
{
  g_autoptr(LashRun) run = lash_run_new(machine->system, &(LashRunOptions){LASH_STEPPER_SERIES});
  gsize size;

  g_assert_true(lash_run_reach(run, time, NULL));

  g_autofree double *narrow = recur(run, 2, &size), *wide = recur(run, 4, &size);

  g_assert_cmpfloat(
      lash_kernels()->swing(lash_terms_row(run->step->columns, run->step->n - 1), (int)run->step->columns.stride).size,
      >, 0);
  assert_same(narrow, wide, (int)size);
}

/* Chains of each width, convolutions of each sort, and gains outside the band. */
static void test_recurrences_agree(void)
{
  static const char *const examples[] = {"gear-whine", "newtons-cradle", "planet-load-sharing"};

  if (has_one_width())
    return;
  for (int n_wagons = 2; n_wagons <= 22; n_wagons += 4) {
    g_autofree char *keys = lash_test_train_keys(n_wagons);
    g_autoptr(LashMachine) machine = lash_test_machine("%s", keys);

    compare_recurrences(machine, 5);
  }
  for (gsize i = 0; i < G_N_ELEMENTS(examples); i++) {
    g_autofree char *path = g_strdup_printf("data/examples/%s.lash", examples[i]);
    g_autoptr(LashMachine) machine = lash_test_load_machine(path);

    compare_recurrences(machine, i == 1 ? 1e-4 : machine->stop / 10);
  }
}

int main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/kernels/sums", test_sums_agree);
  g_test_add_func("/kernels/blend", test_blends);
  g_test_add_func("/kernels/quadrature", test_quadratures);
  g_test_add_func("/kernels/stencils", test_stencils_agree);
  g_test_add_func("/kernels/near-zero", test_lists_what_is_near_zero);
  g_test_add_func("/kernels/recurrence", test_recurrences_agree);
  return g_test_run();
}
