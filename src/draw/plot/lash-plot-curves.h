/* What is drawn inside a panel. */
#pragma once

#include "draw/plot/lash-plot-layout.h"

/* The times at which flanks touch. */
void lash_plot_shade_contacts(cairo_t *cr, const LashPlotScene *scene, const LashPanelLayout *place,
                              const LashTheme *theme);
void lash_plot_draw_curves(cairo_t *cr, const LashPlotScene *scene, const LashPanelLayout *place,
                           const LashTheme *theme);

LashColour lash_comparison_colour(const LashComparison *comparison, const LashTheme *theme);
LashColour lash_measured_colour(int index, const LashTheme *theme);
