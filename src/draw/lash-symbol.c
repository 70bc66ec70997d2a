#include "draw/lash-symbol.h"

#include <math.h>
#include <string.h>

#define LINE_WIDTH 1.6
#define THIN_WIDTH 1.0

static const LashFont letters_font = {.size = 12};

void lash_path_rounded_box(cairo_t *cr, LashBox box, double radius)
{
  double r = fmin(radius, fmin(box.width, box.height) / 2);
  if (r <= 0) {
    cairo_rectangle(cr, box.x, box.y, box.width, box.height);
    return;
  }
  cairo_new_sub_path(cr);
  cairo_arc(cr, box.x + box.width - r, box.y + r, r, -G_PI_2, 0);
  cairo_arc(cr, box.x + box.width - r, box.y + box.height - r, r, 0, G_PI_2);
  cairo_arc(cr, box.x + r, box.y + box.height - r, r, G_PI_2, G_PI);
  cairo_arc(cr, box.x + r, box.y + r, r, G_PI, 3 * G_PI_2);
  cairo_close_path(cr);
}

/* radius is that of the tips. */
static void add_wheel(cairo_t *cr, double x, double y, double radius, int teeth)
{
  static const double corners[] = {-0.3, -0.15, 0.15, 0.3};
  double pitch = 2 * G_PI / teeth;
  double root = radius - fmin(0.5 * pitch * radius, 0.3 * radius);

  cairo_new_sub_path(cr);
  for (int tooth = 0; tooth < teeth; tooth++) {
    for (int i = 0; i < 4; i++) {
      double angle = (tooth + corners[i]) * pitch, r = i == 0 || i == 3 ? root : radius;
      cairo_line_to(cr, x + r * cos(angle), y + r * sin(angle));
    }
  }
  cairo_close_path(cr);
}

static const char *read_numbers(const char *path, double *numbers, int n)
{
  for (int i = 0; i < n; i++) {
    char *end;
    numbers[i] = g_ascii_strtod(path, &end);
    path = end;
  }
  return path;
}

/* Adds the piece that the path begins with, and returns the rest. */
static const char *add_piece(cairo_t *cr, const char *path)
{
  double n[6];
  switch (*path++) {
  case 'M':
    path = read_numbers(path, n, 2);
    cairo_move_to(cr, n[0], n[1]);
    break;
  case 'L':
    path = read_numbers(path, n, 2);
    cairo_line_to(cr, n[0], n[1]);
    break;
  case 'C':
    path = read_numbers(path, n, 6);
    cairo_curve_to(cr, n[0], n[1], n[2], n[3], n[4], n[5]);
    break;
  case 'Z':
    cairo_close_path(cr);
    break;
  case 'R':
    path = read_numbers(path, n, 5);
    lash_path_rounded_box(cr, (LashBox){n[0], n[1], n[2], n[3]}, n[4]);
    break;
  case 'O':
    path = read_numbers(path, n, 3);
    cairo_new_sub_path(cr);
    cairo_arc(cr, n[0], n[1], n[2], 0, 2 * G_PI);
    cairo_close_path(cr);
    break;
  case 'A':
    path = read_numbers(path, n, 5);
    cairo_new_sub_path(cr);
    cairo_arc(cr, n[0], n[1], n[2], n[3] * G_PI / 180, n[4] * G_PI / 180);
    break;
  case 'G':
    path = read_numbers(path, n, 4);
    add_wheel(cr, n[0], n[1], n[2], (int)n[3]);
    break;
  default:
    break;
  }
  return path;
}

static void add_path(cairo_t *cr, const char *path)
{
  while (*path)
    path = add_piece(cr, path);
}

