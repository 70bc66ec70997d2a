/* The processor time and the memory of "lashline-cli run", which the first argument names, for ten times the run. */
#include "support/lash-test.h"

#include <math.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>

#define ROUNDS 5
#define TIME_GOAL 11
#define MEMORY_GOAL 1.1 /* The resident size of one and the same run varies by some pages. */

typedef struct {
  double seconds, megabytes;
} Cost;

static Cost measure(const char *program, const char *stop)
{
  g_autofree char *model = lash_test_path("data/examples/gear-rattle.lash");
  const char *argv[] = {program, "run", model, "--stop", stop, "--interval", "1ms", "--output", "/dev/null", NULL};
  Cost least = {INFINITY, INFINITY};
  for (int round = 0; round < ROUNDS; round++) {
    GPid child;
    int status;
    struct rusage usage;
    g_assert_true(g_spawn_async(NULL, (char **)argv, NULL, G_SPAWN_DO_NOT_REAP_CHILD, NULL, NULL, &child, NULL));
    g_assert_cmpint(wait4(child, &status, 0, &usage), ==, child);
    g_assert_true(g_spawn_check_wait_status(status, NULL));
    least.seconds = fmin(least.seconds, (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
                                            1e-6 * (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec));
    least.megabytes = fmin(least.megabytes, (double)usage.ru_maxrss / 1024);
  }
  printf("A rattle of %s: %.3f s, %.1f MB\n", stop, least.seconds, least.megabytes);
  return least;
}

int main(int argc, char **argv)
{
  g_assert_cmpint(argc, ==, 2);
  Cost brief = measure(argv[1], "20 s");
  Cost longer = measure(argv[1], "200 s");
  double time = longer.seconds / brief.seconds;
  double memory = longer.megabytes / brief.megabytes;
  printf("Ten times the run takes %.1f times as long (goal %d), and %.2f times the memory\n", time, TIME_GOAL, memory);
  return time <= TIME_GOAL && memory <= MEMORY_GOAL ? 0 : 1;
}
