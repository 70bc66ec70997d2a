#include "engine/structure/lash-regime.h"

#include "engine/numeric/lash-elimination.h"
#include "engine/structure/lash-chain.h"

#include <string.h>

typedef enum {
  LEVEL_MASSIVE,
  LEVEL_DAMPED,
  LEVEL_ELASTIC,
  N_LEVELS
} Level;

typedef struct {
  const LashSystem *system;
  const LashBehaviour *behaviours;
  LashJacobian *jacobian;
  LashElimination *elimination;
  GArray *claims;             /* The law of each prescribed coordinate. */
  LashRows *before[N_LEVELS]; /* The points as they were written before each level; NULL if no freedom was left. */
  int ends[N_LEVELS];
  int *coordinate; /* For each variable of the elimination, or −1. */
} Builder;

static bool has_freedom(const Builder *builder)
{
  return lash_elimination_count_free(builder->elimination) > 0;
}

static void claim(Builder *builder, int law)
{
  if (lash_elimination_claim(builder->elimination, &lash_system_law(builder->system, law)->gap) >= 0)
    g_array_append_val(builder->claims, law);
}

/* Returns how many of the claims are motions. */
static int prescribe(Builder *builder)
{
  const LashSystem *system = builder->system;
  int n_driven;

  for (int i = 0; i < system->constraints.n; i++) {
    const LashLaw *law = lash_subset_law(system, &system->constraints, i);

    if (law->type == LASH_LAW_RIGID)
      lash_elimination_fix(builder->elimination, &law->gap);
  }
  for (int i = 0; i < system->constraints.n; i++) {
    if (lash_subset_law(system, &system->constraints, i)->type == LASH_LAW_MOTION)
      claim(builder, system->constraints.law[i]);
  }
  n_driven = (int)builder->claims->len;
  for (int element = 0; element < system->elements.n; element++) {
    if (builder->behaviours[element].locked)
      claim(builder, system->elements.law[element]);
  }
  return n_driven;
}

static bool acts_at(const Builder *builder, int law, Level level)
{
  int element = builder->system->elements.of_law[law];
  LashForm own;

  if (level == LEVEL_MASSIVE)
    return builder->system->inertias.of_law[law] >= 0;
  if (element < 0)
    return false;
  own = lash_jacobian_own_force(builder->jacobian, element);
  return level == LEVEL_DAMPED ? own.rate != 0 : own.gap < 0;
}

static void sort_freedom(Builder *builder, LashRegime *regime)
{
  const LashSystem *system = builder->system;
  int n = 0;

  for (Level level = 0; level < N_LEVELS; level++) {
    if (level == LEVEL_MASSIVE || has_freedom(builder))
      builder->before[level] = lash_elimination_express(builder->elimination);
    for (int law = 0; law < system->n_laws && has_freedom(builder); law++) {
      int pivot = -1;

      if (acts_at(builder, law, level))
        pivot = lash_elimination_fix(builder->elimination, &lash_system_law(system, law)->gap);
      if (pivot >= 0) {
        regime->origin[n] = pivot;
        builder->coordinate[pivot] = n++;
      }
    }
    builder->ends[level] = n;
  }
  for (guint i = 0; i < builder->claims->len; i++) {
    regime->origin[n] = g_array_index(builder->claims, int, i);
    builder->coordinate[system->n_points + i] = n++;
  }
  for (int point = 0; point < system->n_points && has_freedom(builder); point++) {
    if (lash_elimination_is_free(builder->elimination, point))
      g_array_append_val(regime->open, point);
  }
}

/* Each level's coordinates move the points as their variables did before that level, so they leave the gaps of all
 * earlier levels alone. */
static LashRows *write_points(const Builder *builder)
{
  LashRows *points = lash_rows_new();

  for (int point = 0; point < builder->system->n_points; point++) {
    for (Level level = 0; level < N_LEVELS && builder->before[level] != NULL; level++) {
      LASH_FOR_ENTRIES (entry, builder->before[level], point) {
        int coordinate = builder->coordinate[entry->column];
        bool prescribed = coordinate >= builder->ends[LEVEL_ELASTIC];

        if (prescribed ? level == LEVEL_MASSIVE : coordinate >= 0 && coordinate < builder->ends[level])
          lash_rows_add(points, coordinate, entry->weight);
      }
    }
    lash_rows_end(points);
  }
  return points;
}