static void draw_stroke(cairo_t *cr, const LashStroke *stroke, LashDomain domain, const LashTheme *theme, double weight)
{
  add_path(cr, stroke->path);
  if (stroke->ink != LASH_INK_LINE && stroke->ink != LASH_INK_THIN) {
    LashColour fills[] = {[LASH_INK_SOLID] = theme->ink,
                          [LASH_INK_PAPER] = theme->paper,
                          [LASH_INK_METAL] = theme->metal,
                          [LASH_INK_BODY] = theme->tint[domain]};
    lash_colour_use(cr, fills[stroke->ink], 1);
    cairo_fill_preserve(cr);
  }
  if (stroke->ink == LASH_INK_SOLID) {
    cairo_new_path(cr);
    return;
  }
  lash_colour_use(cr, theme->ink, 1);
  cairo_set_line_width(cr, weight * (stroke->ink == LASH_INK_THIN ? THIN_WIDTH : LINE_WIDTH));
  cairo_stroke(cr);
}

static void draw_letters(cairo_t *cr, const char *path, const cairo_matrix_t *pose, const LashTheme *theme)
{
  double at[2];
  const char *text = read_numbers(path, at, 2);
  cairo_matrix_transform_point(pose, &at[0], &at[1]);
  lash_colour_use(cr, theme->ink, 1);
  lash_text_draw(cr, text + strspn(text, " "), letters_font, at[0], at[1], 0.5, 0.5);
}

static void draw_posed(cairo_t *cr, const LashStroke *symbol, LashDomain domain, const cairo_matrix_t *pose,
                       const LashTheme *theme, double weight)
{
  cairo_matrix_t shift;
  cairo_matrix_init_translate(&shift, pose->x0, pose->y0);
  for (const LashStroke *stroke = symbol; stroke->path; stroke++) {
    const cairo_matrix_t *own = stroke->unturned ? &shift : pose;
    cairo_save(cr);
    cairo_new_path(cr);
    if (stroke->ink == LASH_INK_LETTERS) {
      draw_letters(cr, stroke->path, own, theme);
    } else {
      cairo_transform(cr, own);
      cairo_set_line_join(cr, CAIRO_LINE_JOIN_ROUND);
      draw_stroke(cr, stroke, domain, theme, theme->high_contrast ? 1.2 * weight : weight);
    }
    cairo_restore(cr);
  }
}

void lash_symbol_draw(cairo_t *cr, const LashStroke *symbol, LashDomain domain, LashPlacement placement,
                      const LashTheme *theme)
{
  cairo_matrix_t pose;
  cairo_matrix_init_translate(&pose, placement.x, placement.y);
  cairo_matrix_rotate(&pose, placement.turns * G_PI_2);
  cairo_matrix_scale(&pose, placement.flipped ? -1 : 1, 1);
  draw_posed(cr, symbol, domain, &pose, theme, 1);
}

static LashBox measure_symbol(cairo_t *cr, const LashStroke *symbol)
{
  double left, top, right, bottom;
  cairo_new_path(cr);
  for (const LashStroke *stroke = symbol; stroke->path; stroke++) {
    if (stroke->ink != LASH_INK_LETTERS)
      add_path(cr, stroke->path);
  }
  cairo_path_extents(cr, &left, &top, &right, &bottom);
  cairo_new_path(cr);
  return lash_box_grow((LashBox){left, top, right - left, bottom - top}, LINE_WIDTH);
}

void lash_symbol_draw_icon(cairo_t *cr, const LashStroke *symbol, LashDomain domain, LashBox box,
                           const LashTheme *theme)
{
  LashBox extent = measure_symbol(cr, symbol);
  double scale = fmin(1, fmin(box.width / extent.width, box.height / extent.height));
  cairo_matrix_t pose;
  cairo_matrix_init_translate(&pose, -extent.x - extent.width / 2, -extent.y - extent.height / 2);

  cairo_save(cr);
  cairo_translate(cr, box.x + box.width / 2, box.y + box.height / 2);
  cairo_scale(cr, scale, scale);
  /* Lines thin more slowly than the symbol shrinks, so that a small icon doesn't fade. */
  draw_posed(cr, symbol, domain, &pose, theme, 1 / sqrt(scale));
  cairo_restore(cr);
}
