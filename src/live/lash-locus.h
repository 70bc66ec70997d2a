/* The path of one signal against another: an array of LashPair, in which a pair of NAN lifts the pen. */
#pragma once

#include "live/lash-spectrum.h"

void lash_locus_add(GArray *path, const LashPolynomial *x, const LashPolynomial *y, LashStretch stretch);
/* Drops what only goes over ground that the path has covered before, as a picture of it would show. */
void lash_locus_thin(GArray *path);
/* Widens low and high, which may be NAN, to hold the pairs. */
void lash_locus_bounds(const GArray *path, LashPair *low, LashPair *high);
