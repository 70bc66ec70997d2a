/* Reading one run of a machine by the names of its signals, at times that never fall. */
#pragma once

#include "engine/lash-run.h"
#include "support/lash-test.h"

#include <math.h>

static inline LashProbe trial_probe(const LashMachine *machine, const char *name)
{
  LashSignal signal;

  g_assert_true(lash_machine_find_signal(machine, name, &signal, NULL));
  return signal.probe;
}

static inline void trial_step(LashRun *run)
{
  g_autoptr(GError) error = NULL;

  lash_run_step(run, &error);
  g_assert_no_error(error);
}

static inline double trial_read(const LashMachine *machine, LashRun *run, const char *name, double time)
{
  LashProbe probe = trial_probe(machine, name);

  while (!lash_run_covers(run, time))
    trial_step(run);
  return lash_run_read(run, &probe, time);
}

/* How many contacts begin with the current step. */
static inline int trial_touches(const LashRun *run)
{
  int n = 0, n_touches = 0;
  const LashChange *changes = lash_run_changes(run, &n);

  for (int i = 0; i < n; i++)
    n_touches += changes[i].contact != 0 && changes[i].contact != changes[i].contact_before;
  return n_touches;
}

/* Adds the test once for each stepper; its data is the LashRunOptions. */
static inline void trial_add(const char *path, GTestDataFunc test)
{
  static const LashRunOptions series = {LASH_STEPPER_SERIES, .ledger = true};
  static const LashRunOptions cvode = {LASH_STEPPER_CVODE, .ledger = true};
  g_autofree char *series_path = g_strconcat(path, "/series", NULL);
  g_autofree char *cvode_path = g_strconcat(path, "/cvode", NULL);

  g_test_add_data_func(series_path, &series, test);
  g_test_add_data_func(cvode_path, &cvode, test);
}

#define trial_assert_near(got, want, share) g_assert_cmpfloat_with_epsilon(got, want, (share)*fabs((double)(want)))
