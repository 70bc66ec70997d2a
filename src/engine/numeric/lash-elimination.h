/* Takes freedom away from the points, one gap at a time, and keeps every point written in the variables that are left.
 *
 * At first variable p is point p. Each gap that the earlier ones leave free uses up one of these, its pivot. It is
 * union-find with linear combinations for edges, so a chain costs linear time. */
#pragma once

#include "engine/numeric/lash-rows.h"

typedef struct LashElimination LashElimination;

LashElimination *lash_elimination_new(int n_points);
void lash_elimination_free(LashElimination *elimination);
/* Makes it as new. */
void lash_elimination_reset(LashElimination *elimination);

/* Holds the gap at 0. Returns its pivot, or −1 if it had no freedom left. */
int lash_elimination_fix(LashElimination *elimination, const LashGap *gap);
/* The same, but makes the gap a variable that is never used up: n_points + the number of claims before it. */
int lash_elimination_claim(LashElimination *elimination, const LashGap *gap);
/* How much of the gap's freedom is left: the largest share that any variable keeps of the sizes of its terms. */
double lash_elimination_share_left(LashElimination *elimination, const LashGap *gap);
bool lash_elimination_is_free(const LashElimination *elimination, int point);
int lash_elimination_count_free(const LashElimination *elimination);
/* A row for each point, over the variables that are free or claimed. */
LashRows *lash_elimination_express(LashElimination *elimination);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(LashElimination, lash_elimination_free)
