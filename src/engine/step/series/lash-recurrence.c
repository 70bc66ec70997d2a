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
static inline LashLanes pull_of_neighbours(const double (*gains)[4], guint place, LashLanes earlier, LashLanes later)
{
  return lash_lanes_load(gains[0] + place) * earlier + lash_lanes_load(gains[2] + place) * later;
}

G_ALWAYS_INLINE static inline LashLanes speeds_at(Chain chain, const double *row, gsize i)
{
  return chain.speeds != NULL ? chain.speeds[i] : lash_lanes_load(row + LASH_LANES * i);
}

/* Returns the next term of one set of lanes, whose speeds are the middle ones. */
G_ALWAYS_INLINE static inline LashLanes sweep_lanes(Chain chain, gsize i, double factor, const LashLanes speeds[3],
                                                    const double *fed)
{
  const LashBand *band = &chain.bands[i / LASH_LANES_PER_QUAD];
  const guint place = LASH_LANES * i % 4;
  LashLanes earlier = lash_lanes_earlier(speeds[0], speeds[1]), later = lash_lanes_later(speeds[1], speeds[2]);
  LashLanes sum = lash_lanes_load(band->damping[1] + place) * speeds[1] + chain.rests[i];

  if (fed != NULL)
    sum += lash_lanes_load(fed + LASH_LANES * i);
  sum = factor * (pull_of_neighbours(band->damping, place, earlier, later) + sum);
  chain.rests[i] = factor * (pull_of_neighbours(band->stiffness, place, earlier, later) +
                             lash_lanes_load(band->stiffness[1] + place) * speeds[1]);
  if (chain.speeds != NULL)
    chain.speeds[i] = sum;
  return sum;
}

G_ALWAYS_INLINE static inline void sweep_all(Chain chain, double factor, const double *row, const double *fed,
                                             double *next)
{
  LashLanes before = {0}, own = speeds_at(chain, row, 0);
  gsize i = 0;

  for (; i + 1 < chain.n; i++) {
    LashLanes after = speeds_at(chain, row, i + 1);

    lash_lanes_store(next + LASH_LANES * i, sweep_lanes(chain, i, factor, (LashLanes[]){before, own, after}, fed));
    before = own;
    own = after;
  }
  lash_lanes_store(next + LASH_LANES * i, sweep_lanes(chain, i, factor, (LashLanes[]){before, own, {0}}, fed));
}

/* In a function of its own, the loop has all the registers. */
G_NO_INLINE static void sweep_wide(const LashBand *bands, gsize n, LashLanes *rests, double factor, const double *row,
                                   const double *fed, double *next)
{
  if (fed != NULL)
    sweep_all((Chain){bands, n, NULL, rests}, factor, row, fed, next);
  else
    sweep_all((Chain){bands, n, NULL, rests}, factor, row, NULL, next);
}

/* From one row of speeds to the next. fed may be NULL. */
G_ALWAYS_INLINE static inline void sweep(Chain chain, double factor, const double *row, const double *fed, double *next)
{
  if (chain.speeds != NULL)
    sweep_all(chain, factor, row, fed, next);
  else
    sweep_wide(chain.bands, chain.n, chain.rests, factor, row, fed, next);
}

G_ALWAYS_INLINE static inline void keep_speeds(Chain chain, const double *row)
{
  for (guint i = 0; i < chain.n && chain.speeds != NULL; i++)
    chain.speeds[i] = lash_lanes_load(row + LASH_LANES * i);
}

/* The first rows come from the full slices, which keep an element's two forces exactly opposed. */
G_ALWAYS_INLINE static inline void take_up_speeds(Chain chain, const LashStep *step)
{
  const LashRegime *regime = step->dynamics->regime;
  const double *full = lash_step_slice(step, LASH_FIRST_BANDED_SLICE - 1);
  const double *slopes = lash_terms_row(step->columns, LASH_FIRST_BANDED_SLICE - 1);
  double *speeds = step->columns.first, factor = step->span / LASH_FIRST_BANDED_SLICE;

  for (int k = 0; k < LASH_FIRST_BANDED_SLICE; k++, speeds += step->columns.stride) {
    for (int i = 0; i < (int)chain.n * LASH_LANES; i += LASH_LANES) {
      LashLanes lanes = lash_lanes_load(lash_step_slice(step, k) + step->channels.speed + i);

      lash_lanes_store(speeds + i, lash_lanes_head(lanes, MIN(regime->n_coordinates - i, 4)));
    }
  }
  for (guint i = 0; i < chain.n; i++)
    chain.rests[i] = (LashLanes){0};
  keep_speeds(chain, slopes);
  sweep(chain, factor, slopes, NULL, speeds);
  for (int i = 0; i < regime->massive.end; i++)
    speeds[i] = factor * full[step->channels.balance + i];
  for (int i = regime->massive.end; i < regime->n_coordinates; i++)
    speeds[i] = factor * lash_dynamics_acceleration(step->dynamics, full, i);
  keep_speeds(chain, speeds);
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
      lash_instruction_begin(&instructions[i], &recurrence->histories[i], step->slices, full);
  }
}

