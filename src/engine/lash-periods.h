/* Takes a linear machine from one tick to the next by a transition, which spares it the series. Such a step has no
 * polynomials until it is read. */
#pragma once

#include "engine/lash-run-private.h"

/* NULL for a system that can have no transitions. */
LashPeriods *lash_periods_new(const LashSystem *system, const LashRunOptions *options);
void lash_periods_free(LashPeriods *periods);
/* Once what is due at the instant has been applied. Returns whether it has made the run's step, and set its transition.
 * It makes none from a state whose size has reached the limit. */
bool lash_periods_step(LashRun *run, double limit);
