/* Least squares by priority: each tier of demands uses only the freedom that the earlier ones leave. */
#pragma once

#include "engine/lash-laws.h"

typedef struct LashLeastSquares LashLeastSquares;

/* Changes values, one for each point, in place. */
LashLeastSquares *lash_least_squares_new(int n_points, double *values);
void lash_least_squares_free(LashLeastSquares *squares);
/* After a solve: begins anew with these values, which is quicker than making another. */
void lash_least_squares_reset(LashLeastSquares *squares, double *values);

/* Keeps the gap as it is. That takes its freedom at once, before the current tier. */
void lash_least_squares_hold(LashLeastSquares *squares, const LashGap *gap);
/* Adds to the current tier the demand that the gap should have this value. weight is above 0. */
void lash_least_squares_demand(LashLeastSquares *squares, const LashGap *gap, double value, double weight);
/* The same for one point, with the weight 1. */
void lash_least_squares_demand_point(LashLeastSquares *squares, int point, double value);
/* Adds to the current tier a load of −weight·read on the gap. It takes no freedom. */
void lash_least_squares_couple(LashLeastSquares *squares, const LashGap *gap, const LashGap *read, double weight);
/* Meets the tier's demands as well as can be, and begins the next. With loads on the points, which may be NULL, the
 * demands act as springs, with their weights for stiffness, and give way to the loads. */
void lash_least_squares_solve(LashLeastSquares *squares, const double *loads);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(LashLeastSquares, lash_least_squares_free)
