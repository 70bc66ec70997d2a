#include "engine/lash-lumped.h"

#include "engine/lash-recurrence.h"

#include <string.h>

struct LashLumped {
  const LashDynamics *dynamics;
  bool is_prepared, applies;
  guint64 signature;

  LashRecurrence recurrence;
  int n_bands;
  int n_locked; /* Frictions that stick, whether or not each is a coordinate. */
};

LashLumped *lash_lumped_new(const LashDynamics *dynamics)
{
  LashLumped *lumped = g_new0(LashLumped, 1);
  int width = lash_step_lean_width(dynamics->system);

  lumped->dynamics = dynamics;
  lumped->n_bands = width / 4;
  lumped->recurrence = (LashRecurrence){
      .bands = lash_quads_new(lumped->n_bands * sizeof(LashBand) / sizeof(double)),
      .gains = g_array_new(FALSE, FALSE, sizeof(LashGain)),
      .feeds = g_array_new(FALSE, FALSE, sizeof(LashFeed)),
      .channels = g_new0(int, width),
      .rests = lash_quads_new(width),
  };
  return lumped;
}

void lash_lumped_free(LashLumped *lumped)
{
  g_aligned_free(lumped->recurrence.bands);
  g_array_unref(lumped->recurrence.gains);
  g_array_unref(lumped->recurrence.feeds);
  g_free(lumped->recurrence.channels);
  g_aligned_free(lumped->recurrence.rests);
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

static void add_gain(LashLumped *lumped, LashGain gain)
{
  guint row = gain.row, diagonal = gain.column - gain.row + 1;
  LashBand *band = &lumped->recurrence.bands[row / 4];

  if (diagonal < 3 && gain.row < lumped->dynamics->regime->massive) {
    band->stiffness[diagonal][row % 4] += gain.stiffness;
    band->damping[diagonal][row % 4] += gain.damping;
  } else {
    g_array_append_val(lumped->recurrence.gains, gain);
  }
}

static void add_feed(LashLumped *lumped, LashFeed feed)
{
  g_array_append_val(lumped->recurrence.feeds, feed);
}

static void add_link(LashLumped *lumped, int link, const double *mobilities)
{
  const LashDynamics *dynamics = lumped->dynamics;
  const LashRegime *regime = dynamics->regime;
  int law = dynamics->system->links.law[link];
  LashGains gains = dynamics->gains[link];
  bool is_fed = dynamics->system->inputs.of_law[law] >= 0;

  if (gains.c == 0 && gains.d == 0 && !is_fed)
    return;
  LASH_FOR_ENTRIES (entry, regime->laws, law) {
    const LashForm *force = &dynamics->behaviours[link].force;
    double weight = entry->weight * (entry->column < regime->massive ? mobilities[entry->column] : -1);

    if (entry->column >= regime->massive && entry->column < regime->driven)
      continue;
    LASH_FOR_ENTRIES (other, regime->laws, law) {
      double share = -weight * other->weight;

      if (other->column < regime->driven && (gains.c != 0 || gains.d != 0))
        add_gain(lumped, (LashGain){share * gains.c, share * gains.d, entry->column, other->column});
    }
    for (int i = 0; is_fed && i < force->n; i++)
      add_feed(lumped, (LashFeed){weight * force->weight[i], entry->column, force->channel[i]});
  }
}

static void assemble(LashLumped *lumped)
{
  const LashSystem *system = lumped->dynamics->system;
  const LashRegime *regime = lumped->dynamics->regime;
  const double *mobilities = lash_factors_inverse_diagonal(regime->mass_factors);

  memset(lumped->recurrence.bands, 0, lumped->n_bands * sizeof(LashBand));
  g_array_set_size(lumped->recurrence.gains, 0);
  g_array_set_size(lumped->recurrence.feeds, 0);
  for (int i = regime->massive; i < regime->driven; i++)
    add_feed(lumped, (LashFeed){1, i, lash_dynamics_drive_channel(lumped->dynamics, i) + 1});
  for (int i = regime->driven; i < regime->stuck; i++)
    lumped->recurrence.channels[i] = system->channels.force + system->links.of_law[regime->origin[i]];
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

void lash_lumped_expand(const LashLumped *lumped, LashStep *step, int least, double tolerance)
{
  unload_redundant(lumped, step);
  lash_kernels()->recur(&lumped->recurrence, step, least, tolerance);
}
