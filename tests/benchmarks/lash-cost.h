/* What a whole process costs: the least of a few runs. */
#pragma once

#include <glib.h>
#include <math.h>
#include <sys/resource.h>
#include <sys/wait.h>

typedef struct {
  double seconds, megabytes; /* Of the processor, and resident. */
} LashCost;

static inline LashCost lash_cost_of(const char *const *argv)
{
  LashCost least = {INFINITY, INFINITY};
  for (int round = 0; round < 5; round++) {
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
  return least;
}
