#include "live/lash-recorder.h"

#include "base/lash-problem.h"

#include <math.h>

#define STEPS_PER_WAYPOINT 32
#define POSES_PER_RUN 200
/* Poses at uneven times don't keep meeting a periodic motion at the same phase. */
#define GOLDEN_RATIO 0.6180339887498949

/* How far a recorder has come. */
typedef struct {
  LashRun *run;
  bool failed;
  double time; /* Within the current step. */
  guint64 steps, steps_at_waypoint;
  double next_pose, pose_phase;
  GArray *touching; /* The laws whose flanks touch, as those of a mesh or a cam without play always do. */
} Place;

struct LashRecorder {
  LashSegment *segment;
  Place at;
  LashExtent extent;
  GArray *peaks;
  double since; /* When its segment began. */
  GStrv signals;
  GPtrArray *extras;
  LashChunk *chunk;
};

void lash_chunk_free(LashChunk *chunk)
{
  g_ptr_array_unref(chunk->queries);
  g_ptr_array_unref(chunk->waypoints);
  g_array_unref(chunk->changes);
  g_clear_pointer(&chunk->peaks, g_array_unref);
  lash_extent_clear(&chunk->extent);
  g_clear_pointer(&chunk->problems, g_ptr_array_unref);
  lash_segment_unref(chunk->segment);
  g_free(chunk);
}

static void begin_overviews(LashRecorder *recorder)
{
  GPtrArray *queries = recorder->chunk->queries;
  double width = recorder->segment->solved->stop / LASH_BINS_PER_RUN;

  g_ptr_array_set_size(queries, 0);
  for (int i = 0; recorder->signals != NULL && recorder->signals[i] != NULL; i++)
    g_ptr_array_add(queries, lash_plot_query_new(LASH_PLOT_QUERY_OVERVIEW, recorder->signals[i], NULL,
                                                 recorder->at.time, INFINITY, width));
  lash_plot_queries_enter(queries, recorder->segment);
}

static void begin_chunk(LashRecorder *recorder)
{
  recorder->chunk = g_new(LashChunk, 1);
  *recorder->chunk = (LashChunk){
      .segment = lash_segment_ref(recorder->segment),
      .from = recorder->at.time,
      .queries = lash_plot_queries_new(),
      .waypoints = g_ptr_array_new_with_free_func((GDestroyNotify)lash_waypoint_unref),
      .changes = g_array_new(FALSE, FALSE, sizeof(LashFlankChange)),
  };
  begin_overviews(recorder);
}

static void note_waypoint(LashRecorder *recorder)
{
  LashCheckpoint *checkpoint = lash_run_checkpoint(recorder->at.run);

  if (checkpoint == NULL)
    return;
  g_ptr_array_add(recorder->chunk->waypoints, lash_waypoint_new(recorder->segment, checkpoint, recorder->at.steps));
  recorder->at.steps_at_waypoint = recorder->at.steps;
}

static void note_failure(LashRecorder *recorder, const GError *error)
{
  const GPtrArray *culprits = lash_run_culprits(recorder->at.run);

  recorder->at.failed = true;
  recorder->chunk->problems = lash_problems_new();

  LashProblem *problem = lash_problems_add(recorder->chunk->problems, LASH_SEVERITY_ERROR, NULL, "%s", error->message);
  for (guint i = 0; culprits != NULL && i < culprits->len; i++)
    lash_problem_add_block(problem, culprits->pdata[i]);
}

static void note_changes(LashRecorder *recorder)
{
  int n;
  const LashChange *changes = lash_run_changes(recorder->at.run, &n);

  for (int i = 0; i < n; i++) {
    LashFlankChange change = {recorder->at.time, changes[i].law, changes[i].contact};
    int struck = changes[i].blow.flank;
    bool rebounds = struck != 0 && struck != changes[i].contact && struck != changes[i].contact_before;

    if (rebounds)
      g_array_append_vals(recorder->chunk->changes, &(LashFlankChange){recorder->at.time, change.law, struck}, 1);
    else if (changes[i].contact == changes[i].contact_before)
      continue;

    g_array_append_val(recorder->chunk->changes, change);
    for (guint k = 0; changes[i].contact_before != 0 && k < recorder->at.touching->len; k++)
      if (g_array_index(recorder->at.touching, int, k) == change.law)
        g_array_remove_index_fast(recorder->at.touching, k);
    if (change.flank != 0)
      g_array_append_val(recorder->at.touching, change.law);
  }
}

static bool take_step(LashRecorder *recorder)
{
  g_autoptr(GError) error = NULL;

  if (recorder->at.steps == 0 || recorder->at.steps - recorder->at.steps_at_waypoint >= STEPS_PER_WAYPOINT)
    note_waypoint(recorder);
  if (!lash_run_step(recorder->at.run, &error)) {
    note_failure(recorder, error);
    return false;
  }
  recorder->at.steps++;
  note_changes(recorder);
  return true;
}

