/* The forces that hold: those of ties, and of stuck frictions that hold one motion together. The motion does not depend
 * on them, so they are only found when they are read. */
#pragma once

#include "engine/lash-run-private.h"

LashHolding *lash_holding_new(const LashRun *run);
void lash_holding_free(LashHolding *holding);
void lash_holding_forget_step(LashHolding *holding);

/* The acceleration of any law's gap over the current step. */
void lash_holding_acceleration(const LashRun *run, int law, LashPolynomial *trace);
/* A tie's force over the current step, with the frictions' forces as the dynamics has them. */
void lash_holding_tie_force(LashHolding *holding, int law, LashPolynomial *trace);
/* Whether some stuck frictions share a load, and what sharing it fairly then adds to a law's force at τ. */
bool lash_holding_is_shared(LashHolding *holding);
double lash_holding_shift(LashHolding *holding, int law, double tau);
