/* A machine's plots, without a window. */
#pragma once

#include "blocks/lash-machine.h"
#include "draw/lash-theme.h"

/* Solves the machine, which has a system, and draws the plots that its document arranges into the box from 0, 0 to
 * width, height, over whatever is there. The cursor stands at `time`; NAN leaves it out. If the run fails, what it had
 * computed is still drawn. */
bool lash_plot_render(cairo_t *cr, LashMachine *machine, const LashTheme *theme, double width, double height,
                      double time, GError **error);
