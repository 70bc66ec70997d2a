#include "engine/step/series/lash-banded.h"

#include "engine/step/series/lash-recurrence.h"

#include <string.h>

/* A machine comes back to few sets of modes, so the recurrences of the last are kept: no more than the first of these,
 * with about the second's channels between them. */
#define MOST_KEPT 32
#define KEPT_CHANNELS 4000
/* A gain joins a feed of the same column if that is among the last so many of its list. */
#define RECENT_FEEDS 16

typedef struct {
  const LashDynamics *dynamics; /* NULL until it is first needed. */
  guint64 signature;
  bool applies;
  LashRecurrence recurrence;
  int n_locked; /* Frictions that stick, whether or not each is a coordinate. */
} Assembly;

struct LashBanded {
  const LashDynamics *dynamics;
  double *rests, *history;
  int *lists; /* While one is assembled: the number of each of a band's two lists of feeds, or −1. */
  Assembly *current;
  int n_kept;
  Assembly kept[MOST_KEPT];
};

static int count_bands(const LashSystem *system)
{
  return lash_step_banded_width(system) / 4;
}

LashBanded *lash_banded_new(const LashDynamics *dynamics)
{
  const LashSystem *system = dynamics->system;
  LashBanded *banded = g_new0(LashBanded, 1);
  int n_lanes = 0;

  for (int i = 0; i < system->tape->n_nodes; i++)
    n_lanes += !lash_node_is_linear(&system->tape->nodes[i]);
  banded->dynamics = dynamics;
  banded->rests = lash_quads_new(lash_step_banded_width(system));
  banded->history = lash_quads_new(2 * (gsize)(lash_whole_quads(n_lanes) + 4) * LASH_SLICE_ROOM);
  banded->lists = g_new(int, 2 * (gsize)count_bands(system));
  banded->n_kept = CLAMP(KEPT_CHANNELS / system->channels.size, 1, MOST_KEPT);
  return banded;
}

static void init_assembly(const LashBanded *banded, Assembly *assembly)
{
  const LashSystem *system = banded->dynamics->system;

  assembly->dynamics = banded->dynamics;
  assembly->recurrence = (LashRecurrence){
      .bands = lash_quads_new(count_bands(system) * sizeof(LashBand) / sizeof(double)),
      .lists = g_array_sized_new(FALSE, FALSE, sizeof(LashGainList), 1),
      .feeds = g_array_sized_new(FALSE, FALSE, sizeof(LashGainQuad), 1),
      .channels = g_new0(int, lash_step_banded_width(system)),
      .rests = banded->rests,
      .history = banded->history,
  };
  lash_program_init(&assembly->recurrence.program, banded->dynamics);
}

void lash_banded_free(LashBanded *banded)
{
  for (Assembly *assembly = banded->kept; assembly < banded->kept + banded->n_kept; assembly++) {
    if (assembly->dynamics == NULL)
      continue;
    g_aligned_free(assembly->recurrence.bands);
    g_array_unref(assembly->recurrence.lists);
    g_array_unref(assembly->recurrence.feeds);
    g_free(assembly->recurrence.channels);
    lash_program_clear(&assembly->recurrence.program);
  }
  g_aligned_free(banded->rests);
  g_aligned_free(banded->history);
  g_free(banded->lists);
  g_free(banded);
}

static bool is_banded(const LashSystem *system, const LashRegime *regime)
{
  for (guint i = 0; i < regime->couplings->len; i++) {
    int row = g_array_index(regime->couplings, LashTriplet, i).row;

    if (row < regime->n_free || row >= regime->locked.begin)
      return false;
  }
  return system->tape->n_measured == 0 && lash_count(regime->massless) == 0 &&
         lash_factors_inverse_diagonal(regime->mass_factors) != NULL;
}

static LashGainList *find_list(LashBanded *banded, int row, bool is_travel)
{
  GArray *lists = banded->current->recurrence.lists;
  int *number = &banded->lists[row / 4 * 2 + is_travel];

  if (*number < 0) {
    *number = (int)lists->len;
    g_array_append_vals(lists, &(LashGainList){row - row % 4, is_travel, -1}, 1);
  }
  return &g_array_index(lists, LashGainList, *number);
}

static void add_feed(LashBanded *banded, int row, LashEntry source, bool is_travel)
{
  if (source.weight == 0)
    return;

  GArray *feeds = banded->current->recurrence.feeds;
  LashGainList *list = find_list(banded, row, is_travel);
  LashGainQuad fresh = {.column = source.column, .next = list->first};

  for (int i = list->first, n = 0; i >= 0 && n < RECENT_FEEDS; i = g_array_index(feeds, LashGainQuad, i).next, n++) {
    if (g_array_index(feeds, LashGainQuad, i).column == source.column) {
      g_array_index(feeds, LashGainQuad, i).weights[row % 4] += source.weight;
      return;
    }
  }
  fresh.weights[row % 4] = source.weight;
  list->first = (int)feeds->len;
  g_array_append_val(feeds, fresh);
}

