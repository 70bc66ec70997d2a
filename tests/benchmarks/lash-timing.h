/* Times in ms: by the wall clock, or with LASH_CPU_TIME set, which suits a busy machine, by the processor's. */
#pragma once

#include <glib.h>
#include <stdlib.h>
#include <time.h>

/* cpu_clock says whose processor time would count: CLOCK_PROCESS_CPUTIME_ID or CLOCK_THREAD_CPUTIME_ID. */
static inline double lash_timing_now(clockid_t cpu_clock)
{
  struct timespec now;

  clock_gettime(g_getenv("LASH_CPU_TIME") != NULL ? cpu_clock : CLOCK_MONOTONIC, &now);
  return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

static inline int lash_timing_compare(const void *a, const void *b)
{
  return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* It leaves the times sorted. */
static inline double lash_timing_median(double *times, int n)
{
  qsort(times, n, sizeof *times, lash_timing_compare);
  return times[n / 2];
}
