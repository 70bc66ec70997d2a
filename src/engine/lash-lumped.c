#include "engine/lash-lumped.h"

#include "engine/lash-duo.h"

/* Gains are pairs of stiffness and damping, and motions are pairs of travel and speed. In the row of a massive
 * coordinate their products sum to its acceleration, and in that of a stuck one to the force that holds it. */

/* Most coordinates have no more than two neighbours. One that is missing is the coordinate itself, with no gain. */
typedef struct {
  LashDuo own, gains[2];
  int neighbours[2];
} Row;

typedef struct {
  LashDuo gains;
  int row, column;
} Extra;

/* weight times an input channel. */
typedef struct {
  double weight;
  int row, channel;
} Feed;

struct LashLumped {
  const LashDynamics *dynamics;
  bool is_prepared, applies;
  guint64 signature;

  Row *rows; /* These are for each coordinate. */
  double *rests;
  LashDuo *motions, *next_motions;
  int *channels; /* Of a driven one's speed, and a stuck one's force. */
  GArray *extras, *feeds;
  int n_locked; /* Frictions that stick, whether or not each is a coordinate. */
};

LashLumped *lash_lumped_new(const LashDynamics *dynamics)
{
  LashLumped *lumped = g_new0(LashLumped, 1);
  int n = dynamics->system->n_coordinates + 1;

  lumped->dynamics = dynamics;
  lumped->rows = g_new0(Row, n);
  lumped->rests = g_new0(double, n);
  lumped->motions = g_new0(LashDuo, n);
  lumped->next_motions = g_new0(LashDuo, n);
  lumped->channels = g_new0(int, n);
  lumped->extras = g_array_new(FALSE, FALSE, sizeof(Extra));
  lumped->feeds = g_array_new(FALSE, FALSE, sizeof(Feed));
  return lumped;
}

void lash_lumped_free(LashLumped *lumped)
{
  g_free(lumped->rows);
  g_free(lumped->rests);
  g_free(lumped->motions);
  g_free(lumped->next_motions);
  g_free(lumped->channels);
  g_array_unref(lumped->extras);
  g_array_unref(lumped->feeds);
  g_free(lumped);
}

static bool is_lumped(const LashSystem *system, const LashRegime *regime)
{
  for (guint i = 0; i < regime->couplings->len; i++) {
    int row = g_array_index(regime->couplings, LashTriplet, i).row;

    if (row < regime->elastic || row >= regime->driven)
      return false;
  }
  return system->servos.n == 0 && regime->elastic == regime->massive &&
         lash_factors_inverse_diagonal(regime->mass_factors) != NULL;
}

static void add_gains(LashLumped *lumped, int index, int column, LashDuo gains)
{
  Row *row = &lumped->rows[index];
  Extra extra = {gains, index, column};

  if (column == index) {
    row->own += gains;
    return;
  }
  for (int i = 0; i < 2; i++) {
    if (row->neighbours[i] == column || row->neighbours[i] == index) {
      row->neighbours[i] = column;
      row->gains[i] += gains;
      return;
    }
  }
  g_array_append_val(lumped->extras, extra);
}

static void add_link(LashLumped *lumped, int link, const double *mobilities)
{
  const LashDynamics *dynamics = lumped->dynamics;
  const LashRegime *regime = dynamics->regime;
  int law = dynamics->system->links.law[link];
  LashDuo gains = {dynamics->gains[link].c, dynamics->gains[link].d};
  bool is_fed = dynamics->system->inputs.of_law[law] >= 0;

  if (gains[0] == 0 && gains[1] == 0 && !is_fed)
    return;
  LASH_FOR_ENTRIES (entry, regime->laws, law) {
    const LashForm *force = &dynamics->behaviours[link].force;
    double weight = entry->weight * (entry->column < regime->massive ? mobilities[entry->column] : -1);

    if (entry->column >= regime->massive && entry->column < regime->driven)
      continue;
    LASH_FOR_ENTRIES (other, regime->laws, law) {
      if (other->column < regime->driven)
        add_gains(lumped, entry->column, other->column, -weight * other->weight * gains);
    }
    for (int i = 0; is_fed && i < force->n; i++) {
      Feed feed = {weight * force->weight[i], entry->column, force->channel[i]};

      g_array_append_val(lumped->feeds, feed);
    }
  }
}

static void assemble(LashLumped *lumped)
{
  const LashSystem *system = lumped->dynamics->system;
  const LashRegime *regime = lumped->dynamics->regime;
  const double *mobilities = lash_factors_inverse_diagonal(regime->mass_factors);

  if (lumped->extras->len + lumped->feeds->len > 0) {
    g_array_set_size(lumped->extras, 0);
    g_array_set_size(lumped->feeds, 0);
  }
  for (int i = 0; i < regime->stuck; i++) {
    lumped->rows[i] = (Row){.neighbours = {i, i}};
    lumped->rests[i] = 0;
    lumped->motions[i] = lumped->next_motions[i] = (LashDuo){0, 0};
    if (i >= regime->driven)
      lumped->channels[i] = system->channels.force + system->links.of_law[regime->origin[i]];
    else if (i >= regime->massive)
      lumped->channels[i] = lash_dynamics_drive_channel(lumped->dynamics, i);
  }
  lumped->n_locked = 0;
  for (int link = 0; link < system->links.n; link++) {
    add_link(lumped, link, mobilities);
    lumped->n_locked += lumped->dynamics->behaviours[link].locked;
  }
}

