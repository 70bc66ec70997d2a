/* A view of a machine as a picture that is fit for a report. Any thread may render; the physical view and the plots
 * solve the machine first, which may take long. */
#pragma once

#include "blocks/lash-machine.h"
#include "draw/lash-picture.h"
#include "draw/lash-theme.h"

typedef enum {
  LASH_VIEW_SCHEMATIC,
  LASH_VIEW_PHYSICAL,
  LASH_VIEW_PLOTS
} LashView;

typedef struct {
  LashView view;
  double time;            /* The instant that the physical view shows, in s. */
  double width, height;   /* In user units; 0 for the view's own size. */
  const LashTheme *theme; /* NULL for the light one. */
  bool thumbnail;         /* The physical view then leaves out its words and its loupe. */
} LashRenderOptions;

/* Both fail, with the machine's first error, if the view needs a solution and there is none. */
cairo_surface_t *lash_render_image(LashMachine *machine, const LashRenderOptions *options, double scale,
                                   GError **error);
/* PNG, SVG or PDF, by the name's extension. */
bool lash_render_save(LashMachine *machine, const LashRenderOptions *options, const char *path, GError **error);
