/* An exponential or a tanh is flat to the last bit far from 0, and then neither its terms nor its values give a warning
 * of its rise. So its argument may go only a part of the way to 0 in a step, whichever stepper takes it. */
#pragma once

#include "engine/step/lash-step.h"

/* Of a step that has been measured: the share of its span within which no function can leave such a range. */
double lash_flatness_share(const LashStep *step);
/* The span in which none can, for a step that follows this one. It may be INFINITY. */
double lash_flatness_next_span(const LashStep *step);
