/* Runs instructions, for the files that are compiled once for each width. By lash-node-term.h, the term k of each node
 * is linear in its arguments' terms of that order, but for a convolution c = Σ fⱼ·sₖ₋ⱼ over j = 1 … k − 1 of two
 * factors:
 *
 *   y = a·b:     f = a,     s = b:    yₖ = c + aₖ·b₀ + a₀·bₖ
 *   y = a/b:     f = b,     s = y:    yₖ = (aₖ − c − bₖ·y₀)/b₀
 *   y′ = b·a′:   f = j·aⱼ,  s = b:    yₖ = c/k + aₖ·b₀
 *   y = aⁿ:      f = a,     s = y:    yₖ = (n·(c + aₖ·y₀) − (n + 1)·m/k)/a₀
 *
 * The moment m has each product of c times k − j, and so is the sum of its partial sums. */
#pragma once

#include "engine/numeric/lash-lanes.h"
#include "engine/step/series/lash-recurrence.h"

typedef struct {
  LashLanes sum, moment;
} LashConvolution;

/* Without a moment, each sum need only wait for the one before the last. */
G_ALWAYS_INLINE static inline void lash_convolution_add(LashConvolution *convolution, LashLanes product,
                                                        LashLanes next_product, bool has_moment)
{
  LashLanes partial = convolution->sum + product;

  convolution->sum = has_moment ? partial + next_product : convolution->sum + (product + next_product);
  convolution->moment += partial + convolution->sum;
}

/* Of the lanes from this one on. Loading the factors takes longer than multiplying them. So an even power also sums all
 * that is known by then for the power after it, which is left with its first product and its last. */
G_ALWAYS_INLINE static inline LashConvolution lash_convolve_lanes(LashScratchpad *scratchpad, int lane, int power,
                                                                  bool has_moment)
{
  const LashFactorTerms *low = scratchpad->terms + 1, *high = scratchpad->terms + power - 1;
  LashLanes second = lash_lanes_load(high->second + lane), newest = lash_lanes_load(low->first + lane) * second;
  LashConvolution own = {{0}}, next = {{0}};

  if (power % 2 == 1) {
    LashLanes carried = lash_lanes_load(scratchpad->carried.first + lane);
    LashLanes last = lash_lanes_load(high->first + lane) * lash_lanes_load(low->second + lane);

    return (LashConvolution){(carried + newest) + last, (lash_lanes_load(scratchpad->carried.second + lane) + carried) +
                                                            ((double)(power - 1) * newest + last)};
  }
  for (; high > scratchpad->terms + 1; low += 2, high -= 2) {
    LashLanes first = lash_lanes_load(low[1].first + lane), next_first = lash_lanes_load(low[2].first + lane);
    LashLanes later = second, middle = lash_lanes_load(high[-1].second + lane);

    second = lash_lanes_load(high[-2].second + lane);
    lash_convolution_add(&next, first * later, next_first * middle, has_moment);
    lash_convolution_add(&own, first * middle, next_first * second, has_moment);
  }
  lash_lanes_store(scratchpad->carried.first + lane, next.sum);
  if (has_moment)
    lash_lanes_store(scratchpad->carried.second + lane, next.moment);
  return (LashConvolution){own.sum + newest, own.moment + (double)(power - 1) * newest};
}

G_ALWAYS_INLINE static inline LashLanes lash_arguments_sum(const LashArguments *arguments, int lane, const double *row)
{
  LashLanes sum = lash_lanes_load(arguments->weights[0] + lane) * lash_lanes_pick(row, arguments->columns[0] + lane);

  if (arguments->n > 1)
    sum += lash_lanes_load(arguments->weights[1] + lane) * lash_lanes_pick(row, arguments->columns[1] + lane);
  return sum;
}

static inline void lash_factor_terms_keep(LashFactorTerms *terms, int lane, LashLanes first, LashLanes second)
{
  lash_lanes_store(terms->first + lane, first);
  lash_lanes_store(terms->second + lane, second);
}