static void choose_coordinates(LashRegime *regime, const LashSystem *system, const LashBehaviour *behaviours,
                               LashJacobian *jacobian)
{
  g_autoptr(LashElimination) elimination = lash_elimination_new(system->n_points);
  g_autoptr(GArray) claims = g_array_new(FALSE, FALSE, sizeof(int));
  g_autofree int *coordinate = g_new(int, 2 * system->n_points + 1);
  Builder builder = {system, behaviours, jacobian, elimination, claims, .coordinate = coordinate};
  int n_driven = prescribe(&builder);

  memset(coordinate, -1, 2 * sizeof(int) * system->n_points);
  sort_freedom(&builder, regime);
  regime->n_free = builder.ends[LEVEL_ELASTIC];
  regime->n_coordinates = regime->n_free + (int)claims->len;
  regime->massive = (LashIndices){0, builder.ends[LEVEL_MASSIVE]};
  regime->damped = (LashIndices){regime->massive.end, builder.ends[LEVEL_DAMPED]};
  regime->elastic = (LashIndices){regime->damped.end, regime->n_free};
  regime->driven = (LashIndices){regime->n_free, regime->n_free + n_driven};
  regime->locked = (LashIndices){regime->driven.end, regime->n_coordinates};
  regime->massless = (LashIndices){regime->damped.begin, regime->elastic.end};
  regime->prescribed = (LashIndices){regime->driven.begin, regime->locked.end};
  regime->points = write_points(&builder);
  for (Level level = 0; level < N_LEVELS; level++)
    lash_rows_free(builder.before[level]);
}

static void write_laws(LashRegime *regime, const LashSystem *system)
{
  g_autoptr(LashSum) sum = lash_sum_new(regime->n_coordinates);

  regime->laws = lash_rows_new();
  for (int law = 0; law < system->n_laws; law++)
    lash_sum_compose(sum, &lash_system_law(system, law)->gap, regime->points, regime->laws);
}

/* The series is quickest where an element's coordinates are next to each other. */
static void follow_chains(LashRegime *regime, const LashSystem *system)
{
  g_autofree int *numbers = lash_chain_number(regime->laws, &system->elements, regime->massive.end);
  g_autofree int *origin = g_memdup2(regime->origin, regime->massive.end * sizeof(int));

  lash_rows_renumber(regime->points, numbers, regime->massive.end);
  lash_rows_renumber(regime->laws, numbers, regime->massive.end);
  for (int i = 0; i < regime->massive.end; i++)
    regime->origin[numbers[i]] = origin[i];
}

static void write_loads(LashRegime *regime, const LashSystem *system)
{
  for (int element = system->first_gapped; element < system->elements.n; element++) {
    const LashElement *self = &system->element[element];

    if (self->law->gap.n > 0 && lash_element_reads_channels(self))
      g_array_append_val(regime->general, element);
  }
  regime->loads = lash_rows_transpose(regime->laws, system->elements.law, system->elements.n, regime->n_coordinates);
  regime->gap_stencils =
      lash_stencils_new(regime->laws, system->elements.law + system->first_gapped, lash_system_n_gapped(system));
  regime->load_stencils = lash_stencils_new(regime->loads, NULL, regime->n_coordinates);
}

static void find_drive_channels(LashRegime *regime, const LashSystem *system)
{
  regime->drive_channels = g_new0(int, regime->n_coordinates + 1);
  for (int i = regime->driven.begin; i < regime->driven.end; i++) {
    int law = regime->origin[i];

    if (lash_system_law(system, law)->operands != NULL)
      regime->drive_channels[i] = system->element[system->elements.of_law[law]].nodes[0].column;
    else
      regime->drive_channels[i] =
          lash_system_input_channel(system, law, lash_motion_order(lash_system_law(system, law)));
  }
}

static void weigh(LashRegime *regime, const LashSystem *system)
{
  regime->weights = g_new0(double, regime->n_coordinates + 4);
  regime->mass = lash_triplets_new();
  regime->couplings = lash_triplets_new();
  for (int i = 0; i < system->inertias.n; i++) {
    const LashInertiaLaw *inertia = &lash_subset_law(system, &system->inertias, i)->inertia;

    lash_triplets_add_square(regime->mass, regime->laws, system->inertias.law[i], inertia->mass);
    lash_rows_spread(regime->laws, system->inertias.law[i], inertia->weight, regime->weights);
  }
  for (guint i = 0; i < regime->mass->len; i++) {
    LashTriplet triplet = g_array_index(regime->mass, LashTriplet, i);

    if (MAX(triplet.row, triplet.column) >= regime->prescribed.begin && triplet.column < regime->driven.end)
      g_array_append_val(regime->couplings, triplet);
  }
  regime->mass_factors = lash_factors_new(regime->mass, 0, regime->massive.end);
}

