#include "engine/step/series/lash-banded.h"

#include "engine/step/series/lash-bands.h"

#include <string.h>

/* A machine comes back to few sets of modes, so the recurrences of the last are kept: no more than the first of these,
 * with about the second's channels between them. */
#define MOST_KEPT 32
#define KEPT_CHANNELS 4000

typedef struct {
  bool applies;
  gsize slowest; /* The speed that was the last to fade in the step before, and is likely to be again. */
  LashRecurrence recurrence;
} Assembly;

struct LashBanded {
  const LashDynamics *dynamics;
  double *rests, *fed;
  LashScratchpad *scratchpads;
  guint n_scratchpads;
  LashFeedBuilder *builder;
  LashBands *bands;
  Assembly *current;
  int n_kept, room;
  int oldest; /* Which gives way once there is no more room. */
  guint64 signatures[MOST_KEPT];
  Assembly kept[MOST_KEPT];
};

LashBanded *lash_banded_new(const LashDynamics *dynamics)
{
  const LashSystem *system = dynamics->system;
  LashBanded *banded = g_new0(LashBanded, 1);

  banded->dynamics = dynamics;
  banded->rests = lash_quads_new(lash_step_banded_width(system));
  banded->fed = lash_quads_new(lash_step_banded_width(system));
  banded->builder = lash_feed_builder_new(MAX(lash_step_banded_width(system), system->channels.speed));
  banded->bands = lash_bands_new(dynamics);
  banded->room = CLAMP(KEPT_CHANNELS / system->channels.size, 1, MOST_KEPT);
  return banded;
}

static void init_assembly(const LashBanded *banded, Assembly *assembly)
{
  const LashSystem *system = banded->dynamics->system;

  assembly->recurrence = (LashRecurrence){
      .bands = lash_quads_new(lash_bands_size(system) / sizeof(double)),
      .feeds = g_array_sized_new(FALSE, FALSE, sizeof(LashFeedQuad), 1),
      .rests = banded->rests,
      .fed = banded->fed,
  };
  lash_program_init(&assembly->recurrence.program, banded->dynamics);
}

