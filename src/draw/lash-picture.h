/* Any drawing as an image, or as a PNG, SVG or PDF file. */
#pragma once

#include "draw/lash-theme.h"

#include <cairo.h>
#include <glib.h>
#include <stdbool.h>

typedef struct {
  double width, height; /* In user units: pixels of a screen at scale 1. */
  void (*paint)(cairo_t *cr, double width, double height, gpointer data);
  gpointer data;
} LashPicture;

/* An image of the theme's paper, for the screen. Its device scale is the given one, or less for a huge image. */
cairo_surface_t *lash_paper_new(const LashTheme *theme, double width, double height, double scale);
/* At so many pixels to the unit, or fewer if the image would be too large to hold. */
cairo_surface_t *lash_picture_to_image(const LashPicture *picture, double scale);
/* The format follows from the name's extension. The file is replaced whole or not at all. */
bool lash_picture_save(const LashPicture *picture, const char *path, GError **error);
