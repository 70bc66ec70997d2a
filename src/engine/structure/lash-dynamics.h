/* The equations of motion in the current modes. This is all that a stepper sees of a system. With the coordinates'
 * speeds u, the row G of each element's gap g, its force f and the states z:
 *
 *   g′ = G·u,   z′ = the states' rates,   M·u′ = w + Σ Gᵀ·f
 *
 * for the massive coordinates, where w is their weight. For a damped one that sum is 0, and for an elastic one its
 * derivative in time is. For a prescribed one, what is left of it is the force that holds it. */
#pragma once

#include "engine/numeric/lash-stencil-kernels.h"
#include "engine/structure/lash-delay-line.h"
#include "engine/structure/lash-regime.h"

/* A straight line that has taken a waveform's place. */
typedef struct {
  double since; /* NAN while the waveform holds. */
  double value, rate;
} LashHeldInput;

/* The sizes of the terms of each node, by which its rounding is judged. */
typedef struct {
  const double *values; /* The slice that they are of, or NULL. */
  double of_channel[];
} LashSizes;

typedef struct LashMeasurer LashMeasurer;

typedef struct {
  const LashSystem *system;
  LashBehaviour *behaviours;     /* These five are for each element. */
  LashGains gains, gapped_gains; /* The second begins with the first element that is gapped. */
  bool *is_massless;             /* Whether its gap can move with a point that has no mass. */
  bool *structural;              /* Whether each of its modes needs a regime of its own. */
  guint64 *slope_hashes;
  /* Each element's guards, if they are at most two, read nothing else and are not strict; else one that never holds. */
  LashFormQuad *plain_guards;
  int n_locked;      /* Elements, whether or not each is a coordinate. */
  guint64 signature; /* A hash of the modes. */
  /* One of all that small changes depend on: the regime, the weights and zeros in the forces and the tape, and those of
   * the tape's forms that are constants. */
  guint64 slope_signature;

  LashRegime *regime;
  bool regime_is_stale;
  guint64 n_selections; /* How often one has been selected. */
  GHashTable *regimes;
  const LashHeldInput *held;   /* For each input; NULL if none is held. */
  LashDelayLine **delay_lines; /* For each input, that of a delay or NULL; NULL itself if there is no delay. */
  /* The slices of the step that is being made, and its span. A measured node looks ahead in them. */
  double *series, span;
  LashMeasurer *measurer; /* Made when first needed. */

  /* Among values, lash_dynamics_derive() sets these to a law, and otherwise leaves them. */
  int undefined; /* Its formula has no value. */
  int looping;   /* What it measures depends at once on itself. */
  int folding;   /* No speeds balance it, at a point without mass. */
  /* In the last values, such a point may be about to leap (lash-massless.c). It does unless the values are only tried.
   */
  bool is_near_fold, is_only_tried;

  LashFactors *tangent; /* In a nonlinear regime, what stands in for its speed factors in a series. */
  LashSizes *sizes;
  double *work;   /* For each coordinate, and each state. */
  double *change; /* A slice. */
} LashDynamics;

/* Every element needs a mode, and then a regime must be selected. */
LashDynamics *lash_dynamics_new(const LashSystem *system);
void lash_dynamics_free(LashDynamics *dynamics);

void lash_dynamics_set_mode(LashDynamics *dynamics, int element, int mode);
/* Makes the regime fit the modes. The one before may be freed. */
void lash_dynamics_select_regime(LashDynamics *dynamics);

/* The slope signature, with which nodes are saturated at these values. */
guint64 lash_dynamics_signature_at(const LashDynamics *dynamics, const double *values);

/* Fills in a slice from its gaps, states, massive speeds and inputs. The terms of a series must come in their order.
 * Among the values of a nonlinear regime, the speeds of points without mass are a first guess. */
void lash_dynamics_derive(LashDynamics *dynamics, double *slice, LashOrder order);
/* The same with the measured nodes as they are. */
void lash_dynamics_derive_once(LashDynamics *dynamics, double *slice, LashOrder order);
/* From a slice's gaps and speeds: the rates, and the forces but for the channels that they read. */
void lash_dynamics_find_rates(const LashDynamics *dynamics, double *slice, double unit);
/* From a slice's state, with all its speeds: the rates, the forces, and in `balance` the load on each coordinate. */
void lash_dynamics_load(LashDynamics *dynamics, double *slice, LashOrder order);
/* After that: the right-hand side for the regime's matrix, from the first coordinate that isn't massive on. */
void lash_dynamics_residuals(LashDynamics *dynamics, const double *slice, double *residuals);
/* In a derived slice. That of a coordinate without mass is not known, and counts as 0. */
double lash_dynamics_acceleration(const LashDynamics *dynamics, const double *slice, int coordinate);

/* As lash_waveform_expand(), of an input as the run has it. */
void lash_dynamics_expand_input(const LashDynamics *dynamics, int input, double piece, double time, double span,
                                double *series, int n);
/* Sets the three channels of an input in n slices, from n + 2 terms of its series. */
void lash_dynamics_place_input(const LashDynamics *dynamics, int input, const double *series, double span,
                               double *slices, int n);
/* Sets the channels of an input in n slices to its series. The derivatives of one that has none are left as they are.
 */
void lash_dynamics_fill_input(const LashDynamics *dynamics, int input, double piece, double time, double span,
                              double *slices, int n);
/* The same for all inputs. */
void lash_dynamics_expand_inputs(const LashDynamics *dynamics, double piece, double time, double span, double *slices,
                                 int n);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(LashDynamics, lash_dynamics_free)
