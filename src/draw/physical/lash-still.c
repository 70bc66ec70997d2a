#include "draw/physical/lash-still.h"

#include "engine/lash-run.h"

#include <math.h>

#define INSTANTS 400
#define USUAL_FRAME ((LashBox){0, 0, 1000, 400})
/* A frame narrower than this has no room for the loupe. */
#define LOUPE_FRAME 560
#define THUMBNAIL_FILL 0.88
#define THUMBNAIL_ZOOM 2
#define LEAST_ZOOM 0.7
#define LARGEST_SIDE 2400

struct LashStill {
  LashMachine *machine;
  LashExtent extent;
  LashPose *pose;
};

LashScene *lash_still_lay_out(const LashStill *still, const LashTheme *theme, double width, double height,
                              LashShot *shot)
{
  const LashValue *view =
      lash_value_get(lash_document_section(still->machine->document, LASH_SECTION_VIEW), "physical");
  *shot = (LashShot){theme, still->pose, {0, 0, width, height}, .hovered = -1};
  shot->loupe = width >= LOUPE_FRAME && lash_scene_read_loupe(view) ? lash_scene_find_contact(still->machine) : -1;
  return lash_scene_new(still->machine, &still->extent, lash_shot_room(shot), lash_scene_read_exaggeration(view));
}

/* What comes after the instant only serves the scales, so a run may fail there. */
static bool solve(LashStill *still, double time, GError **error)
{
  g_autoptr(LashRun) run = lash_run_new(still->machine->system, NULL);
  double stop = fmax(still->machine->stop, time);
  for (int i = 0; i <= INSTANTS;) {
    double instant = stop * i / INSTANTS;
    bool wanted = !still->pose && (time <= instant || i == INSTANTS);
    if (!lash_run_reach(run, wanted ? time : instant, still->pose ? NULL : error))
      break;
    g_autoptr(LashPose) pose = lash_run_pose(run, wanted ? time : instant);
    lash_extent_include(&still->extent, pose);
    if (wanted)
      still->pose = g_steal_pointer(&pose);
    else
      i++;
  }
  return still->pose != NULL;
}

LashStill *lash_still_new(LashMachine *machine, double time, GError **error)
{
  g_autoptr(LashStill) still = g_new0(LashStill, 1);
  still->machine = lash_machine_ref(machine);
  return solve(still, time, error) ? g_steal_pointer(&still) : NULL;
}

void lash_still_free(LashStill *still)
{
  g_clear_pointer(&still->pose, lash_pose_free);
  lash_extent_clear(&still->extent);
  lash_machine_unref(still->machine);
  g_free(still);
}

/* A large machine gets a larger frame, until it can be read or the picture is as large as is of use. */
void lash_still_get_size(const LashStill *still, double *width, double *height)
{
  LashBox frame = USUAL_FRAME;
  for (;;) {
    LashShot shot;
    g_autoptr(LashScene) scene = lash_still_lay_out(still, NULL, frame.width, frame.height, &shot);
    if (lash_shot_resolve(&shot, scene).zoom >= LEAST_ZOOM || frame.width >= LARGEST_SIDE)
      break;
    frame.width = fmin(round(1.2 * frame.width), LARGEST_SIDE);
    frame.height = round(1.3 * frame.height);
  }
  *width = frame.width;
  *height = frame.height;
}

void lash_still_paint(const LashStill *still, cairo_t *cr, const LashTheme *theme, double width, double height)
{
  LashShot shot;
  g_autoptr(LashScene) scene = lash_still_lay_out(still, theme, width, height, &shot);
  g_autoptr(LashMarks) marks = lash_marks_new();
  lash_shot_draw(&shot, scene, cr, marks);
}

/* It is recorded first, to learn how much of its scene is only room for words and for motion. */
void lash_still_paint_thumbnail(const LashStill *still, cairo_t *cr, const LashTheme *theme, double width,
                                double height)
{
  g_autoptr(LashScene) scene = lash_scene_new(still->machine, &still->extent, (LashRoom){0.8 * width, 1.3 * height}, 0);
  /* In one row, however long. */
  scene->bounds = lash_figures_pack(scene->figures, (LashRoom){G_MAXFLOAT, G_MAXFLOAT});
  g_autoptr(LashMarks) marks = lash_marks_new();
  LashShot shot = {theme, still->pose, lash_box_grow(scene->bounds, 40), .loupe = -1, .hovered = -1, .bare = true};
  cairo_surface_t *recording = cairo_recording_surface_create(CAIRO_CONTENT_COLOR_ALPHA, NULL);
  cairo_t *recorder = cairo_create(recording);
  lash_shot_draw(&shot, scene, recorder, marks);
  cairo_destroy(recorder);

  LashBox ink;
  cairo_recording_surface_ink_extents(recording, &ink.x, &ink.y, &ink.width, &ink.height);
  cairo_surface_destroy(recording);
  double zoom = fmin(THUMBNAIL_ZOOM, THUMBNAIL_FILL * fmin(width / ink.width, height / ink.height));
  cairo_save(cr);
  cairo_translate(cr, width / 2 - zoom * (ink.x + ink.width / 2), height / 2 - zoom * (ink.y + ink.height / 2));
  cairo_scale(cr, zoom, zoom);
  lash_shot_draw(&shot, scene, cr, marks);
  cairo_restore(cr);
}
