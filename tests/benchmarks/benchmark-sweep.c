/* The time of one sweep on one thread, against its time on two. It needs two idle cores. */
#include "analysis/lash-rigs.h"
#include "analysis/lash-sweep.h"
#include "lash-timing.h"

#include <stdio.h>

#define ROUNDS 15
#define GOAL 1.8
#define SKIPPED 77

static double time_sweep(LashMachine *machine, int n_threads)
{
  const LashVariationPlan variation = {"load.v0", {"1", "2", 200}};
  LashSweepPlan plan = {&variation, 1, (const char *const[]){"peak:play.f", "rms:load.x", "impacts:play", NULL}};
  gint64 began = g_get_monotonic_time();
  g_autoptr(LashSweep) sweep = lash_sweep_new(machine, &plan, NULL);

  g_assert_true(lash_sweep_run(sweep, n_threads, NULL, NULL));
  return (double)(g_get_monotonic_time() - began) / G_USEC_PER_SEC;
}

/* The speed of a shared machine drifts, so each ratio is of two sweeps in a row. */
int main(void)
{
  g_autoptr(LashMachine) machine = lash_test_machine(RIG_GAP, 10.0, "'d': 0", 1.0);
  double ratios[ROUNDS];

  if (g_get_num_processors() < 2)
    return SKIPPED;
  for (int round = 0; round < ROUNDS; round++) {
    ratios[round] = time_sweep(machine, 1);
    ratios[round] /= time_sweep(machine, 2);
  }

  double median = lash_timing_median(ratios, ROUNDS);
  printf(
      "200 runs of a rattle: two threads are %.2f times as fast as one (goal %.1f); the rounds go from %.2f to %.2f\n",
      median, GOAL, ratios[0], ratios[ROUNDS - 1]);
  return median >= GOAL ? 0 : 1;
}
