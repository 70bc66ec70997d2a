/* With x = Σ xₖ·τᵏ, and likewise for the others, the term of order k ≥ 1 of a node y is
 *
 *   y = a·b:        yₖ = Σ aⱼ·bₖ₋ⱼ                   for j = 0 … k
 *   y = a/b:        yₖ = (aₖ − Σ bⱼ·yₖ₋ⱼ)/b₀         for j = 1 … k
 *   y = aⁿ:         yₖ = Σ ((n + 1)·j − k)·aⱼ·yₖ₋ⱼ / (k·a₀)   for j = 1 … k
 *   y′ = b·a′:      yₖ = Σ j·aⱼ·bₖ₋ⱼ / k              for j = 1 … k
 *
 * The last is any function of a whose slope b is another node. It needs b only up to the order before, so b may be made
 * from y: exp is its own slope, and that of tanh is 1 − y². */
#pragma once

#include "engine/tape/lash-tape.h"

#include <math.h>

/* Σ aⱼ·bₖ₋ⱼ for j = 1 … k − 1. It is summed from both ends at once, which halves the wait for the additions. */
static inline double lash_convolve(const double *a, const double *b, gsize stride, int k)
{
  gsize low = stride, high = (k - 1) * stride;
  double first = 0, second = 0;

  for (; low < high; low += stride, high -= stride) {
    first += a[low] * b[high];
    second += a[high] * b[low];
  }
  return first + second + (low == high ? a[low] * b[low] : 0);
}

/* The same with each term times j − less. */
static inline double lash_convolve_rate(const double *a, const double *b, gsize stride, int k, double less)
{
  gsize low = stride, high = (k - 1) * stride;
  double first = 0, second = 0, rising = 1 - less, falling = k - 1 - less;

  for (; low < high; low += stride, high -= stride) {
    first += rising++ * a[low] * b[high];
    second += falling-- * a[high] * b[low];
  }
  return first + second + (low == high ? rising * a[low] * b[low] : 0);
}

/* Of a nonlinear node, whose arguments of this order are in the slice. stride is the size of a slice. */
static inline double lash_node_term(const LashNode *node, const double *slice, LashOrder order, gsize stride)
{
  const double *a = order.values + node->a, *b = order.values + node->b, *y = order.values + node->channel;
  int k = order.order;

  if (node->type == LASH_NODE_PRODUCT)
    return lash_convolve(a, b, stride, k) + (slice[node->a] * b[0] + a[0] * slice[node->b]);
  if (node->type == LASH_NODE_QUOTIENT)
    return (slice[node->a] - slice[node->b] * y[0] - lash_convolve(b, y, stride, k)) / b[0];
  if (node->type == LASH_NODE_POWER) {
    double n = node->constant;

    return y[0] > 0
               ? ((n + 1) * lash_convolve_rate(a, y, stride, k, k / (n + 1)) / k + n * slice[node->a] * y[0]) / a[0]
               : 0;
  }
  /* A root has no slope at 0, but stays there as long as its argument does. From then on, it has no terms. */
  if (G_UNLIKELY(!isfinite(b[0])))
    return slice[node->a] == 0 && (k == 1 || y[(k - 1) * stride] == 0) ? 0 : NAN;
  return lash_convolve_rate(a, b, stride, k, 0) / k + slice[node->a] * b[0];
}
