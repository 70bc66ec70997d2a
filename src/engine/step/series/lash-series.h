/* What the series stepper does besides being one. */
#pragma once

#include "engine/step/lash-stepper.h"

typedef struct LashSeriesStepper LashSeriesStepper;

/* For a linear system. The step has its span, its number of slices, its inputs and the state in its first slice. This
 * fills in the rest but for the spread, and changes no memory. */
void lash_series_fill(LashSeriesStepper *series, LashStep *step);
/* Whether such a step has all the terms that the tolerance asks for. */
bool lash_series_is_long_enough(const LashSeriesStepper *series, LashStep *step);