static void find_mobilities(LashRegime *regime, const LashSystem *system)
{
  const double *inverses = regime->mass_factors != NULL ? lash_factors_inverse_diagonal(regime->mass_factors) : NULL;

  if (inverses == NULL)
    return;
  regime->mobilities = g_new0(double, system->elements.n + 1);
  for (int i = 0; i < regime->massive.end; i++) {
    LASH_FOR_ENTRIES (entry, regime->loads, i)
      regime->mobilities[entry->column] += entry->weight * entry->weight * inverses[i];
  }
}

static bool decides_speed(const LashSystem *system, LashJacobian *jacobian, int element, const LashForm *force)
{
  const LashChannels *channels = &system->channels;
  int n;
  const LashEntry *row = lash_jacobian_row(jacobian, element, force, &n);

  for (int i = 0; i < n; i++) {
    if (row[i].column >= channels->rate &&
        (row[i].column < channels->input || (row[i].column - channels->input) % 3 == 2))
      return false;
  }
  return force->n == 0 || !system->element[element].is_nonlinear;
}

static void examine_massless(LashRegime *regime, const LashSystem *system, const LashBehaviour *behaviours,
                             LashJacobian *jacobian)
{
  for (int i = 0; i < system->tape->n_elements; i++) {
    int element = system->tape->elements[i], law = system->elements.law[element];

    regime->is_nonlinear |= system->element[element].is_nonlinear && lash_regime_is_massless(regime, law);
    LASH_FOR_ENTRIES (entry, regime->laws, law) {
      if (lash_is_among(entry->column, regime->elastic) &&
          !decides_speed(system, jacobian, element, &behaviours[element].force))
        regime->undecided = entry->column;
    }
  }
  /* An elastic coordinate's speed may follow from a state's rate, and that from a damped speed. */
  regime->is_nonlinear |= system->tape->is_nonlinear && system->n_states > 0 && lash_count(regime->elastic) > 0 &&
                          lash_count(regime->damped) > 0;
}

GArray *lash_regime_speed_matrix(const LashRegime *regime, const LashSystem *system, const LashBehaviour *behaviours,
                                 LashJacobian *jacobian)
{
  GArray *matrix = lash_triplets_new();
  g_autoptr(GArray) stiffness = lash_triplets_new();

  lash_regime_linearize(regime, system, behaviours, jacobian, matrix, stiffness);
  lash_regime_complete_matrix(regime, matrix, stiffness, 0);
  return matrix;
}

LashRegime *lash_regime_new(const LashSystem *system, const LashBehaviour *behaviours)
{
  LashRegime *regime = g_new0(LashRegime, 1);
  g_autoptr(LashJacobian) jacobian = lash_jacobian_new(system, behaviours, NULL);

  regime->origin = g_new0(int, system->n_points + 1);
  regime->open = g_array_new(FALSE, FALSE, sizeof(int));
  regime->general = g_array_sized_new(FALSE, FALSE, sizeof(int), 1); /* Never NULL. */
  regime->undecided = -1;
  choose_coordinates(regime, system, behaviours, jacobian);
  write_laws(regime, system);
  follow_chains(regime, system);
  write_loads(regime, system);
  find_drive_channels(regime, system);
  weigh(regime, system);
  find_mobilities(regime, system);
  if (lash_count(regime->massless) > 0) {
    g_autoptr(GArray) matrix = lash_regime_speed_matrix(regime, system, behaviours, jacobian);

    regime->speed_factors = lash_factors_new(matrix, regime->massless.begin, regime->massless.end + system->n_states);
    regime->position_factors = lash_factors_new(matrix, regime->elastic.begin, regime->elastic.end);
    examine_massless(regime, system, behaviours, jacobian);
  }
  return regime;
}

void lash_regime_free(LashRegime *regime)
{
  if (regime == NULL)
    return;
  g_free(regime->origin);
  g_free(regime->drive_channels);
  g_array_unref(regime->open);
  lash_rows_free(regime->points);
  lash_rows_free(regime->laws);
  g_free(regime->gap_stencils);
  g_free(regime->load_stencils);
  g_array_unref(regime->general);
  lash_rows_free(regime->loads);
  g_free(regime->weights);
  g_free(regime->mobilities);
  g_array_unref(regime->mass);
  g_array_unref(regime->couplings);
  lash_factors_free(regime->mass_factors);
  lash_factors_free(regime->speed_factors);
  lash_factors_free(regime->position_factors);
  g_free(regime);
}

