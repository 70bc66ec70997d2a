/* BDF damps whatever is too fast for its step, even a motion that grows, and its estimate of the error then shows
 * nothing. On its own, a mass has m·s² + d·s + k = 0, and starts to swing unseen where a falling friction makes its d
 * negative. So that limits the step, which the Newton matrix m/γ + d + γ·k knows by its γ. */
#pragma once

#include "engine/structure/lash-regime.h"

typedef struct LashInstability LashInstability;

/* Free it with g_free(). */
LashInstability *lash_instability_new(int n_coordinates);
void lash_instability_forget(LashInstability *instability);
/* Takes the matrices of lash_regime_linearize(). Returns how many changes as large as that since the last it
 * would take to make the damping of a mass negative, or INFINITY. */
double lash_instability_watch(LashInstability *instability, const LashRegime *regime, const GArray *damping,
                              const GArray *stiffness);
/* By those: whether a step of this γ could hide a motion that grows. */
bool lash_instability_is_hidden(const LashInstability *instability, const LashRegime *regime, const GArray *damping,
                                double gamma);
