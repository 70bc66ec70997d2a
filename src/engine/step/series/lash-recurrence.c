#include "engine/step/series/lash-recurrence.h"

#include "engine/numeric/lash-feeds-run.h"
#include "engine/step/series/lash-instructions-run.h"

/* The speeds and the rests of a model up to this width stay in registers, which spares it the wait for memory. */
#define NARROW 12

/* What one term leaves for the next. */
typedef struct {
  const LashBand *bands;
  gsize n;           /* Sets of lanes. */
  LashLanes *speeds; /* NULL where they are read from their row. */
  LashLanes *rests;
} Chain;

/* One of a band's two matrices times the speeds, but for its diagonal. */
static inline LashLanes pull_of_neighbours(const double (*gains)[4], guint place, const LashLanes speeds[3])
{
  return lash_lanes_load(gains[0] + place) * lash_lanes_earlier(speeds[0], speeds[1]) +
         lash_lanes_load(gains[2] + place) * lash_lanes_later(speeds[1], speeds[2]);
}

G_ALWAYS_INLINE static inline LashLanes speeds_at(Chain chain, const double *row, gsize i)
{
  return chain.speeds != NULL ? chain.speeds[i] : lash_lanes_load(row + LASH_LANES * i);
}

/* The part of the next sum that K gives, for one set of lanes, whose speeds are the middle ones. */
G_ALWAYS_INLINE static inline LashLanes find_rest(const LashBand *bands, gsize i, double factor,
                                                  const LashLanes speeds[3])
{
  const LashBand *band = &bands[i / LASH_LANES_PER_QUAD];
  const guint place = LASH_LANES * i % 4;

  return factor *
         (pull_of_neighbours(band->stiffness, place, speeds) + lash_lanes_load(band->stiffness[1] + place) * speeds[1]);
}

/* Returns their next term. */
G_ALWAYS_INLINE static inline LashLanes sweep_lanes(Chain chain, gsize i, double factor, const LashLanes speeds[3],
                                                    const double *fed, bool is_fed)
{
  const LashBand *band = &chain.bands[i / LASH_LANES_PER_QUAD];
  const guint place = LASH_LANES * i % 4;
  LashLanes sum = lash_lanes_load(band->damping[1] + place) * speeds[1] + chain.rests[i];

  if (is_fed)
    sum += lash_lanes_load(fed + LASH_LANES * i);
  sum = factor * (pull_of_neighbours(band->damping, place, speeds) + sum);
  chain.rests[i] = find_rest(chain.bands, i, factor, speeds);
  if (chain.speeds != NULL)
    chain.speeds[i] = sum;
  return sum;
}

G_ALWAYS_INLINE static inline void sweep_all(Chain chain, double factor, const double *row, const double *fed,
                                             bool is_fed, double *next)
{
  LashLanes before = {0}, own = speeds_at(chain, row, 0);
  gsize i = 0;

  for (; i + 1 < chain.n; i++) {
    LashLanes after = speeds_at(chain, row, i + 1);

    lash_lanes_store(next + LASH_LANES * i,
                     sweep_lanes(chain, i, factor, (LashLanes[]){before, own, after}, fed, is_fed));
    before = own;
    own = after;
  }
  lash_lanes_store(next + LASH_LANES * i, sweep_lanes(chain, i, factor, (LashLanes[]){before, own, {0}}, fed, is_fed));
}

/* In a function of its own, the loop has all the registers. */
G_NO_INLINE static void sweep_wide(const LashBand *bands, gsize n, LashLanes *rests, double factor, const double *row,
                                   const double *fed, double *next)
{
  if (fed != NULL)
    sweep_all((Chain){bands, n, NULL, rests}, factor, row, fed, true, next);
  else
    sweep_all((Chain){bands, n, NULL, rests}, factor, row, NULL, false, next);
}

/* From one row of speeds to the next. */
G_ALWAYS_INLINE static inline void sweep(Chain chain, double factor, const double *row, const double *fed, bool is_fed,
                                         double *next)
{
  if (chain.speeds != NULL)
    sweep_all(chain, factor, row, fed, is_fed, next);
  else
    sweep_wide(chain.bands, chain.n, chain.rests, factor, row, fed, next);
}

/* The feeds of a single quad stay in registers too. */
G_ALWAYS_INLINE static inline void feed_and_sweep(Chain chain, LashFeedRun feeds, double factor, const double *row,
                                                  double *fed, double *next)
{
  LashLanes quad[LASH_LANES_PER_QUAD] = {{0}};
  bool is_single = chain.speeds != NULL && chain.n == LASH_LANES_PER_QUAD;

  if (!is_single)
    lash_feeds_sum(feeds, row, 1, fed);
  else if (feeds.first < feeds.end)
    lash_feeds_sum_quad(feeds.first, row, quad);
  sweep(chain, factor, row, is_single ? (const double *)quad : fed, true, next);
}

