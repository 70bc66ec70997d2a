/* Draws a curve that has one stretch of values for each horizontal position, in the current source.
 *
 * Cairo takes a tenth of a second to stroke a rattle. On an image the pen instead notes how high and how low the curve
 * goes in each sliver of a pixel, and paints through a mask, at a cost that doesn't depend on the curve. */
#pragma once

#include "draw/lash-text.h"

typedef struct LashPen LashPen;

/* Nothing is drawn outside the area. */
LashPen *lash_pen_begin(cairo_t *cr, LashBox area, double line_width);
/* A line to there. A y of NAN lifts the pen. */
void lash_pen_to(LashPen *pen, double x, double y);
/* Paints the curve, and frees the pen. */
void lash_pen_finish(LashPen *pen);
