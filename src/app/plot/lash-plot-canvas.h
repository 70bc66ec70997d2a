/* The widget on which the panels are drawn. It keeps the curves as a texture, so that playing redraws only the cursor.
 * lash-plot-pointer.h makes it answer the pointer. */
#pragma once

#include "app/plot/lash-playback.h"
#include "draw/plot/lash-plot-layout.h"

#include <gtk/gtk.h>

/* What the user has put over the curves. */
typedef struct {
  double pointer_x, pointer_y; /* NAN while there is nothing to read. */
  double band_from, band_to;   /* The positions of a stretch that is being chosen; else NAN. */
  double calipers[2];          /* The times of the two measuring cursors; else NAN. */
  int drop_panel;              /* The panel that a dragged signal would join; else -1. */
} LashPlotOverlay;

#define LASH_TYPE_PLOT_CANVAS (lash_plot_canvas_get_type())
G_DECLARE_FINAL_TYPE(LashPlotCanvas, lash_plot_canvas, LASH, PLOT_CANVAS, GtkWidget)

void lash_plot_canvas_set_playback(LashPlotCanvas *self, LashPlayback *playback);
LashPlayback *lash_plot_canvas_get_playback(LashPlotCanvas *self);
/* Borrowed until the playback next changes. */
const LashPlotLayout *lash_plot_canvas_get_layout(LashPlotCanvas *self);

const LashPlotOverlay *lash_plot_canvas_get_overlay(LashPlotCanvas *self);
/* The same, to be changed at once; it is then drawn anew. */
LashPlotOverlay *lash_plot_canvas_edit_overlay(LashPlotCanvas *self);

/* Multiplies the window's span by the factor, keeping that time in its place. */
void lash_plot_canvas_zoom(LashPlotCanvas *self, double factor, double time);
/* By a share of the window's span. */
void lash_plot_canvas_pan(LashPlotCanvas *self, double share);
void lash_plot_canvas_show(LashPlotCanvas *self, double from, double span);
void lash_plot_canvas_popup_menu(LashPlotCanvas *self, int panel, double x, double y);
