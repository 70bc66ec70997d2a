#include "live/lash-pyramid.h"

#define N_LEVELS 4
#define FAN 4

struct LashPyramid {
  LashEnvelope *levels[N_LEVELS];
};

LashPyramid *lash_pyramid_new(const LashEnvelope *envelope)
{
  LashPyramid *pyramid = g_new(LashPyramid, 1);
  double width = envelope->width;

  for (int i = 0; i < N_LEVELS; i++) {
    pyramid->levels[i] = lash_envelope_new(width, envelope->from);
    width *= FAN;
  }
  lash_pyramid_append(pyramid, envelope);
  return pyramid;
}

void lash_pyramid_free(LashPyramid *pyramid)
{
  for (int i = 0; i < N_LEVELS; i++)
    lash_envelope_free(pyramid->levels[i]);
  g_free(pyramid);
}

void lash_pyramid_append(LashPyramid *pyramid, const LashEnvelope *later)
{
  for (int i = 0; i < N_LEVELS; i++)
    lash_envelope_merge(pyramid->levels[i], later);
}

void lash_pyramid_forget(LashPyramid *pyramid, double before)
{
  for (int i = 0; i < N_LEVELS; i++)
    lash_envelope_forget(pyramid->levels[i], before);
}

const LashEnvelope *lash_pyramid_level(const LashPyramid *pyramid, double width)
{
  int level = 0;

  while (level + 1 < N_LEVELS && pyramid->levels[level + 1]->width <= width)
    level++;
  return pyramid->levels[level];
}