/* Ends the series at this power if it may. */
G_ALWAYS_INLINE static inline bool ends(LashStep *step, LashConvergence *convergence, LashTerms columns,
                                        const double *row, int power)
{
  if (!lash_convergence_is_reached(convergence, columns, row, power))
    return false;
  step->n = power + 1;
  return true;
}

/* All that these loops need is copied to locals first, since their stores might alias it. */
G_ALWAYS_INLINE static inline void recur_by_program(const LashRecurrence *recurrence, Chain chain, LashStep *step,
                                                    LashConvergence *convergence)
{
  const GArray *list = recurrence->program.instructions.list;
  const LashInstruction *instructions = (const LashInstruction *)list->data, *end = instructions + list->len;
  const LashFeedRun integrals = lash_feed_run(recurrence->program.integrals), feeds = lash_feed_run(recurrence->feeds);
  const LashTerms columns = step->columns;
  const int n = step->n, n_locked = lash_count(step->dynamics->regime->locked);
  double span = step->span, *fed = recurrence->fed, *row = lash_terms_row(columns, LASH_FIRST_BANDED_SLICE);
  LashHistory *histories = recurrence->histories;

  take_up_inputs(&recurrence->program.inputs, step, n);
  take_up_program(recurrence, step);
  for (int k = LASH_FIRST_BANDED_SLICE; k < n; k++, row += columns.stride) {
    double factor;

    lash_instructions_run(instructions, end, histories, row, columns.stride, k);
    factor = span * lash_inverses[k];
    lash_feeds_sum(feeds, row, 1, fed);
    sweep(chain, factor, row, fed, row + columns.stride);
    lash_feeds_sum(integrals, row, factor, row + columns.stride);
    for (int i = 0; i < n_locked; i++)
      lash_step_slice(step, k)[recurrence->channels[i]] = fed[LASH_LANES * chain.n + i];
    if (ends(step, convergence, columns, row, k))
      return;
  }
}

/* Where only inputs are fed, and no longer than they have terms. */
G_ALWAYS_INLINE static inline void recur_plainly(const LashRecurrence *recurrence, Chain chain, LashStep *step,
                                                 LashConvergence *convergence)
{
  const LashFeedRun feeds = lash_feed_run(recurrence->feeds);
  const LashTerms columns = step->columns;
  const int n = step->n, n_inputs = step->n_inputs;
  double span = step->span, *fed = recurrence->fed, *row = lash_terms_row(columns, LASH_FIRST_BANDED_SLICE);
  int k = LASH_FIRST_BANDED_SLICE;

  take_up_inputs(&recurrence->program.inputs, step, 0);
  for (; k < n_inputs; k++, row += columns.stride) {
    lash_feeds_sum(feeds, row, 1, fed);
    sweep(chain, span * lash_inverses[k], row, fed, row + columns.stride);
  }
  for (; k < n; k++, row += columns.stride) {
    sweep(chain, span * lash_inverses[k], row, NULL, row + columns.stride);
    if (ends(step, convergence, columns, row, k))
      return;
  }
}

G_ALWAYS_INLINE static inline void recur(const LashRecurrence *recurrence, LashStep *step, LashConvergence convergence,
                                         guint width, bool is_narrow)
{
  LashLanes speeds[NARROW / LASH_LANES], rests[NARROW / LASH_LANES];
  const Chain chain = {recurrence->bands, width / LASH_LANES, is_narrow ? speeds : NULL,
                       is_narrow ? rests : (LashLanes *)recurrence->rests};

  take_up_speeds(chain, step);
  memset(recurrence->fed, 0, width * sizeof(double));
  if (convergence.tape != NULL || recurrence->is_coupled) {
    memset(recurrence->fed + width, 0, lash_count(step->dynamics->regime->locked) * sizeof(double));
    recur_by_program(recurrence, chain, step, &convergence);
  } else {
    recur_plainly(recurrence, chain, step, &convergence);
  }
}

/* The compiler unrolls the copies for narrow models. */
void LASH_FOR_WIDTH(lash_recur)(const LashRecurrence *recurrence, LashStep *step, const LashConvergence *convergence)
{
  LashConvergence own = lash_convergence_start(convergence->least, convergence->tolerance, convergence->tape);
  int width = lash_step_banded_width(step->dynamics->system);

  own.n = step->dynamics->regime->massive.end;
  if (width == 4)
    recur(recurrence, step, own, 4, true);
  else if (width == 8)
    recur(recurrence, step, own, 8, true);
  else if (width == NARROW)
    recur(recurrence, step, own, NARROW, true);
  else
    recur(recurrence, step, own, width, false);
}
