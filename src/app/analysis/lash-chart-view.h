/* Shows a chart, with the values at the pointer. Arrow keys, Home, End and the page keys move that spot too.
 *
 * Signals:
 *   activated (int column, int row)   by a click, or by Enter */
#pragma once

#include "draw/charts/lash-chart-layout.h"
#include "draw/lash-picture.h"

#include <gtk/gtk.h>

#define LASH_TYPE_CHART_VIEW (lash_chart_view_get_type())
G_DECLARE_FINAL_TYPE(LashChartView, lash_chart_view, LASH, CHART_VIEW, GtkWidget)

/* Takes over the chart, which may be NULL. */
void lash_chart_view_set_chart(LashChartView *self, LashChart *chart);
/* The chart at the widget's size; NULL without one. */
const LashChartLayout *lash_chart_view_get_layout(LashChartView *self);
/* On white paper and at a size for a report. It holds for as long as the chart does. */
LashPicture lash_chart_view_get_picture(LashChartView *self);
