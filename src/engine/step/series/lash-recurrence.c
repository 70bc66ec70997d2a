#include "engine/step/series/lash-recurrence.h"

#include "engine/numeric/lash-lanes.h"
#include "engine/step/series/lash-program-run.h"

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

static inline void take_up_inputs(const LashProgram *program, const LashStep *step)
{
  const LashChannelColumn *input = (const LashChannelColumn *)program->inputs->data;
  const LashTerms slices = lash_step_terms(step, 0), columns = step->columns;

  for (const LashChannelColumn *end = input + program->inputs->len; input < end; input++) {
    const double *source = lash_terms_row(slices, LASH_FIRST_BANDED_SLICE) + input->channel;
    double *target = lash_terms_row(columns, LASH_FIRST_BANDED_SLICE) + input->column;

    for (int left = step->n_inputs - LASH_FIRST_BANDED_SLICE; left > 0;
         left--, source += slices.stride, target += columns.stride)
      *target = *source;
  }
}

static inline void take_up_program(const LashProgram *program, const LashStep *step)
{
  double *slopes = lash_terms_row(step->columns, LASH_FIRST_BANDED_SLICE - 1);
  const double *full = lash_step_slice(step, LASH_FIRST_BANDED_SLICE - 1);
  const LashChannelColumn *column = (const LashChannelColumn *)program->columns->data;

  for (const LashChannelColumn *end = column + program->columns->len; column < end; column++)
    slopes[column->column] = full[column->channel];
  slopes[program->zero] = 0;
  take_up_inputs(program, step);
  lash_feeds_sum(lash_feed_run(program->integrals), slopes, step->span / LASH_FIRST_BANDED_SLICE,
                 slopes + step->columns.stride);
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

/* The terms up to n_fed. Returns whether the series has ended. All that the loop needs is copied to locals first, since
 * its stores might alias them. */
G_ALWAYS_INLINE static inline bool recur_fed(const LashRecurrence *recurrence, Chain chain, LashStep *step,
                                             LashConvergence *convergence, int n_fed, bool has_program)
{
  const LashProgramRun program = lash_program_run(&recurrence->program, recurrence->history);
  const LashFeedRun integrals = lash_feed_run(recurrence->program.integrals), feeds = lash_feed_run(recurrence->feeds);
  const LashTerms columns = step->columns;
  const LashChannelColumn *inputs = (const LashChannelColumn *)recurrence->program.inputs->data;
  const LashChannelColumn *inputs_end = inputs + recurrence->program.inputs->len;
  const int n_locked = lash_count(step->dynamics->regime->locked), n_inputs = step->n_inputs;
  double span = step->span, *fed = recurrence->fed, *row = lash_terms_row(columns, LASH_FIRST_BANDED_SLICE);

  memset(fed, 0, (LASH_LANES * chain.n + n_locked) * sizeof(double));
  take_up_program(&recurrence->program, step);
  for (int k = LASH_FIRST_BANDED_SLICE; k < n_fed; k++, row += columns.stride) {
    double factor = span * lash_inverses[k];

    for (const LashChannelColumn *input = inputs; has_program && k >= n_inputs && input < inputs_end; input++)
      row[input->column] = 0;
    if (has_program)
      lash_program_finish_row(program, row, row - columns.stride, k, lash_inverses[k - 1]);
    lash_feeds_sum(feeds, row, 1, fed);
    sweep(chain, factor, row, fed, row + columns.stride);
    if (has_program)
      lash_feeds_sum(integrals, row, factor, row + columns.stride);
    for (int i = 0; i < n_locked && has_program; i++)
      lash_step_slice(step, k)[recurrence->channels[i]] = fed[LASH_LANES * chain.n + i];
    if (ends(step, convergence, columns, row, k))
      return true;
  }
  return false;
}

G_ALWAYS_INLINE static inline void recur(const LashRecurrence *recurrence, LashStep *step, LashConvergence convergence,
                                         guint width, bool is_narrow)
{
  LashLanes speeds[NARROW / LASH_LANES], rests[NARROW / LASH_LANES];
  const Chain chain = {recurrence->bands, width / LASH_LANES, is_narrow ? speeds : NULL,
                       is_narrow ? rests : (LashLanes *)recurrence->rests};
  const LashTerms columns = step->columns;
  const double span = step->span;
  const int n = step->n, n_inputs = MAX(step->n_inputs, LASH_FIRST_BANDED_SLICE);
  double *row = lash_terms_row(columns, n_inputs);

  take_up_speeds(chain, step);
  if (convergence.tape != NULL || recurrence->is_coupled) {
    recur_fed(recurrence, chain, step, &convergence, n, true);
    return;
  }
  if (recur_fed(recurrence, chain, step, &convergence, n_inputs, false))
    return;
  for (int k = n_inputs; k < n; k++, row += columns.stride) {
    sweep(chain, span * lash_inverses[k], row, NULL, row + columns.stride);
    if (ends(step, &convergence, columns, row, k))
      return;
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
