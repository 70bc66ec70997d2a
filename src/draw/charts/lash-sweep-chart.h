/* A sweep, as far as it has got, as a chart. Its last variation runs along the columns.
 *
 * One variation gives a panel for each of one or two metrics: a curve, or for a strobe a bifurcation diagram. Two
 * variations give a map of the first metric. */
#pragma once

#include "analysis/lash-sweep.h"
#include "draw/charts/lash-chart.h"

typedef struct {
  char *variations[2];
  char *metrics[LASH_CHART_PANELS];
  /* Static strings, or NULL to have them picked. */
  const char *variation_units[2], *metric_units[LASH_CHART_PANELS];
} LashSweepTitles;

void lash_sweep_titles_clear(LashSweepTitles *titles);

LashChart *lash_sweep_chart_new(const LashSweep *sweep, const LashSweepTitles *titles);
/* The sweep's first point at that spot. */
int lash_sweep_chart_find_point(const LashSweep *sweep, LashChartSpot spot);
