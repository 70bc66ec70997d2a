/* The inside of a run, for the engine alone. */
#pragma once

#include "engine/events/lash-guards.h"
#include "engine/lash-run.h"
#include "engine/step/lash-choice.h"
#include "engine/step/lash-step-samples.h"
#include "engine/step/series/lash-transition.h"

typedef struct LashPeriods LashPeriods;
typedef struct LashReactions LashReactions;
typedef struct LashTicks LashTicks;

/* The energies over the current step. The last two count from the start of the run. */
typedef struct {
  bool has_stores, has_flows;
  LashPolynomial kinetic, potential, input, lost;
  LashStepSamples *samples; /* Made when first needed. */
} LashEnergy;

/* Of the points without mass or damper: the largest force that is left over, and the longest way to their balance. */
typedef struct {
  double force, way;
} LashImbalance;

struct LashRun {
  const LashSystem *system;
  LashRunOptions options;
  LashDynamics *dynamics;
  LashState *state;         /* At the start of the current step, and what is due at its end. */
  const LashRegime *regime; /* That in which the state's speeds and travel are written. */
  LashStep *step;
  bool has_step;
  const LashTransition *transition; /* If one has made the step. */

  LashMemory *memory;
  LashChoice *choice;
  LashTicks *ticks;
  LashPeriods *periods;

  /* What has happened at the instant at which the current step begins. */
  int *flips;          /* For each element. */
  int *series_flips;   /* Those of the instant at which CVODE last took over. */
  bool *is_changing;   /* For each element: whether it is among the changes. */
  int *changing;       /* The element of each change. */
  LashChange *changes; /* Room for one for each element. */
  int n_changes;
  LashDue due;
  double blurred_speed; /* What the accelerations in the modes that were tried add within the clock's rounding. */
  bool is_circling;     /* Modes have come back so often that they go round in circles. */
  bool is_struck;       /* Some element is. */
  int jammed;           /* A law whose barrier a prescribed motion drives through, or −1. */
  LashImbalance leeway; /* What is still only the error of the steps before. */

  LashEnergy energy;
  LashReactions *reactions;   /* Made when first needed. */
  LashFactors *loose_factors; /* Of the loosest regime's mass, for this thread. Made when first needed. */
  GPtrArray *culprits;
  double *scratch;      /* Two slices. */
  double *point_speeds; /* For each point. */
  double *arrivals;     /* The same before the instant, in a nonlinear regime. */
};

struct LashCheckpoint {
  LashState *state;
  LashMemory *memory;
  int n_modes, n_inputs;
  int *modes;
  LashDelayLine **delay_lines;
};

/* Takes over the state. */
LashRun *lash_run_new_at(const LashSystem *system, const LashRunOptions *options, LashState *state);
/* Takes over the delay_lines and copies the rest, and leaves it with no current step. The modes are the caller's to
 * set. */
void lash_run_rewind(LashRun *run, const LashState *state, const LashMemory *memory, LashDelayLine **delay_lines);
/* Brings the run's state, or a copy of it, to the end of the current step. */
void lash_run_advance_state(LashRun *run, LashState *state);
/* One of the elements' states, at a time within the current step. */
double lash_run_read_state(LashRun *run, int index, double time);

/* Before anything is read from the current step. */
static inline void lash_run_fill_step(const LashRun *run)
{
  if (run->step->n == 0 && run->transition != NULL)
    lash_transition_fill(run->transition, run->state, run->step);
}

/* The slice of values at τ in the current step, followed by the travel of each coordinate. Free it with g_free(). */
double *lash_run_values(const LashRun *run, double tau);
/* Where this time is in the current step, from 0 to 1. */
double lash_run_tau(const LashRun *run, double time);
