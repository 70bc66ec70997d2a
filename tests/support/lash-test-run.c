#include "engine/lash-run.h"
#include "support/lash-test.h"

#include <math.h>

double lash_test_read(const LashMachine *machine, const char *signal, double time)
{
  g_autoptr(GError) error = NULL;
  LashSignal found;
  lash_machine_find_signal(machine, signal, &found, &error);
  g_assert_no_error(error);
  LashRunOptions options = {.ledger = lash_probe_needs_ledger(&found.probe)};
  g_autoptr(LashRun) run = lash_run_new(machine->system, &options);
  lash_run_reach(run, time, &error);
  g_assert_no_error(error);
  return lash_run_read(run, &found.probe, time);
}

/* The rows of a CSV file of numbers, after its header. */
static GPtrArray *read_rows(const char *path, GStrv *names)
{
  g_autofree char *text = NULL;
  g_assert_true(g_file_get_contents(path, &text, NULL, NULL));
  g_auto(GStrv) lines = g_strsplit(g_strchomp(text), "\n", -1);
  *names = g_strsplit(g_strchomp(lines[0]), ",", -1);
  GPtrArray *rows = g_ptr_array_new_with_free_func(g_free);
  for (char **line = lines + 1; *line != NULL; line++) {
    g_auto(GStrv) cells = g_strsplit(*line, ",", -1);
    g_assert_cmpuint(g_strv_length(cells), ==, g_strv_length(*names));
    double *row = g_new0(double, g_strv_length(cells));
    for (int i = 0; cells[i] != NULL; i++)
      row[i] = g_ascii_strtod(cells[i], NULL);
    g_ptr_array_add(rows, row);
  }
  return rows;
}

static double range_of(const GPtrArray *rows, int column)
{
  double least = INFINITY, most = -INFINITY;
  for (guint i = 0; i < rows->len; i++) {
    least = fmin(least, ((const double *)rows->pdata[i])[column]);
    most = fmax(most, ((const double *)rows->pdata[i])[column]);
  }
  return fmax(fmax(most - least, 1e-6), 1e-3 * fmax(fabs(least), fabs(most)));
}

void lash_test_expect_results(const LashMachine *machine, const char *path, LashStepper stepper)
{
  g_auto(GStrv) names = NULL;
  g_autoptr(GPtrArray) rows = read_rows(path, &names);
  g_autoptr(GError) error = NULL;
  g_assert_cmpuint(rows->len, >, 1);
  for (int column = 1; names[column] != NULL; column++) {
    LashSignal signal;
    lash_machine_find_signal(machine, names[column], &signal, &error);
    g_assert_no_error(error);
    LashRunOptions options = {stepper, .ledger = lash_probe_needs_ledger(&signal.probe)};
    g_autoptr(LashRun) run = lash_run_new(machine->system, &options);
    double tolerance = 1e-4 * range_of(rows, column);
    for (guint i = 0; i < rows->len; i++) {
      const double *row = rows->pdata[i];
      lash_run_reach(run, row[0], &error);
      g_assert_no_error(error);
      double value = lash_run_read(run, &signal.probe, row[0]);
      if (!(fabs(value - row[column]) <= tolerance))
        g_error("%s: %s is %.9g at %g s, not %.9g.", path, names[column], value, row[0], row[column]);
    }
  }
}