bool lash_lumped_prepare(LashLumped *lumped)
{
  const LashDynamics *dynamics = lumped->dynamics;

  if (!lumped->is_prepared || lumped->signature != dynamics->signature) {
    lumped->applies = is_lumped(dynamics->system, dynamics->regime);
    if (lumped->applies)
      assemble(lumped);
    lumped->signature = dynamics->signature;
    lumped->is_prepared = true;
  }
  return lumped->applies;
}

/* The prescribed speeds of all lean frames. */
static void prescribe(const LashLumped *lumped, const LashStep *step)
{
  const LashRegime *regime = lumped->dynamics->regime;
  int size = step->channels.size;

  for (int i = regime->massive; i < regime->stuck; i++) {
    double *frame = lash_step_frame(step, LASH_FIRST_LEAN_FRAME), *end = lash_step_frame(step, step->n);
    int speed = step->channels.speed + i, source = i < regime->driven ? lumped->channels[i] : -1;

    for (; frame < end; frame += size)
      frame[speed] = source >= 0 ? frame[source] : 0;
  }
}

/* A friction that sticks where others already hold bears nothing, and its exits read that. */
static void unload_redundant(const LashLumped *lumped, const LashStep *step)
{
  const LashDynamics *dynamics = lumped->dynamics;

  if (lumped->n_locked == dynamics->regime->stuck - dynamics->regime->driven)
    return;
  for (int link = 0; link < dynamics->system->links.n; link++) {
    for (int k = LASH_FIRST_LEAN_FRAME; k < step->n && dynamics->behaviours[link].locked; k++)
      lash_step_frame(step, k)[step->channels.force + link] = 0;
  }
}

static void take_up_motions(const LashLumped *lumped, const LashStep *step)
{
  const double *before = lash_step_frame(step, LASH_FIRST_LEAN_FRAME - 1);
  double *speeds = lash_step_frame(step, LASH_FIRST_LEAN_FRAME) + step->channels.speed;
  double factor = step->span / LASH_FIRST_LEAN_FRAME;
  int massive = lumped->dynamics->regime->massive, driven = lumped->dynamics->regime->driven;

  for (int i = 0; i < driven; i++) {
    if (i < massive)
      speeds[i] = factor * before[step->channels.balance + i];
    lumped->motions[i] = (LashDuo){factor * before[step->channels.speed + i], speeds[i]};
  }
}

static inline double sum_row(const Row *row, const LashDuo *motions, int index)
{
  LashDuo sum = row->own * motions[index] +
                (row->gains[0] * motions[row->neighbours[0]] + row->gains[1] * motions[row->neighbours[1]]);

  return sum[0] + sum[1];
}

/* This is the engine's innermost loop. All that it needs is copied to locals first, since its stores might alias them.
 */
void lash_lumped_expand(LashLumped *lumped, LashStep *step, LashFading fading)
{
  const LashRegime *regime = lumped->dynamics->regime;
  const int massive = regime->massive, driven = regime->driven, stuck = regime->stuck, n = step->n;
  const int size = step->channels.size, speed = step->channels.speed;
  const Extra *extras = (const Extra *)lumped->extras->data;
  const Feed *feeds = (const Feed *)lumped->feeds->data;
  const guint n_extras = lumped->extras->len, n_feeds = lumped->feeds->len;
  const Row *rows = lumped->rows;
  double *frames = step->frames, *rests = lumped->rests, span = step->span;
  LashDuo *motions = lumped->motions, *next = lumped->next_motions;

  prescribe(lumped, step);
  unload_redundant(lumped, step);
  take_up_motions(lumped, step);
  for (int k = LASH_FIRST_LEAN_FRAME; k < n; k++) {
    double *frame = frames + (gsize)k * size, *next_speeds = frame + size + speed, factor = span / (k + 1);
    LashDuo *spare = motions;

    for (guint i = 0; i < n_feeds; i++)
      rests[feeds[i].row] += feeds[i].weight * frame[feeds[i].channel];
    for (guint i = 0; i < n_extras; i++) {
      LashDuo sum = extras[i].gains * motions[extras[i].column];

      rests[extras[i].row] += sum[0] + sum[1];
    }
    for (int i = 0; i < massive; i++) {
      LashDuo motion = factor * (LashDuo){motions[i][1], rests[i] + sum_row(&rows[i], motions, i)};

      next[i] = motion;
      next_speeds[i] = motion[1];
      rests[i] = 0;
    }
    for (int i = massive; i < driven; i++)
      next[i] = (LashDuo){factor * motions[i][1], next_speeds[i]};
    for (int i = driven; i < stuck; i++) {
      frame[lumped->channels[i]] = rests[i] + sum_row(&rows[i], motions, i);
      rests[i] = 0;
    }
    if (lash_fading_is_over(&fading, frames, size, k)) {
      step->n = k + 1;
      return;
    }
    motions = next;
    next = spare;
  }
}
