/* Least squares by priority: each tier of demands uses only the freedom that the earlier ones leave. */
#pragma once

#include "engine/lash-laws.h"

typedef struct LashFit LashFit;

/* Changes values, one for each point, in place. */
LashFit *lash_fit_new(int n_points, double *values);
void lash_fit_free(LashFit *fit);

/* Adds to the current tier the demand that the gap should have this value. weight is above 0. */
void lash_fit_demand(LashFit *fit, const LashGap *gap, double value, double weight);
/* The same for one point, with the weight 1. */
void lash_fit_demand_point(LashFit *fit, int point, double value);
/* Meets the tier's demands as well as can be, and begins the next. With loads on the points, which may be NULL, the
 * demands act as springs, with their weights for stiffness, and give way to the loads. */
void lash_fit_solve(LashFit *fit, const double *loads);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(LashFit, lash_fit_free)