void lash_banded_free(LashBanded *banded)
{
  for (Assembly *assembly = banded->kept; assembly < banded->kept + banded->n_kept; assembly++) {
    g_aligned_free(assembly->recurrence.bands);
    g_array_unref(assembly->recurrence.feeds);
    lash_program_clear(&assembly->recurrence.program);
  }
  g_aligned_free(banded->rests);
  g_aligned_free(banded->scratchpads);
  g_aligned_free(banded->fed);
  lash_feed_builder_free(banded->builder);
  lash_bands_free(banded->bands);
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

static void add_channel(LashBanded *banded, int row, int channel, double weight)
{
  lash_program_feed(&banded->current->recurrence.program, banded->builder, row, channel, weight);
}

/* Adds to a row that share of the force that an element has by its own gap and rate. */
static void add_gains(LashBanded *banded, int row, int element, double share)
{
  const LashDynamics *dynamics = banded->dynamics;
  double c = dynamics->gains.c[element], d = dynamics->gains.d[element];

  banded->current->recurrence.is_coupled = true;
  add_channel(banded, row, dynamics->system->channels.gap + element, -share * c);
  lash_program_feed_rate(&banded->current->recurrence.program, banded->builder, row, element, -share * d);
}

/* Feeds all of its force that is in no band. */
static void add_element(LashBanded *banded, int element, const double *mobilities)
{
  const LashDynamics *dynamics = banded->dynamics;
  const LashRegime *regime = dynamics->regime;
  int law = dynamics->system->elements.law[element];
  const LashForm *force = &dynamics->behaviours[element].force;
  bool has_gains = dynamics->gains.c[element] != 0 || dynamics->gains.d[element] != 0;

  LASH_FOR_ENTRIES (entry, regime->laws, law) {
    int row = entry->column;

    if (row >= regime->massive.end)
      continue;

    double share = entry->weight * mobilities[row];

    if (has_gains && !lash_bands_hold(regime, law, row))
      add_gains(banded, row, element, share);
    for (int i = 0; i < force->n; i++)
      add_channel(banded, row, force->channel[i], share * force->weight[i]);
  }
}

static void assemble(LashBanded *banded, const double *values)
{
  const LashSystem *system = banded->dynamics->system;
  const LashRegime *regime = banded->dynamics->regime;
  const double *mobilities = lash_factors_inverse_diagonal(regime->mass_factors);
  LashRecurrence *recurrence = &banded->current->recurrence;
  const int *outsiders;
  int n_outsiders;

  lash_program_begin(&recurrence->program, values);
  memcpy(recurrence->bands, lash_bands_sum(banded->bands), lash_bands_size(system));
  recurrence->is_coupled = lash_count(regime->locked) > 0;
  for (int i = regime->massive.end; i < regime->driven.end; i++)
    add_channel(banded, i, regime->drive_channels[i] + 1, 1);
  outsiders = lash_bands_outsiders(banded->bands, &n_outsiders);
  for (int i = 0; i < n_outsiders; i++)
    add_element(banded, outsiders[i], mobilities);
  lash_feed_builder_take(banded->builder, recurrence->feeds);
  lash_program_end(&recurrence->program, banded->builder);
}

static Assembly *make_room(LashBanded *banded)
{
  if (banded->n_kept < banded->room) {
    init_assembly(banded, &banded->kept[banded->n_kept]);
    return &banded->kept[banded->n_kept++];
  }
  if (banded->oldest == banded->room)
    banded->oldest = 0;
  return &banded->kept[banded->oldest++];
}

static void select_assembly(LashBanded *banded, guint64 signature, const double *values)
{
  const LashDynamics *dynamics = banded->dynamics;

  for (int place = 0; place < banded->n_kept; place++)
    if (banded->signatures[place] == signature) {
      banded->current = &banded->kept[place];
      return;
    }
  banded->current = make_room(banded);
  banded->signatures[banded->current - banded->kept] = signature;
  banded->current->applies = is_banded(dynamics->system, dynamics->regime);
  banded->current->slowest = 0;
  if (banded->current->applies)
    assemble(banded, values);
}

static void provide_scratchpads(LashBanded *banded, LashRecurrence *recurrence)
{
  if (banded->n_scratchpads < recurrence->program.instructions.list->len) {
    banded->n_scratchpads = 2 * recurrence->program.instructions.list->len;
    g_aligned_free(banded->scratchpads);
    banded->scratchpads = g_aligned_alloc(banded->n_scratchpads, sizeof(LashScratchpad), sizeof(LashFactorTerms));
  }
  recurrence->scratchpads = banded->scratchpads;
}

/* The slope of a function is a node too. It is infinite where there is no series, as that of a root is at 0. */
static bool has_series(const LashSystem *system, const double *values)
{
  const LashChannels *channels = &system->channels;

  /* A swing sums the sizes of all numbers but the first. */
  return !system->tape->is_nonlinear ||
         isfinite(lash_kernels()->swing(values + channels->node - 1, channels->size - channels->node + 1).size);
}

bool lash_banded_prepare(LashBanded *banded, const double *values)
{
  guint64 signature = lash_dynamics_signature_at(banded->dynamics, values);

  if (banded->current == NULL || banded->signatures[banded->current - banded->kept] != signature)
    select_assembly(banded, signature, values);
  provide_scratchpads(banded, &banded->current->recurrence);
  return banded->current->applies && has_series(banded->dynamics->system, values);
}

const LashRecurrence *lash_banded_recurrence(const LashBanded *banded)
{
  return &banded->current->recurrence;
}

void lash_banded_expand(LashBanded *banded, LashStep *step, LashConvergence *convergence)
{
  const LashRecurrence *recurrence = lash_banded_recurrence(banded);
  const LashProgram *program = &recurrence->program;

  step->is_banded = true;
  step->expansions = program->expansions;
  lash_step_set_width(step, lash_instructions_width(&program->instructions));
  step->state_end = program->state_end;
  *convergence = lash_convergence_start(convergence->least, convergence->tolerance, convergence->tape);
  convergence->n = banded->dynamics->regime->massive.end;
  convergence->slowest = banded->current->slowest;
  lash_recur(recurrence, step, convergence);
  banded->current->slowest = convergence->slowest;
}
