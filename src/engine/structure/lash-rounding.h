/* How much of a number may be only rounding. */
#pragma once

#include "engine/structure/lash-dynamics.h"

/* The sum of the sizes of a form's terms in a slice of values, down through the nodes that it reads. */
double lash_form_size(const LashDynamics *dynamics, const LashForm *form, int element, const double *values);
/* The error of the load on each damped coordinate, if each force is off by this share of its size and each gap by
 * gap_error. It is in dynamics->work. */
double *lash_rounding_loads(const LashDynamics *dynamics, const double *values, double share, double gap_error);
/* The speed of a point without mass is what is left of its forces, over its damping. This gives each coordinate's error
 * from that, in the same way. */
const double *lash_rounding_speeds(const LashDynamics *dynamics, const double *values, double share, double gap_error);
/* The same for the accelerations of the massive coordinates. */
const double *lash_rounding_accelerations(const LashDynamics *dynamics, const double *values, double share);
