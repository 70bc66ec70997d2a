#include "draw/plot/lash-pen.h"

#include <glib.h>
#include <math.h>

#define SLIVERS 3
/* Cairo's coordinates are of fixed point, and wrap round not far beyond this. */
#define FAR 1e5

struct LashPen {
  cairo_t *cr;
  double line_width;
  double x, y; /* On an image: in slivers and pixels of the mask. */

  /* On an image. */
  double scale, left, top;
  int width, height;
  float *highest, *lowest; /* For each sliver. */
};

LashPen *lash_pen_begin(cairo_t *cr, LashBox area, double line_width)
{
  LashPen *pen = g_new(LashPen, 1);
  cairo_surface_t *target = cairo_get_target(cr);

  *pen = (LashPen){.cr = cr, .line_width = line_width, .y = NAN};
  cairo_save(cr);
  cairo_rectangle(cr, area.x, area.y, area.width, area.height);
  cairo_clip(cr);
  if (cairo_surface_get_type(target) != CAIRO_SURFACE_TYPE_IMAGE)
    return pen;

  double device_scale, unused;
  cairo_matrix_t matrix;
  cairo_surface_get_device_scale(target, &device_scale, &unused);
  cairo_get_matrix(cr, &matrix);
  pen->scale = matrix.xx * device_scale;
  pen->left = area.x;
  pen->top = area.y;
  pen->width = MAX((int)ceil(area.width * pen->scale), 1);
  pen->height = MAX((int)ceil(area.height * pen->scale), 1);
  pen->highest = g_new(float, pen->width *SLIVERS);
  pen->lowest = g_new(float, pen->width *SLIVERS);
  for (int i = 0; i < pen->width * SLIVERS; i++) {
    pen->highest[i] = INFINITY;
    pen->lowest[i] = -INFINITY;
  }
  return pen;
}

static void note(LashPen *pen, int sliver, double from, double to)
{
  pen->highest[sliver] = MIN(pen->highest[sliver], (float)MIN(from, to));
  pen->lowest[sliver] = MAX(pen->lowest[sliver], (float)MAX(from, to));
}

static void note_line(LashPen *pen, double x, double y)
{
  int n = pen->width * SLIVERS;

  if (x < 0 || pen->x > n)
    return;

  int first = (int)CLAMP(pen->x, 0, n - 1), last = (int)CLAMP(x, first, n - 1);
  if (x <= pen->x || (first == last && pen->x >= 0 && x <= n)) {
    note(pen, first, pen->y, y);
    return;
  }

  double slope = (y - pen->y) / (x - pen->x);
  for (int i = first; i <= last; i++)
    note(pen, i, pen->y + slope * (MAX(i, pen->x) - pen->x), pen->y + slope * (MIN(i + 1, x) - pen->x));
}

void lash_pen_to(LashPen *pen, double x, double y)
{
  if (pen->highest != NULL) {
    x = (x - pen->left) * pen->scale * SLIVERS;
    y = (y - pen->top) * pen->scale;
    if (!isnan(y + pen->y))
      note_line(pen, x, y);
  } else if (!isnan(y) && (x != pen->x || y != pen->y)) {
    if (isnan(pen->y))
      cairo_new_sub_path(pen->cr);
    cairo_line_to(pen->cr, CLAMP(x, -FAR, FAR), CLAMP(y, -FAR, FAR));
  }
  pen->x = x;
  pen->y = y;
}

/* The rows that one sliver covers once a round nib has gone along the curve. */
typedef struct {
  float top, bottom;
} Cover;

static Cover cover_sliver(const LashPen *pen, int sliver, const float *nib, int reach)
{
  Cover cover = {INFINITY, -INFINITY};

  for (int i = MAX(sliver - reach, 0); i <= MIN(sliver + reach, pen->width * SLIVERS - 1); i++) {
    cover.top = MIN(cover.top, pen->highest[i] - nib[ABS(i - sliver)]);
    cover.bottom = MAX(cover.bottom, pen->lowest[i] + nib[ABS(i - sliver)]);
  }
  return (Cover){CLAMP(cover.top, 0, (float)pen->height), CLAMP(cover.bottom, 0, (float)pen->height)};
}

static void fill_sliver(guchar *column, int stride, Cover cover)
{
  const int full = 255 / SLIVERS;
  int first = (int)cover.top, last = (int)cover.bottom;

  if (cover.bottom <= cover.top)
    return;
  if (first == last) {
    column[first * stride] += (guchar)(full * (cover.bottom - cover.top));
    return;
  }
  column[first * stride] += (guchar)(full * ((float)first + 1 - cover.top));
  for (int row = first + 1; row < last; row++)
    column[row * stride] += full;
  if (cover.bottom > (float)last)
    column[last * stride] += (guchar)(full * (cover.bottom - (float)last));
}

static cairo_surface_t *make_mask(const LashPen *pen)
{
  cairo_surface_t *mask = cairo_image_surface_create(CAIRO_FORMAT_A8, pen->width, pen->height);
  guchar *pixels = cairo_image_surface_get_data(mask);
  int stride = cairo_image_surface_get_stride(mask);
  double radius = pen->line_width * pen->scale / 2;
  int reach = (int)(radius * SLIVERS);
  g_autofree float *nib = g_new0(float, reach + 1);

  for (int i = 0; i <= reach; i++)
    nib[i] = (float)sqrt(fmax(radius * radius - (double)i * i / (SLIVERS * SLIVERS), 0));
  for (int i = 0; pixels != NULL && i < pen->width * SLIVERS; i++)
    fill_sliver(pixels + i / SLIVERS, stride, cover_sliver(pen, i, nib, reach));
  cairo_surface_mark_dirty(mask);
  cairo_surface_set_device_scale(mask, pen->scale, pen->scale);
  return mask;
}

void lash_pen_finish(LashPen *pen)
{
  if (pen->highest != NULL) {
    cairo_surface_t *mask = make_mask(pen);
    cairo_mask_surface(pen->cr, mask, pen->left, pen->top);
    cairo_surface_destroy(mask);
  } else {
    cairo_set_line_width(pen->cr, pen->line_width);
    cairo_set_line_join(pen->cr, CAIRO_LINE_JOIN_ROUND);
    cairo_stroke(pen->cr);
  }
  cairo_restore(pen->cr);
  g_free(pen->highest);
  g_free(pen->lowest);
  g_free(pen);
}
