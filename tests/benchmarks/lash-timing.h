/* Wall-clock times, in ms. */
#pragma once

#include <glib.h>
#include <stdlib.h>

static inline double lash_timing_now(void)
{
  return (double)g_get_monotonic_time() / 1000;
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
