/* A short way to the later terms of the series, where every free coordinate has a mass of its own. The elements' gains
 * are summed into a sparse matrix over the coordinates, so a term costs a few products for each coordinate and none for
 * each element. The tape feeds that sum, so a controller or a nonlinear law costs only its own nodes. The step that
 * results is banded. */
#pragma once

#include "engine/step/series/lash-recurrence.h"

typedef struct LashBanded LashBanded;

LashBanded *lash_banded_new(const LashDynamics *dynamics);
void lash_banded_free(LashBanded *banded);

/* Whether the current modes are such, at the values of a step. */
bool lash_banded_prepare(LashBanded *banded, const double *values);
/* That of the modes for which it was last prepared. */
const LashRecurrence *lash_banded_recurrence(const LashBanded *banded);
/* Once the step's full slices are derived, fills in the banded ones: all, or fewer if their speeds fade. */
void lash_banded_expand(LashBanded *banded, LashStep *step, LashConvergence *convergence);
