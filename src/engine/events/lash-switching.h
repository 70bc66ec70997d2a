/* What happens within one instant: modes switch, the regime changes, and speeds may jump. Those that return false have
 * come to modes in which the motion is not decided, or have set run->jammed. */
#pragma once

#include "engine/lash-run-private.h"

/* Before all else at an instant. Keeps the speeds from which the points without mass set out to find their balance. */
void lash_switching_open(LashRun *run);
/* Switches an element, and notes the change. */
void lash_switching_flip(LashRun *run, LashSwitch change);
/* The same for a switch that only completes the one before, and so doesn't count towards going round in circles. */
void lash_switching_replace(LashRun *run, LashSwitch change);
/* Adds to the change of an element that has switched. */
void lash_switching_note_blow(LashRun *run, int element, LashBlow blow);
/* Switches some of those that are due, so that asking again and again comes to an end. */
void lash_switching_flip_due(LashRun *run);
/* Carries out an impact that is due, and rewrites the state in the regime of the current modes. */
bool lash_switching_enter_regime(LashRun *run);
/* Gives every element its first mode. */
bool lash_switching_begin(LashRun *run);
/* At a break in the waveforms: lets the prescribed speeds jump, while what is free keeps its momentum. */
bool lash_switching_apply_impulse(LashRun *run);
