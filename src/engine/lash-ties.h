/* A set of rigid constraints on the points: which of them repeat others, and what force each one carries. */
#pragma once

#include "engine/lash-rows.h"

typedef struct LashTies LashTies;

/* Of an array of pointers to LashGap, which must outlive the result. One thread at a time may use it. */
LashTies *lash_ties_new(int n_points, const GPtrArray *gaps);
void lash_ties_free(LashTies *ties);

/* A row for each tie that repeats earlier ones: the weights with which the ties of that loop sum to nothing. The
 * repeating tie comes first, with the weight 1. */
const LashRows *lash_ties_loops(const LashTies *ties);
/* The force in each tie that balances these loads on the points. Ties in a loop share by least squares. */
void lash_ties_forces(LashTies *ties, const double *loads, double *forces);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(LashTies, lash_ties_free)
