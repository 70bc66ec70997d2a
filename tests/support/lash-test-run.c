#include "engine/lash-run.h"
#include "support/lash-test.h"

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
