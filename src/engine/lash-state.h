/* Everything that decides how a run goes on, but for the modes. */
#pragma once

#include "engine/lash-system-private.h"

/* That a link goes into a mode. */
typedef struct {
  int link, mode;
} LashSwitch;

/* How much of the fastest motion a step of the series has shown. The less, the longer the next may be. */
typedef enum {
  LASH_CALM_UNKNOWN, /* Something else has set the length of the step. */
  LASH_CALM_LIVELY,
  LASH_CALM_SLIGHT,
  LASH_CALM_FAINT,
  LASH_CALM_STILL
} LashCalm;

/* What the choice of the stepper remembers. */
typedef struct {
  bool is_stiff;
  int dormant;  /* Series steps in a row that were kept short by motions which have died away. */
  int setbacks; /* Times that CVODE was tried and did no better. */
} LashChoice;

typedef struct {
  double time;
  bool has_begun;
  LashSwitch due;    /* Found by the step before; its link is −1 if there is none. */
  double next_break; /* Of any waveform. */
  double last_event; /* Its time. */
  double pace;       /* How long modes have lately lasted. */
  double stride;     /* CVODE's last step, if nothing has happened since; else 0. */
  double top_speed;  /* Of any coordinate so far, by which rounding is judged once all have stopped. */
  LashCalm calm;     /* What the next step may count on. */
  int tiny_steps;
  LashChoice choice;

  double input, lost;
  double baseline;       /* The energy at the start. */
  double carried_energy; /* That of the run which this one goes on from; NAN if there is none. */

  /* These lie in one block, which begins with `values`. */
  double *values; /* The state channels of a frame. */
  double *travel; /* Of each coordinate, since the regime was entered. */
  double *origin; /* Where each point was then. */
  double *datum;  /* What each law's gap was then, if it is no link. */
  double *warmth; /* Of each heat law, above its ambient. */
  double *scales; /* What CVODE measures its errors against. */
  int size;
} LashState;

/* At this pose, with the speeds written in the system's loosest regime. */
LashState *lash_state_new(const LashSystem *system, const LashPose *pose);
/* Between states of one system. */
void lash_state_assign(LashState *state, const LashState *from);
LashState *lash_state_copy(const LashState *state);
void lash_state_free(LashState *state);
