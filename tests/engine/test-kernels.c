/* A result must not depend on the processor, so the kernels of both widths get the same random numbers. */
#include "engine/lash-run-private.h"
#include "engine/step/series/lash-recurrence.h"
#include "lash-trial.h"

#define COLUMNS 16

/* All that the kernels make of one table and one polynomial. */
typedef struct {
  double sizes[COLUMNS], sums[COLUMNS], means[COLUMNS];
  double combined[LASH_MAX_TERMS], blended[LASH_MAX_TERMS], multiplied[LASH_MAX_TERMS], transformed[LASH_MAX_TERMS];
  double samples[LASH_MAX_ABSCISSAE], powers[LASH_MAX_ABSCISSAE];
  double value, slope, swing, fall, changes;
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
  const LashEntry entries[] = {{3, 0.7}, {11, -1.3}, {4, 2.9}};
  const LashTerms terms = {table[0], LASH_MAX_TERMS};
  const double *c = table[0], *powers = table[1], *inverses = table[2];

  kernels->sum_sizes(terms, 1, n, COLUMNS, results->sizes);
  kernels->sum_terms(terms, 1, n, COLUMNS, powers, inverses, results->sums, results->means);
  kernels->combine(terms, entries, n % 4, n, results->combined);
  kernels->sample(terms, powers, n, lash_quadrature_for(n), results->samples);
  memcpy(results->powers, c, sizeof results->powers);
  kernels->add_power((const double(*)[LASH_MAX_ABSCISSAE])table, entries, n % 4, inverses, 0.3, results->powers);
  memcpy(results->blended, c, sizeof results->blended);
  kernels->blend(results->blended, n, 0.3, -1.7, inverses);
  kernels->multiply(c, powers, n, results->multiplied);
  kernels->transform((const double(*)[LASH_MAX_TERMS])table, c, n, results->transformed);
  results->value = kernels->evaluate(c, n, 0.83, &results->slope);
  results->swing = kernels->swing(c, n).size;
  results->fall = kernels->swing(c, n).fall;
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
    assert_same(narrow.sizes, wide.sizes, COLUMNS);
    assert_same(narrow.sums, wide.sums, COLUMNS);
    assert_same(narrow.means, wide.means, COLUMNS);
    assert_same(narrow.combined, wide.combined, n);
    assert_same(narrow.samples, wide.samples, lash_quadrature_for(n)->n);
    assert_same(narrow.powers, wide.powers, LASH_MAX_ABSCISSAE);
    assert_same(narrow.blended, wide.blended, n);
    assert_same(narrow.multiplied, wide.multiplied, n);
    assert_same(narrow.transformed, wide.transformed, n);
    g_assert_true(narrow.value == wide.value && narrow.slope == wide.slope);
    g_assert_true(narrow.swing == wide.swing && narrow.fall == wide.fall && narrow.changes == wide.changes);
  }
}

static void compare_recurrences(LashStep *step)
{
  int width = lash_step_banded_width(step->dynamics->system), n = step->n, size = n * (int)step->columns.stride;
  g_autofree LashBand *bands = g_new(LashBand, width / 4);
  g_autofree double *rests = g_new(double, width), *narrow = NULL;
  g_autoptr(GArray) lists = g_array_new(FALSE, FALSE, sizeof(LashGainList));
  g_autoptr(GArray) feeds = g_array_new(FALSE, FALSE, sizeof(LashGainQuad));
  LashRecurrence recurrence = {bands, lists, feeds, .is_coupled = true, .rests = rests};

  lash_program_init(&recurrence.program, step->dynamics);
  fill((double *)bands, width / 4 * sizeof(LashBand) / sizeof(double));
  for (int column = 0; column < width; column++) {
    g_array_append_vals(feeds, &(LashGainQuad){{0.4, -0.6, 0.1, 0.01 * column}, column}, 1);
    if (column % 4 == 0 || column % 4 == 3)
      g_array_append_vals(lists, &(LashGainList){width - 4 - column / 4 * 4, column % 4 ? 3 : 1, column % 3 == 0}, 1);
  }
  lash_recur_2(&recurrence, step, lash_convergence_start(n, 0, NULL));
  narrow = g_memdup2(step->columns.first, sizeof(double) * size);
  g_assert_cmpfloat(lash_terms_row(step->columns, n - 1)[width - 1], !=, 0);
  for (int k = 0; k < n; k++)
    memset(lash_terms_row(step->columns, k), 0, sizeof(double) * width);
  lash_recur(&recurrence, step, lash_convergence_start(n, 0, NULL));
  assert_same(narrow, step->columns.first, size);
  lash_program_clear(&recurrence.program);
}

static void test_recurrences_agree(void)
{
  if (has_one_width())
    return;
  for (int n_wagons = 2; n_wagons <= 22; n_wagons += 4) {
    g_autofree char *keys = lash_test_train_keys(n_wagons);
    g_autoptr(LashMachine) machine = lash_test_machine("%s", keys);
    g_autoptr(LashRun) run = lash_run_new(machine->system, NULL);

    g_assert_true(lash_run_reach(run, 5, NULL));
    compare_recurrences(run->step);
  }
}

int main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/kernels/sums", test_sums_agree);
  g_test_add_func("/kernels/recurrence", test_recurrences_agree);
  return g_test_run();
}
