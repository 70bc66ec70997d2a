/* The processor time and the memory of "lashline-cli run", which the first argument names, for ten times the run. */
#include "lash-cost.h"
#include "support/lash-test.h"

#include <stdio.h>

#define TIME_GOAL 11
#define MEMORY_GOAL 1.1 /* The resident size of one and the same run varies by some pages. */

static LashCost measure(const char *program, const char *stop)
{
  g_autofree char *model = lash_test_path("data/examples/gear-rattle.lash");
  const char *argv[] = {program, "run", model, "--stop", stop, "--interval", "1ms", "--output", "/dev/null", NULL};
  LashCost least = lash_cost_of(argv);
  printf("A rattle of %s: %.3f s, %.1f MB\n", stop, least.seconds, least.megabytes);
  return least;
}

int main(int argc, char **argv)
{
  g_assert_cmpint(argc, ==, 2);
  LashCost brief = measure(argv[1], "20 s");
  LashCost longer = measure(argv[1], "200 s");
  double time = longer.seconds / brief.seconds;
  double memory = longer.megabytes / brief.megabytes;
  printf("Ten times the run takes %.1f times as long (goal %d), and %.2f times the memory\n", time, TIME_GOAL, memory);
  return time <= TIME_GOAL && memory <= MEMORY_GOAL ? 0 : 1;
}
