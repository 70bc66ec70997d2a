/* Paints the symbols that descriptors give as strokes. */
#pragma once

#include "draw/lash-text.h"
#include "draw/lash-theme.h"
#include "model/lash-document.h"

/* Centred on the placement, turned and flipped as it says. */
void lash_symbol_draw(cairo_t *cr, const LashStroke *symbol, LashDomain domain, LashPlacement placement,
                      const LashTheme *theme);
/* As an icon: centred in the box, and shrunk to fit it. */
void lash_symbol_draw_icon(cairo_t *cr, const LashStroke *symbol, LashDomain domain, LashBox box,
                           const LashTheme *theme);
/* Adds a rectangle with round corners to the path. */
void lash_path_rounded_box(cairo_t *cr, LashBox box, double radius);
