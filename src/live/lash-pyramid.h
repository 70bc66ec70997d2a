/* One signal's envelope at several widths, so that drawing costs the same at every zoom. */
#pragma once

#include "live/lash-envelope.h"

typedef struct LashPyramid LashPyramid;

/* Its finest level is a copy of the envelope. */
LashPyramid *lash_pyramid_new(const LashEnvelope *envelope);
void lash_pyramid_free(LashPyramid *pyramid);

void lash_pyramid_append(LashPyramid *pyramid, const LashEnvelope *later);
void lash_pyramid_forget(LashPyramid *pyramid, double before);
/* The coarsest level whose bins are no wider than `width`, or else the finest. */
const LashEnvelope *lash_pyramid_level(const LashPyramid *pyramid, double width);
