/* Laws that have been checked and given a start. A system is immutable: any number of threads may run it at once. */
#pragma once

#include "engine/lash-laws.h"
#include "engine/lash-pose.h"

typedef struct LashSystem LashSystem;

/* Takes over the laws. Adds errors and warnings to problems, and returns NULL if there is an error. */
LashSystem *lash_system_new(LashLaws *laws, GPtrArray *problems);
void lash_system_free(LashSystem *system);

const LashLaws *lash_system_laws(const LashSystem *system);
/* Positions, speeds and gaps at the start. It holds no forces: a run gives those. */
const LashPose *lash_system_start(const LashSystem *system);
/* The value at which the law's integral starts, or 0 if it has none. */
double lash_system_start_integral(const LashSystem *system, int law);
/* All n of the law's states at the start. */
const double *lash_system_start_states(const LashSystem *system, int law, int *n);
/* The inertia that a force along this law's gap meets, with all friction sliding: 0 if a point without mass gives
 * way, INFINITY if the gap cannot move. */
double lash_system_inertia_seen(const LashSystem *system, int law);
/* What a step costs, roughly, in units that are the same for all systems. */
int lash_system_step_work(const LashSystem *system);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(LashSystem, lash_system_free)
