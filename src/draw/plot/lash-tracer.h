/* Draws a curve that has one stretch of values for each horizontal position, in the current source.
 *
 * Cairo takes a tenth of a second to stroke a rattle. On an image the tracer instead notes how high and how low the
 * curve goes in each sliver of a pixel, and paints through a mask, at a cost that doesn't depend on the curve. */
#pragma once

#include "draw/lash-text.h"

typedef struct LashTracer LashTracer;

/* Nothing is drawn outside the area. */
LashTracer *lash_tracer_begin(cairo_t *cr, LashBox area, double line_width);
/* A line to there. A y of NAN breaks the curve. */
void lash_tracer_to(LashTracer *tracer, double x, double y);
/* Paints the curve, and frees the tracer. */
void lash_tracer_finish(LashTracer *tracer);
