/* The plots of a run: panels that share the time axis and the playback cursor.
 *
 * Keys, while it has the focus:
 *   + − 0                 zoom in, zoom out, show the whole run
 *   Left, Right           move the playback cursor; with Shift, pan
 *   , .                   the previous and the next contact
 *   M                     show or hide the measuring cursors; A and B put them at the playback cursor
 *   P                     pin this run
 *   Insert                add a signal */
#pragma once

#include "app/plot/lash-playback.h"
#include "draw/lash-theme.h"

#include <gtk/gtk.h>

#define LASH_TYPE_PLOT_VIEW (lash_plot_view_get_type())
G_DECLARE_FINAL_TYPE(LashPlotView, lash_plot_view, LASH, PLOT_VIEW, GtkWidget)

/* Once, before it is shown. */
void lash_plot_view_set_playback(LashPlotView *self, LashPlayback *playback);
/* Draws the plots as they stand, zoom and pinned runs included, over whatever is there: for a file or the clipboard. */
void lash_plot_view_draw(LashPlotView *self, cairo_t *cr, const LashTheme *theme, double width, double height);
