#include "live/lash-stage.h"

#include "base/lash-shared.h"

LashStage *lash_stage_new(LashMachine *machine, LashMachine *solved, bool ledger, guint revision)
{
  LashStage *stage = lash_shared_new(sizeof *stage);

  stage->machine = lash_machine_ref(machine);
  stage->solved = lash_machine_ref(solved);
  stage->options.ledger = ledger;
  stage->revision = revision;
  return stage;
}

LashStage *lash_stage_ref(LashStage *stage)
{
  return lash_shared_ref(stage);
}

static void clear_stage(gpointer data)
{
  LashStage *stage = data;

  lash_machine_unref(stage->machine);
  lash_machine_unref(stage->solved);
}

void lash_stage_unref(LashStage *stage)
{
  lash_shared_unref(stage, clear_stage);
}

bool lash_stage_find_probe(const LashStage *stage, const char *signal, LashProbe *probe)
{
  LashSignal found;

  if (!lash_machine_find_signal(stage->solved, signal, &found, NULL))
    return false;
  *probe = found.probe;
  return stage->options.ledger || !lash_probe_needs_ledger(probe);
}

LashWaypoint *lash_waypoint_new(LashStage *stage, LashCheckpoint *checkpoint, guint64 steps)
{
  LashWaypoint *waypoint = lash_shared_new(sizeof *waypoint);

  waypoint->stage = lash_stage_ref(stage);
  waypoint->checkpoint = checkpoint;
  waypoint->time = lash_checkpoint_time(checkpoint);
  waypoint->steps = steps;
  return waypoint;
}

LashWaypoint *lash_waypoint_ref(LashWaypoint *waypoint)
{
  return lash_shared_ref(waypoint);
}

static void clear_waypoint(gpointer data)
{
  LashWaypoint *waypoint = data;

  lash_checkpoint_free(waypoint->checkpoint);
  lash_stage_unref(waypoint->stage);
}

void lash_waypoint_unref(LashWaypoint *waypoint)
{
  lash_shared_unref(waypoint, clear_waypoint);
}

LashRun *lash_waypoint_resume(const LashWaypoint *waypoint)
{
  LashRun *run = lash_run_new(waypoint->stage->solved->system, &waypoint->stage->options);

  lash_run_restore(run, waypoint->checkpoint);
  return run;
}
