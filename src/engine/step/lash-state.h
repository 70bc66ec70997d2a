/* Where a run is: with the modes, all that is physical about it. What its steppers remember is apart from this. */
#pragma once

#include "engine/structure/lash-dynamics.h"

/* That an element goes into a mode. */
typedef struct {
  int element, mode;
} LashSwitch;

typedef struct {
  double time;
  bool has_begun;
  bool is_fresh;       /* It is the system's own start, and not carried over or set. */
  LashSwitch due;      /* Found by the step before; its element is −1 if there is none. */
  double next_break;   /* Of any waveform or clock. */
  double next_corner;  /* The next break of any waveform. */
  double next_echo;    /* The next break in what a delay gives out. A step looks past it, and is cut there. */
  double horizon;      /* No step goes past it. */
  double smooth_since; /* The last event or break. */
  double top_speed;    /* Of any coordinate so far, by which rounding is judged once all have stopped. */
  int tiny_steps;

  double input, lost;
  double baseline;       /* The energy at the start. */
  double carried_energy; /* That of the run which this one goes on from; NAN if there is none. */

  /* These lie in one block, which begins with `values`. */
  double *values; /* The integrated channels of a slice. */
  double *travel; /* Of each coordinate, since the regime was entered. */
  double *origin; /* Where each point was then. */
  double *datum;  /* What each law's gap was then, if it is no element. */
  double *excess; /* Each heat law's temperature, above its ambient. */
  double *held;   /* For each input a LashHeldInput, then for each the one that is to follow at the next break. */
  int size;
} LashState;

/* At this pose, with the speeds written in the system's loosest regime. states is as for an operating point. */
LashState *lash_state_new(const LashSystem *system, const LashPose *pose, const double *states);
/* Between states of one system. */
void lash_state_assign(LashState *state, const LashState *from);
LashState *lash_state_copy(const LashState *state);
void lash_state_free(LashState *state);

static inline LashHeldInput *lash_state_held(const LashState *state)
{
  return (LashHeldInput *)state->held;
}

/* Where the next step must end at the latest. */
static inline double lash_state_stop(const LashState *state)
{
  return MIN(state->next_break, state->horizon);
}

/* The temperatures' bound on the next step. It is INFINITY once what the last event set off in them has died away. */
double lash_state_longest_step(const LashState *state, const LashSystem *system);
