/* The last terms of a series say nothing of its error if it is *lacunary*, and they are among those that it lacks:
 * cos(t²) has only every fourth power, and so has a mass that passes through the middle of a cubic spring. That comes
 * from a channel which sets out with a higher power of τ than the first. So a step that has one is checked by its
 * *defect*: how far its results are, late in it, from what their formulas then give. */
#pragma once

#include "engine/step/series/lash-truncation.h"

/* For a step that has been measured, which is that of the truncation. By what factor its span must shrink for the
 * defect to be within the tolerance; or INFINITY if it is. It works in three slices. */
double lash_defect_factor(const LashTruncation *truncation, LashStep *step, double *work);
