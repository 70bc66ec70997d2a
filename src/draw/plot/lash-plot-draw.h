/* The part of the plots that stays as it is while the run is played. */
#pragma once

#include "draw/plot/lash-plot-layout.h"

void lash_plot_draw(cairo_t *cr, const LashPlotLayout *layout, const LashTheme *theme);
