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
  guint64 signature;
  bool applies;
  LashRecurrence recurrence; /* Without bands until it is first needed. */
  int n_locked;              /* Frictions that stick, whether or not each is a coordinate. */
} Assembly;

/* A feed, while its list is still growing. */
typedef struct {
  LashGainQuad feed;
  int earlier; /* Or −1. */
} Link;

struct LashBanded {
  const LashDynamics *dynamics;
  double *rests, *history;
  GArray *links;
  int *lasts; /* The last link in each of a band's two lists, or −1. */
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
  banded->links = g_array_sized_new(FALSE, FALSE, sizeof(Link), 1);
  banded->lasts = g_new(int, 2 * (gsize)count_bands(system));
  banded->n_kept = CLAMP(KEPT_CHANNELS / system->channels.size, 1, MOST_KEPT);
  return banded;
}

static void init_assembly(const LashBanded *banded, Assembly *assembly)
{
  const LashSystem *system = banded->dynamics->system;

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
    if (assembly->recurrence.bands == NULL)
      continue;
    g_aligned_free(assembly->recurrence.bands);
    g_array_unref(assembly->recurrence.lists);
    g_array_unref(assembly->recurrence.feeds);
    g_free(assembly->recurrence.channels);
    lash_program_clear(&assembly->recurrence.program);
  }
  g_aligned_free(banded->rests);
  g_aligned_free(banded->history);
  g_array_unref(banded->links);
  g_free(banded->lasts);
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

static void add_feed(LashBanded *banded, int row, LashEntry source, bool is_travel)
{
  if (source.weight == 0)
    return;

  int *last = &banded->lasts[row / 4 * 2 + !is_travel];
  Link *links = (Link *)banded->links->data, fresh = {{.column = source.column}, *last};

  for (int i = *last, n = 0; i >= 0 && n < RECENT_FEEDS; i = links[i].earlier, n++) {
    if (links[i].feed.column == source.column) {
      links[i].feed.weights[row % 4] += source.weight;
      return;
    }
  }
  fresh.feed.weights[row % 4] = source.weight;
  *last = (int)banded->links->len;
  g_array_append_val(banded->links, fresh);
}

static void list_feeds(const LashBanded *banded, LashRecurrence *recurrence)
{
  const Link *links = (const Link *)banded->links->data;
  LashGainQuad *feed = (LashGainQuad *)g_array_set_size(recurrence->feeds, banded->links->len)->data;

  recurrence->lists->len = 0;
  for (int number = 0; number < 2 * count_bands(banded->dynamics->system); number++) {
    LashGainList list = {number / 2 * 4, 0, number % 2 == 0};

    for (int i = banded->lasts[number]; i >= 0; i = links[i].earlier, list.n++)
      *feed++ = links[i].feed;
    if (list.n > 0)
      g_array_append_val(recurrence->lists, list);
  }
}

static void add_channel(LashBanded *banded, int row, int channel, double weight)
{
  const LashExpansion *terms = lash_program_expand(&banded->current->recurrence.program, channel);

  for (int i = 0; i < terms->n; i++)
    add_feed(banded, row, (LashEntry){terms->entries[i].column, weight * terms->entries[i].weight}, false);
}

static void add_to_band(LashBand *bands, guint row, guint column, double share, LashGains gains)
{
  bands[row / 4].stiffness[column + 1 - row][row % 4] += share * gains.c;
  bands[row / 4].damping[column + 1 - row][row % 4] += share * gains.d;
}

static void add_gains(LashBanded *banded, int row, int column, double share, LashGains gains)
{
  if (ABS(column - row) <= 1 && row < banded->dynamics->regime->massive.end) {
    add_to_band(banded->current->recurrence.bands, row, column, share, gains);
  } else {
    banded->current->recurrence.is_coupled = true;
    add_feed(banded, row, (LashEntry){column, share * gains.c}, true);
    add_feed(banded, row, (LashEntry){column, share * gains.d}, false);
  }
}

/* A spring between two neighbours of a chain, which is what nearly all are. */
static bool add_neighbours(LashBanded *banded, int element, const double *mobilities)
{
  const LashDynamics *dynamics = banded->dynamics;
  LashStencil stencil = dynamics->regime->stencils[element];
  LashGains gains = dynamics->gains[element];
  const int columns[] = {stencil.first, stencil.second};
  const double weights[] = {stencil.first_weight, stencil.second_weight};

  if (ABS(stencil.first - stencil.second) != 1 || MAX(stencil.first, stencil.second) >= dynamics->regime->massive.end)
    return false;
  for (int i = 0; i < 2; i++) {
    for (int k = 0; k < 2; k++)
      add_to_band(banded->current->recurrence.bands, columns[i], columns[k],
                  -weights[i] * mobilities[columns[i]] * weights[k], gains);
  }
  return true;
}

static void add_element(LashBanded *banded, int element, const double *mobilities)
{
  const LashDynamics *dynamics = banded->dynamics;
  const LashRegime *regime = dynamics->regime;
  int law = dynamics->system->elements.law[element];
  LashGains gains = dynamics->gains[element];
  const LashForm *force = &dynamics->behaviours[element].force;
  bool has_gains = gains.c != 0 || gains.d != 0;

  if (force->n == 0 && (!has_gains || add_neighbours(banded, element, mobilities)))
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
  memset(banded->lasts, -1, 2 * sizeof(int) * count_bands(system));
  banded->links->len = 0;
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
  list_feeds(banded, recurrence);
}

static void select_assembly(LashBanded *banded)
{
  const LashDynamics *dynamics = banded->dynamics;
  Assembly *assembly = banded->current = &banded->kept[dynamics->slope_signature % banded->n_kept];

  if (assembly->recurrence.bands == NULL)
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
