/* Runs a program, for the files that are compiled once for each width. */
#pragma once

#include "engine/numeric/lash-feeds-run.h"
#include "engine/step/series/lash-program.h"

/* Its lists, as a loop can keep them at hand. */
typedef struct {
  const LashConvolutions *quads, *quads_end;
  const LashInstruction *instructions, *instructions_end;
  LashFactorTerms *history;
  int zero;
} LashProgramRun;

static inline LashProgramRun lash_program_run(const LashProgram *program, LashFactorTerms *history)
{
  const LashConvolutions *quads = (const LashConvolutions *)program->quads->data;
  const LashInstruction *instructions = (const LashInstruction *)program->instructions->data;

  return (LashProgramRun){quads,        quads + program->quads->len,
                          instructions, instructions + program->instructions->len,
                          history,      program->zero};
}

/* Σ firstⱼ·secondₖ₋ⱼ for j = 1 … k − 1, of one of a quad's two sums and the lanes from this one on.
 *
 * Loading the factors takes longer than multiplying them. So an even power also sums all that is known by then for the
 * power after it, which is left with its first product and its last. */
G_ALWAYS_INLINE static inline LashLanes lash_convolve_lanes(LashFactorTerms *history, int sum, int lane, int power)
{
  const LashFactorTerms *low = history + 2, *high = history + power - 1;
  LashLanes second = lash_lanes_load(high->second + lane);
  LashLanes newest = lash_lanes_load(history[1].firsts[sum] + lane) * second;
  LashLanes own[2] = {{0}}, next[2] = {{0}};

  if (power % 2 == 1)
    return lash_lanes_load(history->firsts[sum] + lane) +
           (newest + lash_lanes_load(high->firsts[sum] + lane) * lash_lanes_load(history[1].second + lane));
  for (; high > history + 1; low += 2, high -= 2) {
    for (int i = 0; i < 2; i++) {
      LashLanes first = lash_lanes_load(low[i].firsts[sum] + lane);

      next[i] += first * second;
      second = lash_lanes_load(high[-1 - i].second + lane);
      own[i] += first * second;
    }
  }
  lash_lanes_store(history->firsts[sum] + lane, next[0] + next[1]);
  return (own[0] + newest) + own[1];
}

static inline void lash_keep_first(const LashConvolutions *quad, LashFactorTerms *history, int lane, int power,
                                   LashLanes first)
{
  lash_lanes_store(history[power].firsts[0] + lane, first * (1 + (power - 1) * lash_lanes_load(quad->rises + lane)));
  lash_lanes_store(history[power].firsts[1] + lane, first);
}

G_ALWAYS_INLINE static inline void lash_convolve_quad(const LashConvolutions *quad, LashFactorTerms *history,
                                                      double *row, const double *before, int power, double inverse)
{
  for (int lane = 0; lane < 4; lane += LASH_LANES) {
    LashLanes sum = lash_lanes_load(quad->plain + lane) + inverse * lash_lanes_load(quad->rising + lane);

    if (!quad->is_early || power == LASH_FIRST_BANDED_SLICE)
      lash_keep_first(quad, history, lane, power - 1, lash_lanes_pick(before, quad->first + lane));
    lash_lanes_store(history[power - 1].second + lane, lash_lanes_pick(before, quad->second + lane));
    sum *= lash_convolve_lanes(history, 0, lane, power);
    if (quad->has_extra)
      sum += lash_lanes_load(quad->extra + lane) * lash_convolve_lanes(history, 1, lane, power);
    if (quad->is_early) {
      LashLanes first = lash_lanes_pick(row, quad->first + lane);

      lash_keep_first(quad, history, lane, power, first);
      sum += lash_lanes_load(quad->slope + lane) * first;
    }
    lash_lanes_store(row + quad->column + lane, sum);
  }
}

static inline double lash_instruction_pair(const LashInstruction *instruction, int i, const double *row)
{
  return instruction->weight[i] * row[instruction->source[i]] +
         instruction->weight[i + 1] * row[instruction->source[i + 1]];
}

/* Finishes the row of this power, once its speeds, integrals and inputs are known. inverse is 1/power. */
G_ALWAYS_INLINE static inline void lash_program_finish_row(LashProgramRun run, double *row, const double *before,
                                                           int power, double inverse)
{
  row[run.zero] = 0;
  for (; run.quads < run.quads_end; run.quads++, run.history += LASH_SLICE_ROOM)
    lash_convolve_quad(run.quads, run.history, row, before, power, inverse);
  for (const LashInstruction *instruction = run.instructions; instruction < run.instructions_end; instruction++) {
    double sum = row[instruction->base];

    if (instruction->is_long)
      sum += lash_instruction_pair(instruction, 2, row);
    row[instruction->target] = sum + lash_instruction_pair(instruction, 0, row);
  }
}