/* The first rows come from the full slices, which keep an element's two forces exactly opposed. */
static inline void take_up_speeds(const LashRecurrence *recurrence, const LashStep *step)
{
  const LashRegime *regime = step->dynamics->regime;
  const int width = lash_step_banded_width(step->dynamics->system), n = regime->n_coordinates;
  const int n_massive = regime->massive.end;
  const double *full = lash_step_slice(step, 1), *values = step->slices + step->channels.speed;
  const double *slopes = full + step->channels.speed, *accelerations = full + step->channels.balance;
  const double factor = step->span / LASH_FIRST_BANDED_SLICE;
  const LashTerms columns = step->columns;
  LashLanes *rests = (LashLanes *)recurrence->rests, speeds[3] = {{0}};
  double *fed = recurrence->fed;

  speeds[2] = lash_lanes_head(lash_lanes_load(slopes), MIN(n, 4));
  for (int i = 0; i < width; i += LASH_LANES) {
    speeds[0] = speeds[1];
    speeds[1] = speeds[2];
    speeds[2] = i + LASH_LANES < n
                    ? lash_lanes_head(lash_lanes_load(slopes + i + LASH_LANES), MIN(n - i - LASH_LANES, 4))
                    : (LashLanes){0};
    lash_lanes_store(columns.first + i, lash_lanes_head(lash_lanes_load(values + i), MIN(n - i, 4)));
    lash_lanes_store(lash_terms_row(columns, 1) + i, speeds[1]);
    lash_lanes_store(lash_terms_row(columns, 2) + i,
                     factor * lash_lanes_head(lash_lanes_load(accelerations + i), CLAMP(n_massive - i, 0, 4)));
    lash_lanes_store(fed + i, (LashLanes){0});
    rests[i / LASH_LANES] = find_rest(recurrence->bands, i / LASH_LANES, factor, speeds);
  }
  for (int i = regime->driven.begin; i < regime->driven.end; i++)
    lash_terms_row(columns, 2)[i] = factor * full[regime->drive_channels[i] + 1];
}

/* All their terms up to the power n. */
static inline void take_up_inputs(const LashChannelColumns *inputs, const LashStep *step, int n)
{
  const LashTerms slices = lash_step_terms(step, 0), columns = step->columns;

  for (const LashChannelColumn *input = inputs->items; input < inputs->items + inputs->n; input++) {
    const double *source = lash_terms_row(slices, 1) + input->channel;
    double *target = lash_terms_row(columns, 1) + input->column;

    for (const double *end = lash_terms_row(slices, step->n_inputs); source < end;
         source += slices.stride, target += columns.stride)
      *target = *source;
    for (const double *end = lash_terms_row(columns, n); target < end; target += columns.stride)
      *target = 0;
  }
}

static inline void take_up_slopes(const LashChannelColumns *list, const double *slice, double *row)
{
  for (const LashChannelColumn *item = list->items, *end = item + list->n; item < end; item++)
    row[item->column] = slice[item->channel];
}

static inline void take_up_program(const LashRecurrence *recurrence, const LashStep *step)
{
  const LashProgram *program = &recurrence->program;
  const LashInstruction *instructions = (const LashInstruction *)program->instructions.list->data;
  const double *full = lash_step_slice(step, 1);
  double *slopes = lash_terms_row(step->columns, 1);

  take_up_slopes(&program->computed, full, slopes);
  take_up_slopes(&program->integrated, full, slopes);
  lash_feeds_sum(lash_feed_run(program->integrals), slopes, step->span / LASH_FIRST_BANDED_SLICE,
                 slopes + step->columns.stride);
  for (guint i = 0; i < program->instructions.list->len; i++) {
    if (instructions[i].type != LASH_NODE_SUM)
      lash_instruction_begin(&instructions[i], &recurrence->scratchpads[i], step->slices, full);
  }
}

/* These two finish the rows from the power k on, up to one at which the series may have converged. They return its
 * power, or that after the last slice. All that they need is copied to locals first, since their stores might alias it.
 */
