/* The machine itself, to scale and moving.
 *
 * With the focus on it: + and − zoom, 0 fits, the arrow keys pan, Page Up and Page Down select the previous and the
 * next part, L shows or hides the loupe, ] and [ exaggerate motion more and less, Delete removes what is selected, and
 * in Live mode Shift with the left or right arrow pulls the selected body. */
#pragma once

#include "app/plot/lash-playback.h"
#include "draw/lash-theme.h"
#include "engine/lash-linear.h"

#include <gtk/gtk.h>

#define LASH_TYPE_PHYSICAL_VIEW (lash_physical_view_get_type())
G_DECLARE_FINAL_TYPE(LashPhysicalView, lash_physical_view, LASH, PHYSICAL_VIEW, GtkWidget)

GtkWidget *lash_physical_view_new(LashProject *project, LashPlayback *playback);
/* Draws what it shows now, fitted to the size, over whatever is there: for a file or the clipboard. */
void lash_physical_view_draw(LashPhysicalView *self, cairo_t *cr, const LashTheme *theme, double width, double height);
/* Swings the machine in one of its natural modes, which is copied, in place of the run. NULLs go back to the run. */
void lash_physical_view_show_mode(LashPhysicalView *self, LashMachine *machine, const LashNaturalMode *mode);
/* Where the middle of a block is drawn, in the widget's coordinates. False if it is not in the picture. */
bool lash_physical_view_locate(LashPhysicalView *self, const char *id, double *x, double *y);