/* Takes the factors' first two terms from the slices. Where the first factor's value divides, its inverse is kept, and
 * that of a power's base is 0 where the power is. */
static inline void lash_instruction_begin(const LashInstruction *instruction, LashScratchpad *scratchpad,
                                          const double *values, const double *slopes)
{
  const bool divides = instruction->type == LASH_NODE_QUOTIENT || instruction->type == LASH_NODE_POWER;
  const int *firsts = instruction->type == LASH_NODE_QUOTIENT ? instruction->b.channels : instruction->a.channels;
  const int *seconds = divides ? instruction->channels : instruction->b.channels;

  for (int lane = 0; lane < 4; lane += LASH_LANES) {
    LashLanes first = lash_lanes_pick(values, firsts + lane), second = lash_lanes_pick(values, seconds + lane);

    if (divides)
      first = 1 / first;
    if (instruction->type == LASH_NODE_POWER)
      first = (LashLanes)((LashLaneBits)first & (second > 0));
    lash_factor_terms_keep(scratchpad->terms, lane, first, second);
    lash_factor_terms_keep(scratchpad->terms + 1, lane, lash_lanes_pick(slopes, firsts + lane),
                           lash_lanes_pick(slopes, seconds + lane));
  }
}

/* Of a nonlinear instruction, whose first arguments have the terms a in this row. */
G_ALWAYS_INLINE static inline LashLanes lash_instruction_terms(const LashInstruction *instruction,
                                                               LashScratchpad *scratchpad, int lane, LashLanes a,
                                                               const double *row, gsize stride, int power)
{
  LashFactorTerms *own = scratchpad->terms + power;
  const double *first = scratchpad->terms->first + lane, *second = scratchpad->terms->second + lane;
  LashLanes b, y;

  if (instruction->type == LASH_NODE_PRODUCT) {
    b = lash_arguments_sum(&instruction->b, lane, row);
    lash_factor_terms_keep(own, lane, a, b);
    y = a * lash_lanes_load(second) + lash_lanes_load(first) * b;
    return lash_convolve_lanes(scratchpad, lane, power, false).sum + y;
  }
  if (instruction->type == LASH_NODE_FUNCTION) {
    lash_lanes_store(own[-1].second + lane, lash_arguments_sum(&instruction->b, lane, row - stride));
    lash_lanes_store(own->first + lane, (double)power * a);
    return lash_inverses[power - 1] * lash_convolve_lanes(scratchpad, lane, power, false).sum +
           a * lash_lanes_load(second);
  }
  if (instruction->type == LASH_NODE_POWER) {
    LashConvolution convolution = lash_convolve_lanes(scratchpad, lane, power, true);
    LashLanes n = lash_lanes_load(instruction->exponents + lane);

    y = lash_lanes_load(first) *
        (n * (convolution.sum + a * lash_lanes_load(second)) - (n + 1) * lash_inverses[power - 1] * convolution.moment);
    lash_factor_terms_keep(own, lane, a, y);
    return y;
  }
  b = lash_arguments_sum(&instruction->b, lane, row);
  y = lash_lanes_load(first) *
      (a - lash_convolve_lanes(scratchpad, lane, power, false).sum - b * lash_lanes_load(second));
  lash_factor_terms_keep(own, lane, b, y);
  return y;
}

/* Finishes the row of this power, once its speeds, integrals and inputs are known. */
G_ALWAYS_INLINE static inline void lash_instructions_run(const LashInstruction *instruction, const LashInstruction *end,
                                                         LashScratchpad *scratchpad, double *row, gsize stride,
                                                         int power)
{
  for (; instruction < end; instruction++, scratchpad++) {
    for (int lane = 0; lane < 4; lane += LASH_LANES) {
      LashLanes a = lash_arguments_sum(&instruction->a, lane, row);

      lash_lanes_store(row + instruction->column + lane,
                       instruction->type == LASH_NODE_SUM
                           ? a + lash_arguments_sum(&instruction->b, lane, row)
                           : lash_instruction_terms(instruction, scratchpad, lane, a, row, stride, power));
    }
  }
}
