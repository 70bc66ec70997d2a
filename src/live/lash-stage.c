#include "live/lash-stage.h"

LashStage *lash_stage_new(LashMachine *machine, LashMachine *solved, bool ledger, guint revision)
{
  LashStage *stage = g_new0(LashStage, 1);

  atomic_init(&stage->references, 1);
  stage->machine = lash_machine_ref(machine);
  stage->solved = lash_machine_ref(solved);
  stage->options.ledger = ledger;
  stage->revision = revision;
  return stage;
}

LashStage *lash_stage_ref(LashStage *stage)
{
  atomic_fetch_add(&stage->references, 1);
  return stage;
}

void lash_stage_unref(LashStage *stage)
{
  if (atomic_fetch_sub(&stage->references, 1) > 1)
    return;
  lash_machine_unref(stage->machine);
  lash_machine_unref(stage->solved);
  g_free(stage);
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
  LashWaypoint *waypoint = g_new(LashWaypoint, 1);

  atomic_init(&waypoint->references, 1);
  waypoint->stage = lash_stage_ref(stage);
  waypoint->checkpoint = checkpoint;
  waypoint->time = lash_checkpoint_time(checkpoint);
  waypoint->steps = steps;
  return waypoint;
}

LashWaypoint *lash_waypoint_ref(LashWaypoint *waypoint)
{
  atomic_fetch_add(&waypoint->references, 1);
  return waypoint;
}

void lash_waypoint_unref(LashWaypoint *waypoint)
{
  if (atomic_fetch_sub(&waypoint->references, 1) > 1)
    return;
  lash_checkpoint_free(waypoint->checkpoint);
  lash_stage_unref(waypoint->stage);
  g_free(waypoint);
}

LashRun *lash_waypoint_resume(const LashWaypoint *waypoint)
{
  LashRun *run = lash_run_new(waypoint->stage->solved->system, &waypoint->stage->options);

  lash_run_restore(run, waypoint->checkpoint);
  return run;
}
