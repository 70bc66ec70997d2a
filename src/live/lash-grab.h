/* A hand that pulls at one point of a running machine, through a damped spring. */
#pragma once

#include "blocks/lash-machine.h"

typedef struct {
  char *port; /* "id.port"; NULL while nothing is held. */
  LashDomain domain;
  double position; /* Of the hand, in m or rad. */
  double stiffness, damping;
} LashGrab;

/* Takes hold where the point stands in the pose, with a spring that would swing it at `rate` rad/s. Returns false if
 * the point can't move. */
bool lash_grab_begin(LashGrab *grab, const LashMachine *machine, const LashPose *pose, int point, double rate);
void lash_grab_copy(LashGrab *grab, const LashGrab *from);
void lash_grab_clear(LashGrab *grab);
bool lash_grab_equal(const LashGrab *a, const LashGrab *b);

/* The machine with the hand as one more block; the machine itself if nothing is held, or the hand finds no hold. */
LashMachine *lash_grab_apply(const LashGrab *grab, LashMachine *machine);
