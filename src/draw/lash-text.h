/* Plain text on a Cairo context, through Pango. It is never read as markup. Layouts are cached for each thread. */
#pragma once

#include <cairo.h>
#include <stdbool.h>

typedef struct {
  double size; /* In user units. */
  bool bold;
  double max_width; /* If above 0, longer text is wrapped, or else ends in an ellipsis. */
  bool wrap;        /* Without it, the text stays on one line. */
} LashFont;

typedef struct {
  double x, y, width, height;
} LashBox;

/* The box of the text when its point (along, down), each from 0 to 1, is put at x, y. */
LashBox lash_text_measure(const char *text, LashFont font, double x, double y, double along, double down);
/* Draws it there, with the current source. */
LashBox lash_text_draw(cairo_t *cr, const char *text, LashFont font, double x, double y, double along, double down);

bool lash_box_contains(LashBox box, double x, double y);
bool lash_box_overlaps(LashBox a, LashBox b);
LashBox lash_box_union(LashBox a, LashBox b);
LashBox lash_box_grow(LashBox box, double margin);
