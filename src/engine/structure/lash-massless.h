/* A nonlinear force on a point without mass changes its own rate, and has to be solved for. */
#pragma once

#include "engine/structure/lash-dynamics.h"

/* In a slice of values, takes the speeds of such points from a first guess to where their forces balance. Where there
 * is no such place, it sets dynamics->folding. */
void lash_massless_solve(LashDynamics *dynamics, double *values);
