#include "lash-outlines.h"

#include <math.h>

#define PIECES 12

static GArray *trace(const LashTeeth *teeth)
{
  GArray *points = g_array_new(FALSE, FALSE, sizeof(LashXY));
  lash_teeth_outline(teeth, PIECES, points);
  if (teeth->form != LASH_TEETH_RACK)
    return points;

  double back = lash_teeth_backing(teeth);
  for (int end = 0; end < 2; end++) {
    double place = end ? teeth->from : teeth->to;
    LashXY corner = {teeth->origin.x + place * teeth->along.x + back * teeth->along.y,
                     teeth->origin.y + place * teeth->along.y - back * teeth->along.x};
    g_array_append_val(points, corner);
  }
  return points;
}

/* Below 0 inside the polygon. */
static double distance_to(const GArray *polygon, LashXY at)
{
  double least = INFINITY;
  bool inside = false;
  for (guint i = 0; i < polygon->len; i++) {
    LashXY a = g_array_index(polygon, LashXY, i), b = g_array_index(polygon, LashXY, (i + 1) % polygon->len);
    double dx = b.x - a.x, dy = b.y - a.y, square = dx * dx + dy * dy;
    double share = square > 0 ? CLAMP(((at.x - a.x) * dx + (at.y - a.y) * dy) / square, 0, 1) : 0;
    double x = a.x + share * dx - at.x, y = a.y + share * dy - at.y;
    least = MIN(least, x * x + y * y);
    if ((a.y > at.y) != (b.y > at.y) && at.x < a.x + (at.y - a.y) / dy * dx)
      inside = !inside;
  }
  return inside ? -sqrt(least) : sqrt(least);
}

/* How far a point is from the pitch line. */
static double height_over(const LashTeeth *teeth, LashXY at)
{
  double x = at.x - teeth->origin.x, y = at.y - teeth->origin.y;
  return teeth->form == LASH_TEETH_RACK ? y * teeth->along.x - x * teeth->along.y
                                        : hypot(x, y) - lash_teeth_radius(teeth);
}

double lash_outlines_clearance(const LashTeeth teeth[2])
{
  GArray *outlines[] = {trace(&teeth[0]), trace(&teeth[1])};
  double least = INFINITY;
  for (int side = 0; side < 2; side++)
    for (guint i = 0; i < outlines[side]->len; i++) {
      LashXY at = g_array_index(outlines[side], LashXY, i);
      if (fabs(height_over(&teeth[!side], at)) < 3 * teeth->module)
        least = fmin(least, (teeth[!side].form == LASH_TEETH_RING ? -1 : 1) * distance_to(outlines[!side], at));
    }
  g_array_unref(outlines[0]);
  g_array_unref(outlines[1]);
  return least;
}
