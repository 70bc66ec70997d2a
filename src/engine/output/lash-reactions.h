/* The forces that hold: those of constraints, and of stuck frictions that hold one motion together. The motion does not
 * depend on them, so they are only found when they are read. */
#pragma once

#include "engine/lash-run-private.h"

/* The run's own, which are made when first needed. */
LashReactions *lash_reactions_of(LashRun *run);
void lash_reactions_free(LashReactions *reactions);
void lash_reactions_forget_step(LashReactions *reactions);

/* The acceleration of any law's gap over the current step. */
void lash_reactions_acceleration(const LashRun *run, int law, LashPolynomial *trace);
/* A constraint's force over the current step, with the frictions' forces as the dynamics has them. */
void lash_reactions_constraint_force(LashReactions *reactions, int law, LashPolynomial *trace);
/* The same for all constraints in a pose, from the forces of its other laws. */
void lash_reactions_complete_pose(LashReactions *reactions, LashPose *pose);
/* Whether some stuck frictions share a load in which the law may have a part, and what sharing it fairly then adds to
 * its force at τ. */
bool lash_reactions_shares(LashRun *run, int law);
double lash_reactions_shift(LashReactions *reactions, int law, double tau);
