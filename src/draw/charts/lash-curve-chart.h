/* A table of values over time as a chart. */
#pragma once

#include "draw/charts/lash-chart.h"
#include "model/lash-value.h"

/* points is [[t, y], …] in SI, with one pair at least. A long table is thinned to what can be seen, peaks included. */
LashChart *lash_curve_chart_new(const LashValue *points, const char *time_title, const char *title,
                                const LashMeasure *measure);
