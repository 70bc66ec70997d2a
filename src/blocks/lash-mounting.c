#include "blocks/lash-mounting.h"

#include "blocks/lash-vector.h"

#include <math.h>

/* What is left of a right angle after rounding, relative to the sizes that went into it. */
#define ROUNDING 1e-12
#define PARALLEL 1e-6

static LashVector vector_of(const LashPart *part, const char *param)
{
  return lash_vector_from(lash_part_argument(part, param)->vector);
}

static LashVector axis_of(const LashPart *joint)
{
  return lash_vector_unit(vector_of(joint, "axis"));
}

static double unless_rounding(double value, double size)
{
  return fabs(value) > ROUNDING * size ? value : 0;
}

static double cosine_between(const LashPart *a, const LashPart *b)
{
  return unless_rounding(lash_vector_dot(axis_of(a), axis_of(b)), 1);
}

static void add_gap(LashGap *sum, double weight, const LashGap *gap)
{
  for (int i = 0; i < gap->n && weight != 0; i++)
    lash_gap_add(sum, gap->point[i], weight * gap->weight[i]);
}

static LashGap port_gap(const LashPart *joint, const char *port)
{
  return lash_gap_between(LASH_GROUND, joint->points[lash_kind_find_port(joint->kind, port)]);
}

const LashPart *lash_joint_housing(const LashMachine *machine, const LashPart *joint)
{
  int housing = lash_part_argument(joint, "housing")->joint;
  return housing >= 0 ? &machine->parts[housing] : NULL;
}

const LashPart *lash_joint_turning_housing(const LashMachine *machine, const LashPart *joint)
{
  const LashPart *housing = lash_joint_housing(machine, joint);
  while (housing != NULL && !lash_joint_turns(housing))
    housing = lash_joint_housing(machine, housing);
  return housing;
}

bool lash_joint_turns(const LashPart *joint)
{
  return lash_kind_find_port(joint->kind, "shaft") >= 0;
}

bool lash_joint_slides(const LashPart *joint)
{
  return lash_kind_find_port(joint->kind, "rail") >= 0;
}

bool lash_joints_are_parallel(const LashPart *a, const LashPart *b)
{
  return lash_vector_length(lash_vector_cross(axis_of(a), axis_of(b))) < PARALLEL;
}

/* Housings that turn are parallel to those that turn them, so the nearest one's port holds all of their rotation. */
LashGap lash_joint_turn(const LashMachine *machine, const LashPart *joint)
{
  if (!lash_joint_turns(joint))
    return (LashGap){0};
  LashGap turn = port_gap(joint, "shaft");
  const LashPart *housing = lash_joint_turning_housing(machine, joint);
  if (housing != NULL) {
    LashGap carried = port_gap(housing, "shaft");
    add_gap(&turn, -cosine_between(joint, housing), &carried);
  }
  return turn;
}

/* Slides may stand on one another at any angle, as in a cross table, so each housing adds its own slide. */
LashGap lash_joint_slide(const LashMachine *machine, const LashPart *joint)
{
  if (!lash_joint_slides(joint))
    return (LashGap){0};
  LashGap slide = port_gap(joint, "rail");
  for (const LashPart *housing = lash_joint_housing(machine, joint); housing != NULL;
       housing = lash_joint_housing(machine, housing)) {
    LashGap carried = lash_joint_slide(machine, housing);
    add_gap(&slide, -cosine_between(joint, housing), &carried);
  }
  return slide;
}

LashMeshSide lash_mesh_side(const LashMachine *machine, const LashPart *mesh, int side)
{
  const LashPart *joint = &machine->parts[lash_part_argument(mesh, side == 0 ? "joint1" : "joint2")->joint];
  const LashPart *other = &machine->parts[lash_part_argument(mesh, side == 0 ? "joint2" : "joint1")->joint];
  LashVector z = lash_vector_unit(vector_of(mesh, "z")), cv = vector_of(mesh, "cv"),
             origin = vector_of(joint, "origin");
  double sign = lash_joint_housing(machine, other) == joint ? -1 : 1;
  LashMeshSide result = {joint};
  if (lash_joint_turns(joint)) {
    double travel = lash_vector_dot(z, lash_vector_cross(axis_of(joint), lash_vector_minus(cv, origin)));
    result.per_turn = unless_rounding(sign * travel, lash_vector_length(cv) + lash_vector_length(origin));
  }
  if (lash_joint_slides(joint))
    result.per_slide = unless_rounding(sign * lash_vector_dot(z, axis_of(joint)), 1);
  return result;
}

LashGap lash_mesh_gap(const LashMachine *machine, const LashPart *mesh)
{
  LashGap gap = {0};
  for (int i = 0; i < 2; i++) {
    LashMeshSide side = lash_mesh_side(machine, mesh, i);
    LashGap turn = lash_joint_turn(machine, side.joint), slide = lash_joint_slide(machine, side.joint);
    add_gap(&gap, i == 0 ? -side.per_turn : side.per_turn, &turn);
    add_gap(&gap, i == 0 ? -side.per_slide : side.per_slide, &slide);
  }
  return gap;
}
