/* Chooses the stepper. The series takes the first step in any set of modes, since it shows exactly how each guard sets
 * out. CVODE may then take over, until the next event. */
#pragma once

#include "engine/lash-run.h"
#include "engine/step/series/lash-series.h"

typedef struct LashChoice LashChoice;

LashChoice *lash_choice_new(LashDynamics *dynamics, LashMemory *memory, const LashRunOptions *options);
void lash_choice_free(LashChoice *choice);

LashSeriesStepper *lash_choice_series(const LashChoice *choice);
/* Whether the current stepper holds a history, which no checkpoint can. */
bool lash_choice_has_history(const LashChoice *choice);
/* As the current stepper's advance(). */
bool lash_choice_advance(LashChoice *choice, const LashState *state, LashStep *step);
/* After a step in which the modes last. Returns true if another stepper is to take that step again. */
bool lash_choice_hand_over(LashChoice *choice, const LashState *state, const LashStep *step);
/* Drops any history, since the modes, the inputs or the state have changed. */
void lash_choice_interrupt(LashChoice *choice);
/* Once the step is final. */
void lash_choice_conclude(LashChoice *choice, const LashState *state, const LashStep *step);
