/* An exponential, a tanh or a high power is flat to the last bit in places, and then neither its terms nor its values
 * give a warning of its rise. So its argument may go only a part of the way there in a step, whichever stepper takes
 * it. Nor does the series of a root show where its base is flat at 0: that of √(x²) goes on as x. So it ends there. */
#pragma once

#include "engine/step/lash-step.h"

/* Of a series that has converged: the share of its span within which no function can leave such a range. */
double lash_flatness_share(LashStep *step);
/* The span in which none can, for a step that follows this one. It may be INFINITY. */
double lash_flatness_next_span(const LashStep *step);
