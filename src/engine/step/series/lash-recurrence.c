#include "engine/step/series/lash-recurrence.h"

#include "engine/numeric/lash-lanes.h"
#include "engine/step/series/lash-program-run.h"

/* One of a band's two matrices times the speeds, but for its diagonal. */
static inline LashLanes pull_of_neighbours(const double (*gains)[4], guint place, LashLanes earlier, LashLanes later)
{
  return lash_lanes_load(gains[0] + place) * earlier + lash_lanes_load(gains[2] + place) * later;
}

/* From one row of n speeds to the next, with the rests becoming what that row adds to the one after. The first lanes
 * come and go in a register, which spares a small model the wait for memory. */
G_ALWAYS_INLINE static inline LashLanes sweep(const LashBand *bands, double *rests, guint n, double factor,
                                              const double *speeds, double *next_speeds, LashLanes first)
{
  LashLanes before = {0}, own = first;

  for (guint i = 0; i < n; i += LASH_LANES) {
    const LashBand *band = &bands[i / 4];
    LashLanes after = i + LASH_LANES < n ? lash_lanes_load(speeds + i + LASH_LANES) : (LashLanes){0};
    LashLanes earlier = lash_lanes_earlier(before, own), later = lash_lanes_later(own, after);
    LashLanes rest = lash_lanes_load(band->damping[1] + i % 4) * own + lash_lanes_load(rests + i);
    LashLanes next = factor * (pull_of_neighbours(band->damping, i % 4, earlier, later) + rest);

    rest = lash_lanes_load(band->stiffness[1] + i % 4) * own;
    lash_lanes_store(rests + i, factor * (pull_of_neighbours(band->stiffness, i % 4, earlier, later) + rest));
    lash_lanes_store(next_speeds + i, next);
    first = i == 0 ? next : first;
    before = own;
    own = after;
  }
  return first;
}

static inline LashLanes feed_of(const LashGainQuad *feed, int lane, const double *row)
{
  return row[feed->column] * lash_lanes_load(feed->weights + lane);
}

/* In two sums, which halves the wait for the additions. */
static inline LashLanes sum_feeds(const LashGainQuad *feeds, int n, int lane, const double *row)
{
  LashLanes even = feed_of(&feeds[0], lane, row), odd;
  int i = 2;

  if (n == 1)
    return even;
  for (odd = feed_of(&feeds[1], lane, row); i + 1 < n; i += 2) {
    even += feed_of(&feeds[i], lane, row);
    odd += feed_of(&feeds[i + 1], lane, row);
  }
  return (i < n ? even + feed_of(&feeds[i], lane, row) : even) + odd;
}

G_ALWAYS_INLINE static inline void add_feeds(const LashRecurrence *recurrence, const LashStep *step, int power)
{
  const LashGainList *list = (const LashGainList *)recurrence->lists->data, *end = list + recurrence->lists->len;
  const LashGainQuad *feeds = (const LashGainQuad *)recurrence->feeds->data;
  const double *row = lash_terms_row(step->columns, power), *before = row - step->columns.stride;
  double factor = step->span * step->inverses[power - 1], *rests = recurrence->rests;

  for (; list < end; feeds += list++->n) {
    for (int lane = 0; lane < 4; lane += LASH_LANES) {
      LashLanes sum =
          list->is_travel ? factor * sum_feeds(feeds, list->n, lane, before) : sum_feeds(feeds, list->n, lane, row);

      lash_lanes_store(rests + list->row + lane, lash_lanes_load(rests + list->row + lane) + sum);
    }
  }
}

/* The rests of the locked coordinates are the forces that hold them. */
G_ALWAYS_INLINE static inline void take_holding_forces(const LashRecurrence *recurrence, const LashStep *step,
                                                       LashIndices locked, int power)
{
  for (int i = locked.begin; i < locked.end; i++) {
    lash_step_slice(step, power)[recurrence->channels[i]] = recurrence->rests[i];
    recurrence->rests[i] = 0;
  }
}

G_ALWAYS_INLINE static inline void copy_columns(const GArray *columns, const LashStep *step, int power)
{
  const LashChannelColumn *column = (const LashChannelColumn *)columns->data, *end = column + columns->len;
  const double *slice = lash_step_slice(step, power);
  double *row = lash_terms_row(step->columns, power);

  for (; column < end; column++)
    row[column->column] = slice[column->channel];
}

