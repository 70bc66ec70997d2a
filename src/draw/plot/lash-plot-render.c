#include "draw/plot/lash-plot-render.h"

#include "base/lash-problem.h"
#include "draw/plot/lash-plot-cursor.h"
#include "draw/plot/lash-plot-draw.h"
#include "live/lash-replay.h"

#include <math.h>

/* Keeps a piece, which is not thinned, from growing with the run. */
#define ADVANCES_PER_PIECE 4096

static LashTrajectory *solve(LashMachine *machine, const GPtrArray *panels)
{
  g_autoptr(LashStage) stage = lash_stage_new(machine, machine, lash_panels_need_ledger(panels), 0);
  g_autoptr(LashRecorder) recorder = lash_recorder_new(stage, NULL);
  g_auto(GStrv) signals = lash_panels_signals(panels);
  LashTrajectory *run = lash_trajectory_new(false);

  lash_recorder_set_signals(recorder, signals);
  for (guint64 i = 1; lash_recorder_advance(recorder, machine->stop); i++)
    if (i % ADVANCES_PER_PIECE == 0)
      lash_trajectory_append(run, lash_recorder_take(recorder));
  lash_trajectory_append(run, lash_recorder_take(recorder));
  return run;
}

bool lash_plot_render(cairo_t *cr, LashMachine *machine, const LashTheme *theme, double width, double height,
                      double time, GError **error)
{
  g_autoptr(GPtrArray) panels = lash_panels_read(machine->document, machine);
  g_autoptr(LashTrajectory) run = solve(machine, panels);
  LashPlotScene scene = {.panels = panels, .run = run, .window = {0, machine->stop, (int)(2 * width)}};
  g_autoptr(LashReplay) replay = lash_replay_plan(run, panels, scene.window);

  if (replay != NULL && lash_replay_run(replay, NULL))
    lash_trajectory_learn(run, replay->studies);

  g_autoptr(LashPlotLayout) layout = lash_plot_layout_new(&scene, width, height);
  lash_plot_draw(cr, layout, theme);
  if (!isnan(time)) {
    g_autoptr(LashFrame) frame = lash_frame_plan(run, time, NULL, lash_panels_signals(panels));
    lash_frame_run(frame);
    lash_plot_draw_frame(cr, layout, frame, theme);
  }
  return run->problems == NULL || lash_problems_check(run->problems, error);
}
