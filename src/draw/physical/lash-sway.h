/* A machine that swings in one of its natural modes, by an amount that is easy to see. */
#pragma once

#include "engine/lash-linear.h"
#include "live/lash-extent.h"

typedef struct {
  LashMachine *machine;
  LashExtent extent;
  double frequency; /* In Hz. */
  double *reach;    /* The amplitude of each point, in m or rad. */
} LashSway;

/* The mode is one of this machine, and is copied. */
LashSway *lash_sway_new(LashMachine *machine, const LashNaturalMode *mode);
void lash_sway_free(LashSway *swing);
/* At a phase in rad; at 0 it passes through its start. The pose has no forces. */
LashPose *lash_sway_pose(const LashSway *swing, double phase);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(LashSway, lash_sway_free)
