/* The physical view of a machine at one instant, with no window. Any thread may make one. */
#pragma once

#include "draw/physical/lash-shot.h"

typedef struct LashStill LashStill;

/* Solves the whole run, which may take long, so that scales are those of the window. The machine must be solvable.
 * It fails if the run does before that time. */
LashStill *lash_still_new(LashMachine *machine, double time, GError **error);
void lash_still_free(LashStill *still);

/* The size at which everything can be read. */
void lash_still_get_size(const LashStill *still, double *width, double *height);
/* Its scene for a picture of this size, and the shot that shows it, which borrows from the still. */
LashScene *lash_still_lay_out(const LashStill *still, const LashTheme *theme, double width, double height,
                              LashShot *shot);
/* Fits it to any size, over whatever is there. */
void lash_still_paint(const LashStill *still, cairo_t *cr, const LashTheme *theme, double width, double height);
/* The same for the machine alone, with no words and no loupe. */
void lash_still_paint_thumbnail(const LashStill *still, cairo_t *cr, const LashTheme *theme, double width,
                                double height);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(LashStill, lash_still_free)
