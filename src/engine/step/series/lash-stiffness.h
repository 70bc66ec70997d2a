/* Tells a step that is only kept short by motions which have died away. */
#pragma once

#include "engine/step/series/lash-truncation.h"

/* What a step comes to at the least where the fastest motion is dying away. */
#define LASH_DYING_ANGLE 8

/* rate is the fastest in the step's modes, and the flag says that the last terms of a tape have set its length. */
bool lash_stiffness_limits(const LashTruncation *truncation, double rate, bool is_tape_limited);
