/* A bubble of words by the pointer, which says what letting go would do. */
#pragma once

#include "draw/lash-theme.h"

/* Over x, y or else under it, within a view of this width. */
void lash_hint_draw(cairo_t *cr, const LashTheme *theme, const char *hint, bool refused, double x, double y,
                    double width);
