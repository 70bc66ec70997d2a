/* The series against CVODE at equal accuracy, and "auto" against the better of the two on every model in the tests'
 * cases and in the folders that the arguments name. */
#include "engine/lash-run.h"
#include "support/lash-test.h"

#include <math.h>
#include <stdio.h>
#include <time.h>

#define N_SAMPLES 201
#define ACCURACY 1e-4 /* Of a signal's range. */
#define SERIES_GOAL 10
#define AUTO_GOAL 1.5
#define AUTO_SLACK 2e-3

static double processor_time(void)
{
  struct timespec now;

  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

/* The least time of a few runs, or INFINITY if the stepper cannot solve it. */
static double solve(const LashMachine *machine, const char *name, LashRunOptions options, double *samples)
{
  double least = INFINITY, spent = 0;
  LashSignal signal;

  g_assert_true(lash_machine_find_signal(machine, name, &signal, NULL));
  for (int round = 0; round < 5 && spent < 1; round++) {
    double began = processor_time();
    g_autoptr(LashRun) run = lash_run_new(machine->system, &options);

    for (int i = 0; i < N_SAMPLES; i++) {
      double time = machine->stop * i / (N_SAMPLES - 1);

      if (!lash_run_reach(run, time, NULL))
        return INFINITY;
      samples[i] = lash_run_read(run, &signal.probe, time);
    }
    least = fmin(least, processor_time() - began);
    spent += least;
  }
  return least;
}

static bool agree(const double *samples, const double *reference)
{
  double low = INFINITY, high = -INFINITY, miss = 0;

  for (int i = 0; i < N_SAMPLES; i++) {
    low = fmin(low, reference[i]);
    high = fmax(high, reference[i]);
    miss = fmax(miss, fabs(samples[i] - reference[i]));
  }
  return miss <= ACCURACY * (high - low);
}

/* CVODE gets the loosest tolerance, in steps of ten, at which it is accurate; the series keeps its default. */
static bool race(const char *title, LashMachine *machine, const char *signal)
{
  double reference[N_SAMPLES] = {0}, samples[N_SAMPLES] = {0}, cvode = INFINITY;
  double series = solve(machine, signal, (LashRunOptions){LASH_STEPPER_SERIES}, reference);
  int digits = 1;

  g_assert_true(isfinite(series));
  while (digits < 10 && (isinf(cvode) || !agree(samples, reference)))
    cvode = solve(machine, signal, (LashRunOptions){LASH_STEPPER_CVODE, pow(10, -++digits)}, samples);
  printf("%s: series %.1f ms, CVODE %.0f ms at --tolerance 1e-%d: %.1f times (goal %d)\n", title, 1e3 * series,
         1e3 * cvode, digits, cvode / series, SERIES_GOAL);
  lash_machine_unref(machine);
  return cvode >= SERIES_GOAL * series;
}

static bool judge_auto(const char *folder)
{
  g_auto(GStrv) paths = lash_test_files(folder, ".lash");
  double samples[N_SAMPLES], worst = 0;
  int n_slow = 0;

  for (GStrv path = paths; *path != NULL; path++) {
    g_autoptr(LashMachine) machine = lash_test_load_machine(*path);
    g_auto(GStrv) signals = lash_machine_default_signals(machine);
    double chosen = solve(machine, signals[0], (LashRunOptions){LASH_STEPPER_AUTO}, samples);
    double best = fmin(solve(machine, signals[0], (LashRunOptions){LASH_STEPPER_SERIES}, samples),
                       solve(machine, signals[0], (LashRunOptions){LASH_STEPPER_CVODE}, samples));

    if (chosen > best + AUTO_SLACK)
      worst = fmax(worst, chosen / best);
    if (chosen > fmax(AUTO_GOAL * best, best + AUTO_SLACK)) {
      printf("%s: auto %.1f ms, the better stepper %.1f ms\n", *path, 1e3 * chosen, 1e3 * best);
      n_slow++;
    }
  }
  printf("%s: auto is within %.1f times or 2 ms on %d of %u", folder, AUTO_GOAL, (int)g_strv_length(paths) - n_slow,
         g_strv_length(paths));
  if (worst > 0)
    printf("; beyond 2 ms, the worst is %.2f times", worst);
  printf("\n");
  return n_slow == 0;
}

int main(int argc, char **argv)
{
  g_autofree char *train = lash_test_train_keys(100);
  bool holds = race("rattle", lash_test_load_machine("tests/benchmarks/rattle.lash"), "teeth.twist");

  holds &= race("gearbox-10", lash_test_load_machine("tests/benchmarks/gearbox-10.lash"), "s0.w");
  holds &= race("train-100", lash_test_machine("%s", train), "c90.length");
  holds &= judge_auto("tests/blocks/cases");
  for (int i = 1; i < argc; i++)
    holds &= judge_auto(argv[i]);
  return holds ? 0 : 1;
}
