/* A short way to the later terms of the series, where every free coordinate has a mass of its own and there is no
 * servo. The links' gains are summed into a sparse matrix over the coordinates, so a term costs a few products for each
 * coordinate and none for each link. The step that results is lean. */
#pragma once

#include "engine/lash-step.h"

typedef struct LashLumped LashLumped;

LashLumped *lash_lumped_new(const LashDynamics *dynamics);
void lash_lumped_free(LashLumped *lumped);

/* Whether the current modes are such. */
bool lash_lumped_prepare(LashLumped *lumped);
/* Once the step's full frames are derived, fills in the lean ones: all, or fewer if their speeds fade. */
void lash_lumped_expand(const LashLumped *lumped, LashStep *step, int least, double tolerance);
