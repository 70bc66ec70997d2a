#include "live/lash-frame.h"

#include <math.h>

/* A run that is kept from frame to frame, since playing mostly asks for a time a little further on. */
typedef struct {
  LashStage *stage;
  LashRun *run;
  bool has_step;
} Head;

LashFrame *lash_frame_plan(const LashTrajectory *trajectory, double time, LashMachine *face, GStrv signals)
{
  LashFrame *frame = g_new0(LashFrame, 1);

  frame->revision = trajectory->stage->revision;
  frame->time = CLAMP(time, lash_trajectory_earliest(trajectory), trajectory->end);
  frame->waypoint = lash_waypoint_ref(lash_waypoints_find(trajectory->waypoints, frame->time));
  frame->latest = lash_stage_ref(trajectory->stage);
  frame->signals = signals;
  lash_extent_merge(&frame->extent, &trajectory->extent);

  const LashStage *stage = frame->waypoint->stage;
  frame->machine = lash_machine_ref(face != NULL && stage->revision == frame->revision ? face : stage->machine);
  return frame;
}

void lash_frame_free(LashFrame *frame)
{
  lash_machine_unref(frame->machine);
  g_clear_pointer(&frame->pose, lash_pose_free);
  lash_extent_clear(&frame->extent);
  g_strfreev(frame->signals);
  g_free(frame->values);
  lash_waypoint_unref(frame->waypoint);
  lash_stage_unref(frame->latest);
  g_free(frame);
}

static void clear_head(gpointer data)
{
  Head *head = data;

  g_clear_pointer(&head->run, lash_run_free);
  g_clear_pointer(&head->stage, lash_stage_unref);
  head->has_step = false;
}

static void rewind_head(Head *head, const LashWaypoint *waypoint, double time)
{
  if (head->stage != waypoint->stage) {
    clear_head(head);
    head->stage = lash_stage_ref(waypoint->stage);
    head->run = lash_waypoint_resume(waypoint);
  } else if (!head->has_step || time < lash_run_step_start(head->run) ||
             lash_run_step_end(head->run) < waypoint->time) {
    lash_run_restore(head->run, waypoint->checkpoint);
    head->has_step = false;
  }
}

/* With `before_jump`, a step that only ends at the time will do. */
static bool reach(Head *head, const LashFrame *frame, bool before_jump)
{
  rewind_head(head, frame->waypoint, frame->time);
  while (!head->has_step || !(lash_run_covers(head->run, frame->time) ||
                              (before_jump && lash_run_step_end(head->run) >= frame->time * (1 - 1e-12)))) {
    head->has_step = lash_run_step(head->run, NULL);
    if (!head->has_step) {
      clear_head(head);
      return false;
    }
  }
  return true;
}

static void fill(LashFrame *frame, Head *head)
{
  const LashStage *stage = frame->waypoint->stage;
  /* At the very end of a run that failed, there is no step after. */
  bool reached = reach(head, frame, false) || reach(head, frame, true);
  g_autoptr(LashPose) pose =
      reached ? lash_run_pose(head->run, frame->time) : lash_pose_copy(lash_system_start(stage->solved->system));
  guint n = g_strv_length(frame->signals);

  frame->pose = lash_pose_translate(pose, stage->solved, frame->machine);
  lash_extent_translate(&frame->extent, frame->latest->solved, frame->machine);
  frame->values = g_new(double, n);
  for (guint i = 0; i < n; i++) {
    LashProbe probe;
    bool readable = reached && lash_stage_find_probe(stage, frame->signals[i], &probe);
    frame->values[i] = readable ? lash_run_read(head->run, &probe, frame->time) : NAN;
  }
}

void lash_frame_run(LashFrame *frame)
{
  Head head = {0};

  fill(frame, &head);
  clear_head(&head);
}

double lash_frame_value(const LashFrame *frame, const char *signal)
{
  for (int i = 0; frame->signals[i] != NULL; i++)
    if (g_str_equal(frame->signals[i], signal))
      return frame->values[i];
  return NAN;
}

static void work(LashWorker *worker, void *job, void *state)
{
  fill(job, state);
  lash_worker_publish(worker, job);
}

const LashTrade lash_frame_trade = {
    .name = "frames",
    .work = work,
    .free_job = (GDestroyNotify)lash_frame_free,
    .free_result = (GDestroyNotify)lash_frame_free,
    .state_size = sizeof(Head),
    .clear_state = clear_head,
};