/* The first rows come from the full slices, which keep an element's two forces exactly opposed. */
G_ALWAYS_INLINE static inline void take_up_speeds(const LashRecurrence *recurrence, const LashStep *step, int n)
{
  const LashRegime *regime = step->dynamics->regime;
  const double *full = lash_step_slice(step, LASH_FIRST_BANDED_SLICE - 1);
  const double *slopes = lash_terms_row(step->columns, LASH_FIRST_BANDED_SLICE - 1);
  double *speeds = step->columns.first, factor = step->span / LASH_FIRST_BANDED_SLICE;

  for (int k = 0; k < LASH_FIRST_BANDED_SLICE; k++, speeds += step->columns.stride) {
    for (int i = 0; i < n; i += LASH_LANES) {
      LashLanes lanes = lash_lanes_load(lash_step_slice(step, k) + step->channels.speed + i);

      lash_lanes_store(speeds + i, lash_lanes_head(lanes, MIN(regime->n_coordinates - i, 4)));
      lash_lanes_store(recurrence->rests + i, (LashLanes){0});
    }
  }
  sweep(recurrence->bands, recurrence->rests, n, factor, slopes, speeds, lash_lanes_load(slopes));
  for (int i = 0; i < regime->massive.end; i++)
    speeds[i] = factor * full[step->channels.balance + i];
  for (int i = regime->massive.end; i < regime->n_coordinates; i++)
    speeds[i] = factor * lash_dynamics_acceleration(step->dynamics, full, i);
}

G_ALWAYS_INLINE static inline void take_up_tape(const LashProgram *program, const LashStep *step)
{
  copy_columns(program->columns, step, LASH_FIRST_BANDED_SLICE - 1);
  lash_terms_row(step->columns, LASH_FIRST_BANDED_SLICE - 1)[program->zero] = 0;
  lash_program_integrate(program, step, LASH_FIRST_BANDED_SLICE - 1);
}

/* All that the loop needs is copied to locals first, since its stores might alias them. */
G_ALWAYS_INLINE static inline void recur(const LashRecurrence *recurrence, LashStep *step, LashConvergence convergence,
                                         bool has_tape, int width)
{
  const LashIndices locked = step->dynamics->regime->locked;
  const LashProgram *program = &recurrence->program;
  const LashTerms columns = step->columns;
  const LashBand *bands = recurrence->bands;
  const int n = step->n, n_fed = has_tape || recurrence->is_coupled ? n : step->n_inputs;
  double span = step->span, *rests = recurrence->rests;
  LashLanes first;

  take_up_speeds(recurrence, step, width);
  if (has_tape)
    take_up_tape(program, step);
  first = lash_lanes_load(lash_terms_row(columns, LASH_FIRST_BANDED_SLICE));
  for (int k = LASH_FIRST_BANDED_SLICE; k < n; k++) {
    if (k < n_fed) {
      copy_columns(program->inputs, step, k);
      if (has_tape)
        lash_program_run(program, step, k, recurrence->history);
      add_feeds(recurrence, step, k);
      take_holding_forces(recurrence, step, locked, k);
    }
    first = sweep(bands, rests, width, span * step->inverses[k], lash_terms_row(columns, k),
                  lash_terms_row(columns, k + 1), first);
    if (lash_convergence_is_reached(&convergence, columns, k)) {
      step->n = k + 1;
      return;
    }
  }
}

/* The compiler unrolls the copies for small models. */
G_ALWAYS_INLINE static inline void recur_by_width(const LashRecurrence *recurrence, LashStep *step,
                                                  LashConvergence convergence, bool has_tape)
{
  int width = lash_step_banded_width(step->dynamics->system);

  convergence.n = step->dynamics->regime->massive.end;
  convergence.tape = has_tape ? convergence.tape : NULL;

  if (width == 4)
    recur(recurrence, step, convergence, has_tape, 4);
  else if (width == 8)
    recur(recurrence, step, convergence, has_tape, 8);
  else if (width == 12)
    recur(recurrence, step, convergence, has_tape, 12);
  else
    recur(recurrence, step, convergence, has_tape, width);
}

void LASH_FOR_WIDTH(lash_recur)(const LashRecurrence *recurrence, LashStep *step, LashConvergence convergence)
{
  if (convergence.tape != NULL)
    recur_by_width(recurrence, step, convergence, true);
  else
    recur_by_width(recurrence, step, convergence, false);
}
