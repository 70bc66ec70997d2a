/* One instant of a run, replayed from the nearest waypoint. Its numbers are those of the command line, bit for bit. */
#pragma once

#include "live/lash-trajectory.h"
#include "live/lash-worker.h"

/* Both the job and its result. */
typedef struct {
  guint epoch;    /* The asker's, handed back. */
  guint revision; /* Of the trajectory's latest stage. */
  double time;
  LashMachine *machine; /* The pose and the extent are numbered as it is. */
  LashPose *pose;
  LashExtent extent;
  GStrv signals;
  double *values; /* NAN for a signal that the machine lacks. */

  LashWaypoint *waypoint;
  LashStage *latest;
} LashFrame;

/* Where the trajectory's revision is in force, `face` is shown for it: the same model, perhaps with other labels and
 * looks. face may be NULL. signals is taken over. */
LashFrame *lash_frame_plan(const LashTrajectory *trajectory, double time, LashMachine *face, GStrv signals);
void lash_frame_free(LashFrame *frame);
/* Fills it in, on the caller's thread. */
void lash_frame_run(LashFrame *frame);
/* NAN if it doesn't hold that signal. */
double lash_frame_value(const LashFrame *frame, const char *signal);

extern const LashTrade lash_frame_trade;

G_DEFINE_AUTOPTR_CLEANUP_FUNC(LashFrame, lash_frame_free)
