/* What the pointer does on the plots.
 *
 * The wheel zooms about it, and sideways or with Shift pans. A click moves the playback cursor there, and a double
 * click undoes the zoom. A drag moves the cursor that it begins on; elsewhere it pans, or, with Shift or while the
 * whole run is shown, chooses a stretch to zoom to. A dropped signal joins the panel under it. */
#pragma once

#include "app/plot/lash-plot-canvas.h"

/* For as long as the canvas lives. */
void lash_plot_pointer_attach(LashPlotCanvas *canvas);
