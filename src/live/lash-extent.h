/* How far a machine moves in a run, and how hard it is pushed: what a view needs to choose its scales. */
#pragma once

#include "blocks/lash-machine.h"

/* The least and the greatest position and speed of each point, and gap, rate and force of each law. The forces of
 * contacts are true extrema; the rest is taken from a few hundred instants, so a pose may lie a little outside. */
typedef struct {
  LashPose *low, *high;
} LashExtent;

/* Widens the extent, which may be all zero, to hold the pose. */
void lash_extent_include(LashExtent *extent, const LashPose *pose);
/* Widens it to hold another of the same machine. */
void lash_extent_merge(LashExtent *extent, const LashExtent *other);
void lash_extent_clear(LashExtent *extent);
/* Renumbers it, as lash_pose_translate() does. */
void lash_extent_translate(LashExtent *extent, const LashMachine *from, const LashMachine *to);

/* A pose of one solvable machine in the numbering of another. Parts are matched by id and kind, and what has no match
 * is as at the start. */
LashPose *lash_pose_translate(const LashPose *pose, const LashMachine *from, const LashMachine *to);
