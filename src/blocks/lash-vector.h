/* Vectors in the frame that joints and meshes share. */
#pragma once

#include <math.h>

typedef struct {
  double x, y, z;
} LashVector;

static inline LashVector lash_vector_from(const double components[3])
{
  return (LashVector){components[0], components[1], components[2]};
}

static inline LashVector lash_vector_plus(LashVector a, LashVector b)
{
  return (LashVector){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline LashVector lash_vector_minus(LashVector a, LashVector b)
{
  return (LashVector){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline LashVector lash_vector_scale(LashVector a, double factor)
{
  return (LashVector){factor * a.x, factor * a.y, factor * a.z};
}

static inline double lash_vector_dot(LashVector a, LashVector b)
{
  return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline LashVector lash_vector_cross(LashVector a, LashVector b)
{
  return (LashVector){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline double lash_vector_length(LashVector a)
{
  return hypot(hypot(a.x, a.y), a.z);
}

/* a must not be 0. */
static inline LashVector lash_vector_unit(LashVector a)
{
  double length = lash_vector_length(a);
  return (LashVector){a.x / length, a.y / length, a.z / length};
}

/* Three axes at right angles, and so also the rotation that takes the common frame to them. */
typedef struct {
  LashVector x, y, z;
} LashAxes;

#define LASH_AXES_COMMON ((LashAxes){{1, 0, 0}, {0, 1, 0}, {0, 0, 1}})

/* The vector that has these components along the axes. */
static inline LashVector lash_axes_compose(const LashAxes *axes, LashVector along)
{
  return lash_vector_plus(lash_vector_plus(lash_vector_scale(axes->x, along.x), lash_vector_scale(axes->y, along.y)),
                          lash_vector_scale(axes->z, along.z));
}

/* The vector's components along the axes. */
static inline LashVector lash_axes_resolve(const LashAxes *axes, LashVector a)
{
  return (LashVector){lash_vector_dot(axes->x, a), lash_vector_dot(axes->y, a), lash_vector_dot(axes->z, a)};
}

/* Turns a vector about a unit axis. */
static inline LashVector lash_vector_turn(LashVector a, LashVector axis, double angle)
{
  LashVector along = lash_vector_scale(axis, lash_vector_dot(a, axis));
  return lash_vector_plus(along, lash_vector_plus(lash_vector_scale(lash_vector_minus(a, along), cos(angle)),
                                                  lash_vector_scale(lash_vector_cross(axis, a), sin(angle))));
}

static inline LashAxes lash_axes_turn(const LashAxes *axes, LashVector axis, double angle)
{
  return (LashAxes){lash_vector_turn(axes->x, axis, angle), lash_vector_turn(axes->y, axis, angle),
                    lash_vector_turn(axes->z, axis, angle)};
}

/* Axes with this unit vector for z, and with x as near to the common x as it can be. */
static inline LashAxes lash_axes_about(LashVector z)
{
  LashVector guide = fabs(z.x) < 0.9 ? (LashVector){1, 0, 0} : (LashVector){0, 1, 0};
  LashVector y = lash_vector_unit(lash_vector_cross(z, guide));
  return (LashAxes){lash_vector_cross(y, z), y, z};
}