bool lash_regime_is_regular(const LashRegime *regime)
{
  return regime->open->len == 0 && regime->undecided < 0 && regime->mass_factors != NULL &&
         (lash_count(regime->massless) == 0 || (regime->speed_factors != NULL && regime->position_factors != NULL));
}

bool lash_regime_is_massless(const LashRegime *regime, int law)
{
  return lash_rows_touch(regime->laws, law, regime->massless.begin, regime->massless.end);
}

void lash_regime_adopt_speeds(const LashRegime *regime, const LashSystem *system, const double *point_speeds,
                              double *speeds)
{
  memset(speeds, 0, regime->n_coordinates * sizeof(double));
  for (int i = regime->driven.begin; i < regime->driven.end; i++)
    speeds[i] = lash_gap_value(&lash_system_law(system, regime->origin[i])->gap, point_speeds);
  /* A coordinate's own point moves with it, and with those of later levels alone. */
  for (int i = regime->prescribed.begin - 1; i >= 0; i--)
    speeds[i] = point_speeds[regime->origin[i]] - lash_rows_dot(regime->points, regime->origin[i], speeds);
}

static void stamp_gap(const LashRegime *regime, int law, int row, double weight, GArray *triplets)
{
  LASH_FOR_ENTRIES (entry, regime->laws, law) {
    if (entry->column < regime->n_free)
      lash_triplets_add(triplets, row, entry->column, weight * entry->weight);
  }
}

/* The row of a form in the two matrices. Inputs are no unknowns. */
typedef struct {
  const LashEntry *entries;
  int n;
} Gradient;

static void stamp_gradient(const LashRegime *regime, const LashSystem *system, Gradient gradient, int row,
                           double weight, GArray *damping, GArray *stiffness)
{
  const LashChannels *channels = &system->channels;

  for (const LashEntry *entry = gradient.entries; entry < gradient.entries + gradient.n; entry++) {
    int channel = entry->column;

    if (channel < channels->state)
      stamp_gap(regime, system->elements.law[channel - channels->gap], row, weight * entry->weight, stiffness);
    else if (channel < channels->speed)
      lash_triplets_add(stiffness, row, regime->n_free + channel - channels->state, weight * entry->weight);
    else if (channel < channels->state_rate)
      stamp_gap(regime, system->elements.law[channel - channels->rate], row, weight * entry->weight, damping);
  }
}

void lash_regime_linearize(const LashRegime *regime, const LashSystem *system, const LashBehaviour *behaviours,
                           LashJacobian *jacobian, GArray *damping, GArray *stiffness)
{
  Gradient gradient;

  for (int element = 0; element < system->elements.n; element++) {
    gradient.entries = lash_jacobian_row(jacobian, element, &behaviours[element].force, &gradient.n);
    LASH_FOR_ENTRIES (entry, regime->laws, system->elements.law[element]) {
      if (entry->column < regime->n_free)
        stamp_gradient(regime, system, gradient, entry->column, -entry->weight, damping, stiffness);
    }
  }
  for (int i = 0; i < system->n_states; i++) {
    gradient.entries = lash_jacobian_row(jacobian, system->states[i].element,
                                         &lash_behaviours_state_rates(system, behaviours)[i], &gradient.n);
    lash_triplets_add(damping, regime->n_free + i, regime->n_free + i, 1);
    stamp_gradient(regime, system, gradient, regime->n_free + i, -1, damping, stiffness);
  }
}

void lash_regime_complete_matrix(const LashRegime *regime, GArray *matrix, const GArray *stiffness, double gamma)
{
  for (guint i = 0; i < stiffness->len; i++) {
    LashTriplet triplet = g_array_index(stiffness, LashTriplet, i);
    bool differentiated = lash_is_among(triplet.row, regime->elastic);

    lash_triplets_add(matrix, triplet.row, triplet.column, triplet.value * (differentiated ? 1 : gamma));
  }
  for (guint i = 0; i < regime->mass->len && gamma != 0; i++) {
    LashTriplet triplet = g_array_index(regime->mass, LashTriplet, i);

    if (MAX(triplet.row, triplet.column) < regime->massive.end)
      lash_triplets_add(matrix, triplet.row, triplet.column, triplet.value / gamma);
  }
}

LashFactors *lash_regime_factor_speeds(const LashRegime *regime, const LashSystem *system,
                                       const LashBehaviour *behaviours, LashJacobian *jacobian)
{
  g_autoptr(GArray) matrix = lash_regime_speed_matrix(regime, system, behaviours, jacobian);

  return lash_factors_new(matrix, regime->massless.begin, regime->massless.end + system->n_states);
}