static void add_channel(LashBanded *banded, int row, int channel, double weight)
{
  const LashExpansion *terms = lash_program_expand(&banded->current->recurrence.program, channel);

  for (int i = 0; i < terms->n; i++)
    add_feed(banded, row, (LashEntry){terms->entries[i].column, weight * terms->entries[i].weight}, false);
}

static void add_gains(LashBanded *banded, int row, int column, double share, LashGains gains)
{
  guint diagonal = column - row + 1;
  LashBand *band = &banded->current->recurrence.bands[(guint)row / 4];

  if (diagonal < 3 && row < banded->dynamics->regime->massive.end) {
    band->stiffness[diagonal][(guint)row % 4] += share * gains.c;
    band->damping[diagonal][(guint)row % 4] += share * gains.d;
  } else {
    banded->current->recurrence.is_coupled = true;
    add_feed(banded, row, (LashEntry){column, share * gains.c}, true);
    add_feed(banded, row, (LashEntry){column, share * gains.d}, false);
  }
}

static void add_element(LashBanded *banded, int element, const double *mobilities)
{
  const LashDynamics *dynamics = banded->dynamics;
  const LashRegime *regime = dynamics->regime;
  int law = dynamics->system->elements.law[element];
  LashGains gains = dynamics->gains[element];
  const LashForm *force = &dynamics->behaviours[element].force;
  bool has_gains = gains.c != 0 || gains.d != 0;

  if (!has_gains && force->n == 0)
    return;
  LASH_FOR_ENTRIES (entry, regime->laws, law) {
    double weight = entry->weight * (entry->column < regime->massive.end ? mobilities[entry->column] : -1);

    if (entry->column >= regime->massive.end && entry->column < regime->driven.end)
      continue;
    LASH_FOR_ENTRIES (other, regime->laws, law) {
      if (has_gains && other->column < regime->driven.end)
        add_gains(banded, entry->column, other->column, -weight * other->weight, gains);
    }
    for (int i = 0; i < force->n; i++)
      add_channel(banded, entry->column, force->channel[i], weight * force->weight[i]);
  }
}

static void assemble(LashBanded *banded)
{
  const LashSystem *system = banded->dynamics->system;
  const LashRegime *regime = banded->dynamics->regime;
  const double *mobilities = lash_factors_inverse_diagonal(regime->mass_factors);
  LashRecurrence *recurrence = &banded->current->recurrence;

  lash_program_compile(&recurrence->program);
  memset(recurrence->bands, 0, count_bands(system) * sizeof(LashBand));
  memset(banded->lists, -1, 2 * sizeof(int) * count_bands(system));
  recurrence->lists->len = recurrence->feeds->len = 0;
  recurrence->is_coupled = lash_count(regime->locked) > 0;
  for (int i = regime->massive.end; i < regime->driven.end; i++)
    add_channel(banded, i, lash_dynamics_drive_channel(banded->dynamics, i) + 1, 1);
  for (int i = regime->locked.begin; i < regime->locked.end; i++)
    recurrence->channels[i] = system->channels.force + system->elements.of_law[regime->origin[i]];
  banded->current->n_locked = 0;
  for (int element = 0; element < system->elements.n; element++) {
    add_element(banded, element, mobilities);
    banded->current->n_locked += banded->dynamics->behaviours[element].locked;
  }
}

static void select_assembly(LashBanded *banded)
{
  const LashDynamics *dynamics = banded->dynamics;
  Assembly *assembly = banded->current = &banded->kept[dynamics->slope_signature % banded->n_kept];

  if (assembly->dynamics == NULL)
    init_assembly(banded, assembly);
  else if (assembly->signature == dynamics->slope_signature)
    return;
  assembly->signature = dynamics->slope_signature;
  assembly->applies = is_banded(dynamics->system, dynamics->regime);
  if (assembly->applies)
    assemble(banded);
}

bool lash_banded_prepare(LashBanded *banded, const double *values)
{
  if (banded->current == NULL || banded->current->signature != banded->dynamics->slope_signature)
    select_assembly(banded);
  return banded->current->applies && lash_program_take_slopes(&banded->current->recurrence.program, values);
}

/* A friction that sticks where others already hold bears nothing, and its guards read that. */
static void unload_redundant(const LashBanded *banded, const LashStep *step)
{
  const LashDynamics *dynamics = banded->dynamics;

  if (banded->current->n_locked == lash_count(dynamics->regime->locked))
    return;
  for (int element = 0; element < dynamics->system->elements.n; element++) {
    for (int k = LASH_FIRST_BANDED_SLICE; k < step->n && dynamics->behaviours[element].locked; k++)
      lash_step_slice(step, k)[step->channels.force + element] = 0;
  }
}

void lash_banded_expand(LashBanded *banded, LashStep *step, LashConvergence convergence)
{
  const LashProgram *program = &banded->current->recurrence.program;

  step->is_banded = true;
  step->expansions = program->expansions;
  step->columns.stride = lash_whole_quads(program->n_columns);
  step->state_end = program->state_end;
  unload_redundant(banded, step);
  lash_recur(&banded->current->recurrence, step, convergence);
}
