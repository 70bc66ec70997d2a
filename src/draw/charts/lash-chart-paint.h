/* Draws a chart, on screen or for a report. */
#pragma once

#include "draw/charts/lash-chart-layout.h"

/* With its background. */
void lash_chart_paint(cairo_t *cr, const LashChartLayout *layout, const LashTheme *theme);
/* Over that: a pointer at the spot, and its values. */
void lash_chart_paint_spot(cairo_t *cr, const LashChartLayout *layout, LashChartSpot spot, const LashTheme *theme);
