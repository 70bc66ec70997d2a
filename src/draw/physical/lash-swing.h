/* A machine that swings in one of its natural modes, by an amount that is easy to see. */
#pragma once

#include "engine/lash-linear.h"
#include "live/lash-extent.h"

typedef struct {
  LashMachine *machine;
  LashExtent extent;
  double frequency; /* In Hz. */
  double *reach;    /* The amplitude of each point, in m or rad. */
} LashSwing;

/* The mode is one of this machine, and is copied. */
LashSwing *lash_swing_new(LashMachine *machine, const LashNaturalMode *mode);
void lash_swing_free(LashSwing *swing);
/* At a phase in rad; at 0 it passes through its start. The pose has no forces. */
LashPose *lash_swing_pose(const LashSwing *swing, double phase);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(LashSwing, lash_swing_free)
