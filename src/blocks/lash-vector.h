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