static void plan_pose(LashRecorder *recorder, double time)
{
  recorder->at.pose_phase = fmod(recorder->at.pose_phase + GOLDEN_RATIO, 1);
  recorder->at.next_pose = time + recorder->segment->solved->stop / POSES_PER_RUN * (0.5 + recorder->at.pose_phase);
}

static void note_pose(LashRecorder *recorder, double time)
{
  g_autoptr(LashPose) pose = lash_run_pose(recorder->at.run, time);

  lash_extent_include(&recorder->extent, pose);
  plan_pose(recorder, time);
}

static void note_peak(LashRecorder *recorder, int law, LashStepInterval part)
{
  LashProbe probe = lash_probe(law, LASH_ASPECT_FORCE);
  LashBin known = {.min = recorder->extent.low->laws[law].force, .max = recorder->extent.high->laws[law].force};
  LashPeak *peak = &g_array_index(recorder->peaks, LashPeak, law);
  LashPolynomial trace;

  lash_run_trace(recorder->at.run, &probe, &trace);
  if (lash_laws_get(lash_run_laws(recorder->at.run), law)->relative)
    peak->impulse +=
        (part.end - part.start) * (lash_polynomial_integral(&trace, lash_step_interval_tau(part, part.to)) -
                                   lash_polynomial_integral(&trace, lash_step_interval_tau(part, part.from)));
  if (peak->force > 0 && lash_polynomial_is_enclosed(&trace, known.min, known.max))
    return;

  LashExtrema extrema =
      lash_polynomial_extrema(&trace, lash_step_interval_tau(part, part.from), lash_step_interval_tau(part, part.to));
  recorder->extent.low->laws[law].force = fmin(known.min, extrema.min);
  recorder->extent.high->laws[law].force = fmax(known.max, extrema.max);

  double tau = extrema.max >= -extrema.min ? extrema.max_at : extrema.min_at;
  lash_peak_raise(peak, (LashPeak){fmax(extrema.max, -extrema.min), part.start + tau * (part.end - part.start)});
}

LashRecorder *lash_recorder_new(LashSegment *segment, LashRecorder *before)
{
  LashRecorder *recorder = g_new0(LashRecorder, 1);
  const LashSystem *system = segment->solved->system;

  recorder->segment = lash_segment_ref(segment);
  recorder->at.time = recorder->since = before != NULL ? before->at.time : 0;
  recorder->at.run = before != NULL ? lash_run_new_carried(system, before->at.run, before->at.time, before->at.time)
                                    : lash_run_new(system, &segment->options);
  recorder->at.touching = g_array_new(FALSE, FALSE, sizeof(int));
  recorder->peaks = g_array_set_size(g_array_new(FALSE, TRUE, sizeof(LashPeak)), lash_system_start(system)->n_laws);
  recorder->extras = lash_plot_queries_new();
  for (int law = 0; law < lash_system_start(system)->n_laws; law++) {
    if (lash_laws_get(lash_system_laws(system), law)->type == LASH_LAW_SHIFTED_SPRING)
      g_array_append_val(recorder->at.touching, law);
  }
  begin_chunk(recorder);

  /* With a step in hand there is always a state to carry over. */
  if (take_step(recorder))
    note_pose(recorder, recorder->at.time);
  else
    lash_extent_include(&recorder->extent, lash_system_start(system));
  return recorder;
}

void lash_recorder_free(LashRecorder *recorder)
{
  lash_chunk_free(recorder->chunk);
  g_ptr_array_unref(recorder->extras);
  g_strfreev(recorder->signals);
  lash_extent_clear(&recorder->extent);
  g_array_unref(recorder->at.touching);
  g_array_unref(recorder->peaks);
  lash_run_free(recorder->at.run);
  lash_segment_unref(recorder->segment);
  g_free(recorder);
}

void lash_recorder_set_signals(LashRecorder *recorder, GStrv signals)
{
  g_strfreev(recorder->signals);
  recorder->signals = g_strdupv(signals);
  begin_overviews(recorder);
}

void lash_recorder_set_queries(LashRecorder *recorder, GPtrArray *queries)
{
  g_ptr_array_extend_and_steal(recorder->extras, queries);
  lash_plot_queries_enter(recorder->extras, recorder->segment);
}

