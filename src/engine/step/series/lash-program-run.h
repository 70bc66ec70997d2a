/* Runs a program, for the files that are compiled once for each width. */
#pragma once

#include "engine/numeric/lash-lanes.h"
#include "engine/step/series/lash-program.h"

static inline LashLanes lash_lanes_pick(const double *row, const int *columns)
{
#if LASH_LANES == 4
  return (LashLanes){row[columns[0]], row[columns[1]], row[columns[2]], row[columns[3]]};
#else
  return (LashLanes){row[columns[0]], row[columns[1]]};
#endif
}

/* Of the lanes from this one on, whose first factors' terms stand in `factors` and their seconds' a quad after.
 *
 * The sum goes from the middle outwards, so that it waits for the newest terms last, and on both sides at once. With
 * the products pⱼ, the sums L of the lower half and H of the upper, and the sum U of H − L as they grow,
 * Σ pⱼ = L + H and Σ j·pⱼ = k·H − U. */
static inline LashLanes lash_convolve_lanes(const LashConvolutions *quad, int lane, LashTerms factors, int power,
                                            double inverse)
{
  const double *low = lash_terms_row(factors, (power - 1) / 2), *high = lash_terms_row(factors, power / 2 + 1);
  LashLanes low_sum = {0}, high_sum = {0};

  if (power % 2 == 0)
    low_sum = lash_lanes_load(low + factors.stride) * lash_lanes_load(low + factors.stride + 4);

  LashLanes excess = -low_sum;

  for (; low > factors.first; low -= factors.stride, high += factors.stride) {
    low_sum += lash_lanes_load(low) * lash_lanes_load(high + 4);
    high_sum += lash_lanes_load(high) * lash_lanes_load(low + 4);
    excess += high_sum - low_sum;
  }
  return lash_lanes_load(quad->plain + lane) * (low_sum + high_sum) +
         lash_lanes_load(quad->rising + lane) * (high_sum - inverse * excess);
}

/* history has room for eight numbers for each quad and each power. */
G_ALWAYS_INLINE static inline void lash_program_convolve(const LashProgram *program, const LashStep *step, int power,
                                                         double *history)
{
  const LashConvolutions *quad = (const LashConvolutions *)program->quads->data;
  const gsize stride = 8 * (gsize)program->quads->len;
  double *row = lash_terms_row(step->columns, power), inverse = step->inverses[power - 1];
  const double *before = row - step->columns.stride;

  for (const LashConvolutions *end = quad + program->quads->len; quad < end; quad++, history += 8) {
    for (int lane = 0; lane < 4; lane += LASH_LANES) {
      LashTerms factors = {history + lane, stride};
      LashLanes sum;

      if (!quad->is_early || power == LASH_FIRST_BANDED_SLICE)
        lash_lanes_store(lash_terms_row(factors, power - 1), lash_lanes_pick(before, quad->first + lane));
      lash_lanes_store(lash_terms_row(factors, power - 1) + 4, lash_lanes_pick(before, quad->second + lane));
      sum = lash_convolve_lanes(quad, lane, factors, power, inverse);
      if (quad->is_early) {
        LashLanes first = lash_lanes_pick(row, quad->first + lane);

        lash_lanes_store(lash_terms_row(factors, power), first);
        sum += lash_lanes_load(quad->slope + lane) * first;
      }
      lash_lanes_store(row + quad->column + lane, sum);
    }
  }
}

static inline double lash_instruction_pair(const LashInstruction *instruction, int i, const double *row)
{
  return instruction->weight[i] * row[instruction->source[i]] +
         instruction->weight[i + 1] * row[instruction->source[i + 1]];
}

/* Sets the gaps and the states of the row after this one. */
G_ALWAYS_INLINE static inline void lash_program_integrate(const LashProgram *program, const LashStep *step, int power)
{
  const LashInstruction *integral = (const LashInstruction *)program->integrals->data;
  const double *row = lash_terms_row(step->columns, power), factor = step->span * step->inverses[power];
  double *next = lash_terms_row(step->columns, power + 1);

  for (const LashInstruction *end = integral + program->integrals->len; integral < end; integral++)
    next[integral->target] = factor * lash_instruction_pair(integral, 0, row);
  next[program->zero] = 0;
}

/* Once the speeds and the inputs of this power are known. */
G_ALWAYS_INLINE static inline void lash_program_run(const LashProgram *program, const LashStep *step, int power,
                                                    double *history)
{
  const LashInstruction *instruction = (const LashInstruction *)program->instructions->data;
  double *row = lash_terms_row(step->columns, power);

  lash_program_convolve(program, step, power, history);
  for (const LashInstruction *end = instruction + program->instructions->len; instruction < end; instruction++) {
    double sum = row[instruction->base];

    if (instruction->is_long)
      sum += lash_instruction_pair(instruction, 2, row);
    row[instruction->target] = sum + lash_instruction_pair(instruction, 0, row);
  }
  lash_program_integrate(program, step, power);
}
