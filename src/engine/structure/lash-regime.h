/* The coordinates and factors for one structure: one set of stuck frictions, and of modes beside points without mass.
 *
 * Rigid constraints are eliminated. What freedom is left is sorted by what decides its motion, so that no inertia feels
 * a damped coordinate, and neither an inertia nor a damper an elastic one:
 *
 *   |   massive   |  damped  |  elastic  |  driven  |  locked  |
 *                 |       massless       |     prescribed      |
 *   |               free                 |
 *
 * A massive coordinate has an acceleration, a damped one a speed that balances its forces, and an elastic one a
 * position that does. A driven one is the gap of a motion, a locked one that of an element which holds its gap still.
 */
#pragma once

#include "engine/lash-system-private.h"
#include "engine/numeric/lash-factors.h"
#include "engine/numeric/lash-stencils.h"
#include "engine/tape/lash-jacobian.h"

struct LashRegime {
  LashIndices massive, damped, elastic, driven, locked;
  LashIndices massless, prescribed;
  int n_free, n_coordinates;
  int *origin;         /* Of each coordinate: the point that it was made from or, if it is prescribed, its law. */
  int *drive_channels; /* Of each that is driven: the channel of its speed, which that of its acceleration follows. */
  GArray *open;        /* Points whose motion nothing decides. */
  LashRows *points;    /* Each point, and each law's gap, over the coordinates. */
  LashRows *laws;

  GArray *general; /* The elements whose force may read more than their own gap and rate. */
  LashRows *loads; /* For each coordinate, its weight in each element's gap. */
  /* The rows of the elements, from the first that is gapped on; and those of the loads. */
  LashStencil *gap_stencils, *load_stencils;
  double *weights;   /* Gravity along each coordinate. */
  GArray *mass;      /* LashTriplet. */
  GArray *couplings; /* Those of them that are in the row or column of a prescribed coordinate. */
  LashFactors *mass_factors;
  double *mobilities; /* For each element, Σ weight²/mass; NULL unless the mass is diagonal. */

  /* Only where there are points without mass. */
  LashFactors *speed_factors;    /* For their speeds and the rates of the states, with the nonlinear nodes held. */
  LashFactors *position_factors; /* For the elastic coordinates' positions. */
  bool is_nonlinear;             /* Their speeds are not linear in the rest. */
  /* An elastic coordinate whose force reads a rate, a second derivative or a nonlinear node, so that its speed doesn't
   * follow from the others'; or −1. */
  int undecided;
};

/* For these behaviours, one for each element. */
LashRegime *lash_regime_new(const LashSystem *system, const LashBehaviour *behaviours);
void lash_regime_free(LashRegime *regime);
/* Whether its equations decide all motion. */
bool lash_regime_is_regular(const LashRegime *regime);
/* Whether the law's gap moves with a point that has no mass. */
bool lash_regime_is_massless(const LashRegime *regime, int law);
/* The coordinates' speeds, from the points'. Stuck ones get 0. */
void lash_regime_adopt_speeds(const LashRegime *regime, const LashSystem *system, const double *point_speeds,
                              double *speeds);

/* The equations of small changes are (mass/γ + damping + γ·stiffness)·y = load, where γ stands for integration over
 * time, and y holds the speeds of the free coordinates, then the rates of the states. */
void lash_regime_linearize(const LashRegime *regime, const LashSystem *system, const LashBehaviour *behaviours,
                           LashJacobian *jacobian, GArray *damping, GArray *stiffness);
/* Turns the damping into that matrix, with the elastic rows differentiated once in time. With γ = 0, it leaves out the
 * mass. */
void lash_regime_complete_matrix(const LashRegime *regime, GArray *matrix, const GArray *stiffness, double gamma);
/* That with γ = 0, which gives the speeds of the points without mass and the rates of the states; and its factors, or
 * NULL if it is singular. */
GArray *lash_regime_speed_matrix(const LashRegime *regime, const LashSystem *system, const LashBehaviour *behaviours,
                                 LashJacobian *jacobian);
LashFactors *lash_regime_factor_speeds(const LashRegime *regime, const LashSystem *system,
                                       const LashBehaviour *behaviours, LashJacobian *jacobian);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(LashRegime, lash_regime_free)
