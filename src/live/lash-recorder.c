#include "live/lash-recorder.h"

#include "base/lash-problem.h"

#include <math.h>

#define STEPS_PER_WAYPOINT 32
#define POSES_PER_RUN 200
/* Poses at uneven times don't keep meeting a periodic motion at the same phase. */
#define GOLDEN_RATIO 0.6180339887498949

struct LashRecorder {
  LashStage *stage;
  LashRun *run;
  bool failed;
  double time; /* Within the current step. */
  guint64 steps, steps_at_waypoint;
  double next_pose, pose_phase;
  GArray *touching; /* The laws whose flanks touch. */
  LashExtent extent;
  GStrv signals;
  GPtrArray *extras;
  LashPiece *piece;
};

void lash_piece_free(LashPiece *piece)
{
  g_ptr_array_unref(piece->studies);
  g_ptr_array_unref(piece->waypoints);
  g_array_unref(piece->changes);
  lash_extent_clear(&piece->extent);
  g_clear_pointer(&piece->problems, g_ptr_array_unref);
  lash_stage_unref(piece->stage);
  g_free(piece);
}

static void begin_overviews(LashRecorder *recorder)
{
  GPtrArray *studies = recorder->piece->studies;
  double width = recorder->stage->solved->stop / LASH_BINS_PER_RUN;

  g_ptr_array_set_size(studies, 0);
  for (int i = 0; recorder->signals != NULL && recorder->signals[i] != NULL; i++)
    g_ptr_array_add(studies,
                    lash_study_new(LASH_STUDY_OVERVIEW, recorder->signals[i], NULL, recorder->time, INFINITY, width));
  lash_studies_enter(studies, recorder->stage);
}

static void begin_piece(LashRecorder *recorder)
{
  recorder->piece = g_new(LashPiece, 1);
  *recorder->piece = (LashPiece){
      .stage = lash_stage_ref(recorder->stage),
      .from = recorder->time,
      .studies = lash_studies_new(),
      .waypoints = g_ptr_array_new_with_free_func((GDestroyNotify)lash_waypoint_unref),
      .changes = g_array_new(FALSE, FALSE, sizeof(LashFlankChange)),
  };
  begin_overviews(recorder);
}

static void note_waypoint(LashRecorder *recorder)
{
  LashCheckpoint *checkpoint = lash_run_checkpoint(recorder->run);

  if (checkpoint == NULL)
    return;
  g_ptr_array_add(recorder->piece->waypoints, lash_waypoint_new(recorder->stage, checkpoint, recorder->steps));
  recorder->steps_at_waypoint = recorder->steps;
}

static void note_failure(LashRecorder *recorder, const GError *error)
{
  const GPtrArray *culprits = lash_run_culprits(recorder->run);

  recorder->failed = true;
  recorder->piece->problems = lash_problems_new();

  LashProblem *problem = lash_problems_add(recorder->piece->problems, LASH_SEVERITY_ERROR, NULL, "%s", error->message);
  for (guint i = 0; culprits != NULL && i < culprits->len; i++)
    lash_problem_add_block(problem, culprits->pdata[i]);
}

static void note_changes(LashRecorder *recorder)
{
  int n;
  const LashChange *changes = lash_run_changes(recorder->run, &n);

  for (int i = 0; i < n; i++) {
    LashFlankChange change = {recorder->time, changes[i].law, changes[i].contact};
    if (changes[i].contact == changes[i].contact_before)
      continue;

    g_array_append_val(recorder->piece->changes, change);
    for (guint k = 0; changes[i].contact_before != 0 && k < recorder->touching->len; k++)
      if (g_array_index(recorder->touching, int, k) == change.law)
        g_array_remove_index_fast(recorder->touching, k);
    if (change.flank != 0)
      g_array_append_val(recorder->touching, change.law);
  }
}

static bool take_step(LashRecorder *recorder)
{
  g_autoptr(GError) error = NULL;

  if (recorder->steps == 0 || recorder->steps - recorder->steps_at_waypoint >= STEPS_PER_WAYPOINT)
    note_waypoint(recorder);
  if (!lash_run_step(recorder->run, &error)) {
    note_failure(recorder, error);
    return false;
  }
  recorder->steps++;
  note_changes(recorder);
  return true;
}

static void note_pose(LashRecorder *recorder, double time)
{
  g_autoptr(LashPose) pose = lash_run_pose(recorder->run, time);

  lash_extent_include(&recorder->extent, pose);
  recorder->pose_phase = fmod(recorder->pose_phase + GOLDEN_RATIO, 1);
  recorder->next_pose = time + recorder->stage->solved->stop / POSES_PER_RUN * (0.5 + recorder->pose_phase);
}

