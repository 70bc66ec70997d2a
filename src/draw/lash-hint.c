#include "draw/lash-hint.h"

#include "draw/lash-symbol.h"

#include <math.h>

void lash_hint_draw(cairo_t *cr, const LashTheme *theme, const char *hint, bool refused, double x, double y,
                    double width)
{
  const LashFont font = {.size = 13, .max_width = 360, .wrap = true};
  LashBox text = lash_text_measure(hint, font, x, y - 44, 0.5, 1);
  text.x = round(fmax(14, fmin(text.x, width - text.width - 14)));
  text.y = round(text.y < 10 ? y + 56 : text.y);
  lash_path_rounded_box(cr, (LashBox){text.x - 10, text.y - 5, text.width + 20, text.height + 10}, 8);
  lash_colour_use(cr, refused ? theme->error : theme->ink, 0.95);
  cairo_fill(cr);
  lash_colour_use(cr, theme->paper, 1);
  lash_text_draw(cr, hint, font, text.x, text.y, 0, 0);
}
