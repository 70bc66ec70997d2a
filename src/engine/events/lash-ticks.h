/* Sampled elements, which compute at the multiples of their periods. */
#pragma once

#include "engine/lash-run-private.h"

LashTicks *lash_ticks_new(const LashDynamics *dynamics);
void lash_ticks_free(LashTicks *ticks);

/* The first tick after this time, or INFINITY. */
double lash_ticks_next(const LashSystem *system, double time);
/* Lets those whose tick it is compute. The waveforms' pieces that have just ended hold until `before`. */
void lash_ticks_apply(LashRun *run, double before);
/* At the start of a fresh run: the first tick, and the states that start at what they follow. */
void lash_ticks_begin(LashRun *run);
