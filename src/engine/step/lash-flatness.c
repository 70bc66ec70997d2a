#include "engine/step/lash-flatness.h"

#include <math.h>

/* An argument may go this share of the way to 0, and this much more. */
#define FLAT_APPROACH (1.0 / 3)
#define FLAT_MARGIN 4
/* Up to these, a tanh is within 2e-13 of ±1, and an exponential too small for any factor that a machine has. */
#define TANH_EDGE 15
#define EXP_EDGE (-100)
/* A share of the span that is too long is tried again at this share of itself. */
#define FLAT_SHRINK 0.7

static double swing_within(const LashStep *step, int channel, double share)
{
  double swing = 0;

  for (int k = step->n - 1; k >= 1; k--)
    swing = (swing + fabs(lash_step_term(step, channel, k))) * share;
  return swing;
}

static double find_approach(double argument)
{
  return FLAT_APPROACH * fabs(argument) + FLAT_MARGIN;
}

/* Of the argument of an exponential. */
static double find_highest(double argument)
{
  return fmax(argument + find_approach(argument), EXP_EDGE);
}

/* Of xⁿ, which is exp(n·ln |x|). */
static double find_largest_base(const LashNode *node, double base)
{
  return exp(find_highest(node->constant * log(fabs(base))) / node->constant);
}

/* A high power of a small base begins as flat as an exponential does, and a whole one has a series that may lack its
 * last terms. So its base may at most double. */
static double share_of_power(const LashStep *step, const LashNode *node, double share)
{
  double base = step->slices[node->a], spread = lash_step_spread(step, node->a);

  if (base <= 0 || spread <= base || !isfinite(spread))
    return share;
  while (swing_within(step, node->a, share) > base)
    share *= FLAT_SHRINK;
  return share;
}

/* Or less, where the channel comes to this level. */
static double share_until(LashStep *step, int channel, double level, double share)
{
  double distance = step->slices[channel] - level, root;
  LashPolynomial trace;

  if (distance == 0 || !(share * lash_step_spread(step, channel) > fabs(distance)))
    return share;
  lash_step_channel(step, channel, &trace);
  trace.c[0] = distance;
  return lash_polynomial_roots(&trace, &root, 1) > 0 ? fmin(share, root) : share;
}

/* An argument that goes further into the flat range hides nothing. */
static double share_of_function(LashStep *step, const LashNode *node, double share)
{
  double argument = step->slices[node->a];

  if (node->op == LASH_OP_EXP)
    return share_until(step, node->a, find_highest(argument), share);
  if (lash_node_is_saturated(node, step->slices))
    return share_until(step, node->a, copysign(TANH_EDGE, argument), share);
  if (node->op == LASH_OP_TANH)
    return share_until(step, node->a, argument - copysign(find_approach(argument), argument), share);
  if (lash_node_is_abrupt(node)) {
    double largest = find_largest_base(node, argument);

    share = share_until(step, node->a, largest, share_until(step, node->a, -largest, share));
  }
  return share_until(step, node->channel, 0, share);
}

double lash_flatness_share(LashStep *step)
{
  const LashTape *tape = step->dynamics->system->tape;
  double share = 1;

  for (int i = 0; i < tape->n_flat; i++) {
    const LashNode *node = &tape->nodes[tape->flat[i]];

    share = node->type == LASH_NODE_POWER ? share_of_power(step, node, share) : share_of_function(step, node, share);
  }
  return share;
}

/* Where that step will go is not known yet. The power of a contact has an event before it is flat, at its onset. */
double lash_flatness_next_span(const LashStep *step)
{
  const LashTape *tape = step->dynamics->system->tape;
  double span = INFINITY;

  for (int i = 0; i < tape->n_flat; i++) {
    const LashNode *node = &tape->nodes[tape->flat[i]];
    double argument = step->slices[node->a], swing = lash_node_is_abrupt(node) ? swing_within(step, node->a, 1) : 0;

    if (swing > 0 && isfinite(swing))
      span = fmin(span, step->span / swing *
                            (lash_node_saturates(node) ? find_approach(argument)
                                                       : find_largest_base(node, argument) - fabs(argument)));
  }
  return span;
}
