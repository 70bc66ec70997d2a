/* The geometry of joints: how each moves within its housing, and how far that moves its body at a mesh. */
#pragma once

#include "blocks/lash-machine.h"

/* A mesh's gap then stays within LASH_GAP_TERMS. */
#define LASH_MAX_HOUSINGS 7

/* How far a joint's body moves at a mesh's contact point, along the mesh's z. */
typedef struct {
  const LashPart *joint;
  double per_turn;  /* In m for each radian of the joint's own turn. */
  double per_slide; /* In m for each metre of its own slide. */
} LashMeshSide;

/* The joint whose body carries this one, or NULL for the ground. */
const LashPart *lash_joint_housing(const LashMachine *machine, const LashPart *joint);
/* The nearest housing above it that turns, or NULL. */
const LashPart *lash_joint_turning_housing(const LashMachine *machine, const LashPart *joint);
bool lash_joint_turns(const LashPart *joint);
bool lash_joint_slides(const LashPart *joint);
bool lash_joints_are_parallel(const LashPart *a, const LashPart *b);

/* A joint's own motion, relative to its housing; empty where it has none. */
LashGap lash_joint_turn(const LashMachine *machine, const LashPart *joint);
LashGap lash_joint_slide(const LashMachine *machine, const LashPart *joint);

/* The side of joint1 (0) or joint2 (1). A joint that is the other's housing has its wheel on its own housing, which
 * gives its travel the opposite sign. */
LashMeshSide lash_mesh_side(const LashMachine *machine, const LashPart *mesh, int side);
/* travel₂ − travel₁. */
LashGap lash_mesh_gap(const LashMachine *machine, const LashPart *mesh);