bool lash_recorder_advance(LashRecorder *recorder, double until)
{
  if (recorder->at.failed || recorder->at.time >= until)
    return false;
  if (recorder->at.time >= lash_run_step_end(recorder->at.run) && !take_step(recorder))
    return false;

  /* A machine at rest takes steps of any length, but the bins to fill must stay few. */
  LashStepInterval part = {lash_run_step_start(recorder->at.run), lash_run_step_end(recorder->at.run),
                           recorder->at.time};
  part.to = MIN(MIN(part.end, until), recorder->at.time + recorder->segment->solved->stop);
  if (part.to <= part.from)
    return part.end <= part.from;

  lash_plot_queries_feed(recorder->chunk->queries, recorder->at.run, part.from, part.to);
  lash_plot_queries_feed(recorder->extras, recorder->at.run, part.from, part.to);
  for (guint i = 0; i < recorder->at.touching->len; i++)
    note_peak(recorder, g_array_index(recorder->at.touching, int, i), part);
  for (int i = 0; i < 2 * POSES_PER_RUN && recorder->at.next_pose < part.to; i++)
    note_pose(recorder, MAX(recorder->at.next_pose, part.from));
  recorder->at.time = part.to;
  return true;
}

LashChunk *lash_recorder_take(LashRecorder *recorder)
{
  LashChunk *chunk = recorder->chunk;

  chunk->to = recorder->at.time;
  lash_extent_merge(&chunk->extent, &recorder->extent);
  chunk->since = recorder->since;
  chunk->peaks = g_array_copy(recorder->peaks);
  for (guint i = 0; i < chunk->queries->len; i++)
    ((LashPlotQuery *)chunk->queries->pdata[i])->to = chunk->to;
  if (chunk->to >= recorder->segment->solved->stop) {
    g_ptr_array_extend_and_steal(chunk->queries, recorder->extras);
    recorder->extras = lash_plot_queries_new();
  }
  lash_plot_queries_finish(chunk->queries);
  begin_chunk(recorder);
  return chunk;
}

LashRecorder *lash_recorder_fork(LashRecorder *recorder)
{
  if (recorder->at.failed || recorder->extras->len > 0 || recorder->at.time != lash_run_step_end(recorder->at.run))
    return NULL;

  g_autoptr(LashCheckpoint) checkpoint = lash_run_checkpoint(recorder->at.run);
  if (checkpoint == NULL)
    return NULL;

  LashRecorder *fork = g_memdup2(recorder, sizeof *recorder);
  lash_segment_ref(fork->segment);
  fork->at.run = lash_run_new(fork->segment->solved->system, &fork->segment->options);
  lash_run_restore(fork->at.run, checkpoint);
  fork->at.touching = g_array_copy(recorder->at.touching);
  fork->extent = (LashExtent){0};
  lash_extent_merge(&fork->extent, &recorder->extent);
  fork->peaks = g_array_copy(recorder->peaks);
  for (guint law = 0; law < fork->peaks->len; law++)
    g_array_index(fork->peaks, LashPeak, law).impulse = 0;
  fork->signals = g_strdupv(recorder->signals);
  fork->extras = lash_plot_queries_new();
  begin_chunk(fork);
  return fork;
}

bool lash_recorder_skip(LashRecorder *recorder)
{
  if (!take_step(recorder) || lash_run_step_end(recorder->at.run) >= recorder->segment->solved->stop)
    return false;
  recorder->at.time = lash_run_step_end(recorder->at.run);
  while (recorder->at.next_pose < recorder->at.time)
    plan_pose(recorder, recorder->at.next_pose);
  return true;
}

static void append_chunk(LashChunk *chunk, LashChunk *later)
{
  for (guint i = 0; i < chunk->queries->len; i++)
    lash_envelope_merge(((LashPlotQuery *)chunk->queries->pdata[i])->envelope,
                        ((LashPlotQuery *)later->queries->pdata[i])->envelope);
  for (guint i = 0; i < later->waypoints->len; i++)
    g_ptr_array_add(chunk->waypoints, lash_waypoint_ref(later->waypoints->pdata[i]));
  g_array_append_vals(chunk->changes, later->changes->data, later->changes->len);
  chunk->problems = g_steal_pointer(&later->problems);
}

void lash_recorder_join(LashRecorder *recorder, LashRecorder *fork)
{
  Place earlier = recorder->at;

  append_chunk(recorder->chunk, fork->chunk);
  lash_extent_merge(&recorder->extent, &fork->extent);
  for (guint law = 0; law < fork->peaks->len; law++) {
    LashPeak *peak = &g_array_index(recorder->peaks, LashPeak, law), later = g_array_index(fork->peaks, LashPeak, law);

    lash_peak_raise(peak, later);
    peak->impulse += later.impulse;
  }
  recorder->at = fork->at;
  fork->at = earlier;
}

const LashSegment *lash_recorder_segment(const LashRecorder *recorder)
{
  return recorder->segment;
}

double lash_recorder_time(const LashRecorder *recorder)
{
  return recorder->at.time;
}

bool lash_recorder_has_failed(const LashRecorder *recorder)
{
  return recorder->at.failed;
}