static void note_peak(LashRecorder *recorder, int law, LashStretch stretch)
{
  LashProbe probe = lash_probe(law, LASH_ASPECT_FORCE);
  LashBin known = {.min = recorder->extent.low->laws[law].force, .max = recorder->extent.high->laws[law].force};
  LashPolynomial trace;

  lash_run_trace(recorder->run, &probe, &trace);
  if (lash_bin_holds(&known, &trace))
    return;

  LashExtrema extrema =
      lash_polynomial_extrema(&trace, lash_stretch_tau(stretch, stretch.from), lash_stretch_tau(stretch, stretch.to));
  recorder->extent.low->laws[law].force = fmin(known.min, extrema.min);
  recorder->extent.high->laws[law].force = fmax(known.max, extrema.max);
}

LashRecorder *lash_recorder_new(LashStage *stage, LashRecorder *before)
{
  LashRecorder *recorder = g_new0(LashRecorder, 1);
  const LashSystem *system = stage->solved->system;

  recorder->stage = lash_stage_ref(stage);
  recorder->time = before != NULL ? before->time : 0;
  recorder->run = before != NULL ? lash_run_new_carried(system, before->run, before->time, before->time)
                                 : lash_run_new(system, &stage->options);
  recorder->touching = g_array_new(FALSE, FALSE, sizeof(int));
  recorder->extras = lash_studies_new();
  begin_piece(recorder);

  /* With a step in hand there is always a state to carry over. */
  if (take_step(recorder))
    note_pose(recorder, recorder->time);
  else
    lash_extent_include(&recorder->extent, lash_system_start(system));
  return recorder;
}

void lash_recorder_free(LashRecorder *recorder)
{
  lash_piece_free(recorder->piece);
  g_ptr_array_unref(recorder->extras);
  g_strfreev(recorder->signals);
  lash_extent_clear(&recorder->extent);
  g_array_unref(recorder->touching);
  lash_run_free(recorder->run);
  lash_stage_unref(recorder->stage);
  g_free(recorder);
}

void lash_recorder_set_signals(LashRecorder *recorder, GStrv signals)
{
  g_strfreev(recorder->signals);
  recorder->signals = g_strdupv(signals);
  begin_overviews(recorder);
}

void lash_recorder_set_studies(LashRecorder *recorder, GPtrArray *studies)
{
  g_ptr_array_extend_and_steal(recorder->extras, studies);
  lash_studies_enter(recorder->extras, recorder->stage);
}

bool lash_recorder_advance(LashRecorder *recorder, double until)
{
  if (recorder->failed || recorder->time >= until)
    return false;
  if (recorder->time >= lash_run_step_end(recorder->run) && !take_step(recorder))
    return false;

  /* A machine at rest takes steps of any length, but the bins to fill must stay few. */
  LashStretch stretch = {lash_run_step_start(recorder->run), lash_run_step_end(recorder->run), recorder->time};
  stretch.to = MIN(MIN(stretch.end, until), recorder->time + recorder->stage->solved->stop);
  if (stretch.to <= stretch.from)
    return stretch.end <= stretch.from;

  lash_studies_feed(recorder->piece->studies, recorder->run, stretch.from, stretch.to);
  lash_studies_feed(recorder->extras, recorder->run, stretch.from, stretch.to);
  for (guint i = 0; i < recorder->touching->len; i++)
    note_peak(recorder, g_array_index(recorder->touching, int, i), stretch);
  for (int i = 0; i < 2 * POSES_PER_RUN && recorder->next_pose < stretch.to; i++)
    note_pose(recorder, MAX(recorder->next_pose, stretch.from));
  recorder->time = stretch.to;
  return true;
}

LashPiece *lash_recorder_take(LashRecorder *recorder)
{
  LashPiece *piece = recorder->piece;

  piece->to = recorder->time;
  lash_extent_merge(&piece->extent, &recorder->extent);
  for (guint i = 0; i < piece->studies->len; i++)
    ((LashStudy *)piece->studies->pdata[i])->to = piece->to;
  if (piece->to >= recorder->stage->solved->stop) {
    g_ptr_array_extend_and_steal(piece->studies, recorder->extras);
    recorder->extras = lash_studies_new();
  }
  lash_studies_finish(piece->studies);
  begin_piece(recorder);
  return piece;
}

const LashStage *lash_recorder_stage(const LashRecorder *recorder)
{
  return recorder->stage;
}

double lash_recorder_time(const LashRecorder *recorder)
{
  return recorder->time;
}

bool lash_recorder_has_failed(const LashRecorder *recorder)
{
  return recorder->failed;
}