G_ALWAYS_INLINE static inline int run_program(const LashRecurrence *recurrence, Chain chain, const LashStep *step,
                                              LashConvergence convergence, int k)
{
  const GArray *list = recurrence->program.instructions.list;
  const LashInstruction *instructions = (const LashInstruction *)list->data, *end = instructions + list->len;
  const LashFeedRun integrals = lash_feed_run(recurrence->program.integrals), feeds = lash_feed_run(recurrence->feeds);
  const LashTerms columns = step->columns;
  const int n = step->n;
  double span = step->span, *fed = recurrence->fed, *row = lash_terms_row(columns, k);
  LashScratchpad *scratchpads = recurrence->scratchpads;

  for (; k < n; k++, row += columns.stride) {
    double factor;

    lash_instructions_run(instructions, end, scratchpads, row, columns.stride, k);
    factor = span * lash_inverses[k];
    feed_and_sweep(chain, feeds, factor, row, fed, row + columns.stride);
    lash_feeds_sum(integrals, row, factor, row + columns.stride);
    if (lash_convergence_is_near(&convergence, row, columns.stride, k))
      break;
  }
  return k;
}

/* Where only inputs are fed, and no longer than they have terms. */
G_ALWAYS_INLINE static inline int run_plainly(const LashRecurrence *recurrence, Chain chain, const LashStep *step,
                                              LashConvergence convergence, int k)
{
  const LashFeedRun feeds = lash_feed_run(recurrence->feeds);
  const LashTerms columns = step->columns;
  const int n = step->n, n_inputs = step->n_inputs;
  double span = step->span, *fed = recurrence->fed, *row = lash_terms_row(columns, k);

  for (; k < n_inputs; k++, row += columns.stride)
    feed_and_sweep(chain, feeds, span * lash_inverses[k], row, fed, row + columns.stride);
  for (; k < n; k++, row += columns.stride) {
    sweep(chain, span * lash_inverses[k], row, NULL, false, row + columns.stride);
    if (lash_convergence_is_near(&convergence, row, columns.stride, k))
      break;
  }
  return k;
}

G_ALWAYS_INLINE static inline int run_chain(const LashRecurrence *recurrence, const LashStep *step,
                                            const LashConvergence *convergence, int k, guint width, bool is_narrow,
                                            bool has_program)
{
  LashLanes speeds[NARROW / LASH_LANES], rests[NARROW / LASH_LANES], *kept = (LashLanes *)recurrence->rests;
  const Chain chain = {recurrence->bands, width / LASH_LANES, is_narrow ? speeds : NULL, is_narrow ? rests : kept};

  for (guint i = 0; i < chain.n && is_narrow; i++) {
    speeds[i] = lash_lanes_load(lash_terms_row(step->columns, k) + LASH_LANES * i);
    rests[i] = kept[i];
  }
  k = has_program ? run_program(recurrence, chain, step, *convergence, k)
                  : run_plainly(recurrence, chain, step, *convergence, k);
  for (guint i = 0; i < chain.n && is_narrow; i++)
    kept[i] = rests[i];
  return k;
}

/* The compiler unrolls the copies for narrow models. */
G_ALWAYS_INLINE static inline int run(const LashRecurrence *recurrence, const LashStep *step,
                                      const LashConvergence *convergence, int k, bool has_program)
{
  int width = lash_step_banded_width(step->dynamics->system);

  if (width == 4)
    return run_chain(recurrence, step, convergence, k, 4, true, has_program);
  if (width == 8)
    return run_chain(recurrence, step, convergence, k, 8, true, has_program);
  if (width == NARROW)
    return run_chain(recurrence, step, convergence, k, NARROW, true, has_program);
  return run_chain(recurrence, step, convergence, k, width, false, has_program);
}

/* In functions of their own, the loops have all the registers. */
G_NO_INLINE static int run_with_program(const LashRecurrence *recurrence, const LashStep *step,
                                        const LashConvergence *convergence, int k)
{
  return run(recurrence, step, convergence, k, true);
}

G_NO_INLINE static int run_without_program(const LashRecurrence *recurrence, const LashStep *step,
                                           const LashConvergence *convergence, int k)
{
  return run(recurrence, step, convergence, k, false);
}

void LASH_FOR_WIDTH(lash_recur)(const LashRecurrence *recurrence, LashStep *step, LashConvergence *convergence)
{
  const bool has_program = convergence->tape != NULL || recurrence->is_coupled;

  take_up_speeds(recurrence, step);
  take_up_inputs(&recurrence->program.inputs, step, has_program ? step->n : 0);
  if (has_program)
    take_up_program(recurrence, step);
  if (convergence->slowest < (gsize)convergence->n)
    lash_convergence_watch(convergence, step->columns, convergence->slowest);
  for (int k = LASH_FIRST_BANDED_SLICE; k < step->n; k++) {
    k = (has_program ? run_with_program : run_without_program)(recurrence, step, convergence, k);
    if (k < step->n && lash_convergence_is_reached(convergence, step->columns, k))
      step->n = k + 1;
  }
}
