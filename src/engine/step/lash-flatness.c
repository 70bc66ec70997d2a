#include "engine/step/lash-flatness.h"

#include <math.h>

/* An argument may go this share of the way to 0, and this much more. */
#define FLAT_APPROACH (1.0 / 3)
#define FLAT_MARGIN 4
/* A share of the span that is too long is tried again at this share of itself. */
#define FLAT_SHRINK 0.7

static double swing_within(const LashStep *step, int channel, double share)
{
  double swing = 0;

  for (int k = step->n - 1; k >= 1; k--)
    swing = (swing + fabs(lash_step_term(step, channel, k))) * share;
  return swing;
}

/* Of a node's argument. A high power of a small base begins as flat as an exponential does, and a whole one has a
 * series with wide gaps, in which the last terms may fall. So its base may at most double. */
static double find_allowed_swing(const LashStep *step, const LashNode *node)
{
  double value = step->slices[node->a];

  if (node->type == LASH_NODE_POWER)
    return value > 0 && step->spread[node->a] > value ? value : INFINITY;
  return FLAT_APPROACH * fabs(value) + FLAT_MARGIN;
}

double lash_flatness_share(const LashStep *step)
{
  const LashTape *tape = step->dynamics->system->tape;
  double share = 1;

  for (int i = 0; i < tape->n_flat; i++) {
    const LashNode *node = &tape->nodes[tape->flat[i]];
    double allowed = find_allowed_swing(step, node);
    double swing = lash_step_spread(step, node->a) > allowed ? swing_within(step, node->a, share) : 0;

    while (swing > allowed && isfinite(swing)) {
      share *= FLAT_SHRINK;
      swing = swing_within(step, node->a, share);
    }
  }
  return share;
}

/* A power has an event before it is flat, at its onset. */
double lash_flatness_next_span(const LashStep *step)
{
  const LashTape *tape = step->dynamics->system->tape;
  double span = INFINITY;

  for (int i = 0; i < tape->n_flat; i++) {
    const LashNode *node = &tape->nodes[tape->flat[i]];
    double allowed = node->type == LASH_NODE_FUNCTION ? find_allowed_swing(step, node) : INFINITY;
    double swing = isfinite(allowed) ? swing_within(step, node->a, 1) : 0;

    if (swing > 0 && isfinite(swing))
      span = fmin(span, step->span * allowed / swing);
  }
  return span;
}
