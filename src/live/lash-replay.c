#include "live/lash-replay.h"

#include <math.h>

LashReplay *lash_replay_plan(const LashTrajectory *trajectory, const GPtrArray *panels, LashTimeWindow window)
{
  g_autoptr(GPtrArray) studies = lash_trajectory_lacks(trajectory, panels, window);

  if (studies->len == 0)
    return NULL;

  LashReplay *replay = g_new(LashReplay, 1);
  *replay = (LashReplay){.trajectory = trajectory->id, .from = INFINITY};
  for (guint i = 0; i < studies->len; i++) {
    const LashStudy *study = studies->pdata[i];
    replay->from = fmin(replay->from, study->from);
    replay->to = fmax(replay->to, study->to);
  }
  replay->route = lash_waypoints_route(trajectory->waypoints, replay->from, replay->to);
  replay->studies = g_steal_pointer(&studies);
  return replay;
}

void lash_replay_free(LashReplay *replay)
{
  g_ptr_array_unref(replay->route);
  g_ptr_array_unref(replay->studies);
  g_free(replay);
}

static bool run_stage(LashReplay *replay, const LashWaypoint *waypoint, double until, const LashWorker *worker)
{
  g_autoptr(LashRun) run = lash_waypoint_resume(waypoint);

  lash_studies_enter(replay->studies, waypoint->stage);
  for (double time = waypoint->time; time < until && lash_run_step(run, NULL); time = lash_run_step_end(run)) {
    if (worker != NULL && lash_worker_is_superseded(worker))
      return false;
    lash_studies_feed(replay->studies, run, time, fmin(lash_run_step_end(run), until));
  }
  return true;
}

bool lash_replay_run(LashReplay *replay, const LashWorker *worker)
{
  for (guint i = 0; i < replay->route->len; i++) {
    const LashWaypoint *next = i + 1 < replay->route->len ? replay->route->pdata[i + 1] : NULL;
    if (!run_stage(replay, replay->route->pdata[i], next != NULL ? next->time : replay->to, worker))
      return false;
  }
  lash_studies_finish(replay->studies);
  return true;
}

static void work(LashWorker *worker, void *job, void *state)
{
  if (lash_replay_run(job, worker))
    lash_worker_publish(worker, job);
  else
    lash_replay_free(job);
}

const LashTrade lash_replay_trade = {
    .name = "replay",
    .work = work,
    .free_job = (GDestroyNotify)lash_replay_free,
    .free_result = (GDestroyNotify)lash_replay_free,
};
