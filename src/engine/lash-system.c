#include "engine/lash-system-private.h"

#include "engine/numeric/lash-elimination.h"
#include "engine/start/lash-barriers.h"
#include "engine/start/lash-start.h"
#include "engine/start/lash-wired-start.h"
#include "engine/structure/lash-checks.h"
#include "engine/structure/lash-regime.h"
#include "engine/tape/lash-recording.h"

#include <math.h>

/* A step takes as long as so many laws do, besides its own; and a node of the tape as so many. */
#define STEP_WORK 10
#define NODE_WORK 2

static void subset_init(LashSubset *subset, int n_laws)
{
  subset->law = g_new(int, n_laws + 1);
  subset->of_law = g_new(int, n_laws + 1);
}

static void for_each_subset(LashSystem *system, void (*function)(LashSubset *, int))
{
  LashSubset *subsets[] = {&system->elements, &system->inputs,      &system->inertias,
                           &system->heats,    &system->constraints, &system->one_sided};

  for (gsize i = 0; i < G_N_ELEMENTS(subsets); i++)
    function(subsets[i], system->n_laws);
}

static void subset_clear(LashSubset *subset, int n_laws)
{
  g_free(subset->law);
  g_free(subset->of_law);
}

static void sort_laws(LashSystem *system)
{
  for_each_subset(system, subset_init);
  for (int i = 0; i < system->n_laws; i++) {
    LashLaw *law = &g_array_index(system->laws->laws, LashLaw, i);

    if (law->type->prepare != NULL)
      law->type->prepare(law);
    lash_subset_offer(&system->inputs, i, law->waveform != NULL);
    lash_subset_offer(&system->inertias, i, law->type->role == LASH_LAW_IS_INERTIA);
    lash_subset_offer(&system->heats, i, law->type->role == LASH_LAW_IS_HEAT);
    lash_subset_offer(&system->one_sided, i, law->type->barriers != NULL);
    lash_subset_offer(&system->constraints, i, law->type->role == LASH_LAW_IS_CONSTRAINT);
    if (system->constraints.of_law[i] >= 0)
      g_ptr_array_add(system->constraint_gaps, &law->gap);
    if (law->type == LASH_LAW_SPRING && law->spring.tuning != 0)
      law->spring.c = law->spring.d = 1; /* Until the inertia that it sees is known. */
  }
}

/* Each rigid law that repeats no others takes one freedom from the points. */
static void count_coordinates(LashSystem *system)
{
  g_autoptr(LashElimination) elimination = lash_elimination_new(system->n_points);

  system->n_coordinates = system->n_points;
  for (int i = 0; i < system->constraints.n; i++) {
    const LashLaw *law = lash_subset_law(system, &system->constraints, i);

    system->n_coordinates -= law->type == LASH_LAW_RIGID && lash_elimination_fix(elimination, &law->gap) >= 0;
  }
}

static int find_clock(LashSystem *system, double period)
{
  int clock = 0;

  while (clock < system->n_clocks && system->periods[clock] != period)
    clock++;
  system->periods[clock] = period;
  system->shortest_period = system->n_clocks > 0 ? MIN(system->shortest_period, period) : period;
  system->n_clocks = MAX(system->n_clocks, clock + 1);
  return clock;
}

static void note_clocks(LashSystem *system)
{
  system->periods = g_new(double, system->tape->n_elements + 1);
  for (int i = 0; i < system->tape->n_elements; i++) {
    LashElement *element = &system->element[system->tape->elements[i]];

    if (element->period > 0)
      element->clock = find_clock(system, element->period);
    system->has_delay |= element->delay > 0;
  }
}

static void find_loosest_regime(LashSystem *system)
{
  g_autofree LashBehaviour *behaviours = lash_behaviours_new(system);

  for (int element = 0; element < system->elements.n; element++)
    lash_behave(system, element, 0, lash_loosest_mode(system, element), &behaviours[element]);
  system->loosest = lash_regime_new(system, behaviours);
}

static void tune_springs(LashSystem *system)
{
  for (int i = 0; i < system->n_laws; i++) {
    LashLaw *law = &g_array_index(system->laws->laws, LashLaw, i);

    if (law->type == LASH_LAW_SPRING && law->spring.tuning != 0) {
      double inertia = lash_system_inertia_seen(system, i);

      law->spring.c = inertia * law->spring.tuning * law->spring.tuning;
      law->spring.d = 2 * inertia * law->spring.tuning;
    }
  }
}

LashSystem *lash_system_new(LashLaws *laws, GPtrArray *problems)
{
  g_autoptr(LashSystem) system = g_new0(LashSystem, 1);
  bool sound;

  system->laws = laws;
  system->n_points = (int)laws->points->len;
  system->n_laws = (int)laws->laws->len;
  system->constraint_gaps = g_ptr_array_new();

  system->start = lash_pose_new(system->n_points, system->n_laws);
  sort_laws(system);
  count_coordinates(system);
  if (!lash_tape_record(system, problems))
    return NULL;
  note_clocks(system);
  find_loosest_regime(system);
  lash_inputs_survey(system);
  lash_start_follow_signals(system);

  sound = lash_start_place(system, problems);
  sound = lash_check_constraints(system, problems) && lash_start_launch(system, problems) && sound;
  if (!lash_check_motion(system, problems) || !sound)
    return NULL;
  tune_springs(system);
  if (!lash_start_balance(system, problems) || !lash_barriers_check_speeds(system, problems))
    return NULL;
  return g_steal_pointer(&system);
}

void lash_system_free(LashSystem *system)
{
  if (system == NULL)
    return;
  for_each_subset(system, subset_clear);
  g_ptr_array_unref(system->constraint_gaps);
  g_free(system->element);
  g_free(system->operands);
  g_free(system->states);
  g_free(system->start_states);
  lash_tape_free(system->tape);
  g_free(system->input);
  g_free(system->periods);
  lash_regime_free(system->loosest);
  lash_pose_free(system->start);
  lash_laws_free(system->laws);
  g_free(system);
}

const LashLaws *lash_system_laws(const LashSystem *system)
{
  return system->laws;
}

const LashPose *lash_system_start(const LashSystem *system)
{
  return system->start;
}

double lash_system_start_integral(const LashSystem *system, int law)
{
  int element = system->elements.of_law[law];
  LashIndices states = element >= 0 ? system->element[element].states : (LashIndices){0};

  for (int state = states.begin; state < states.end; state++) {
    if (system->states[state].info.role == LASH_STATE_INTEGRAL)
      return system->start_states[state];
  }
  return 0;
}

const double *lash_system_start_states(const LashSystem *system, int law, int *n)
{
  int element = system->elements.of_law[law];
  LashIndices states = element >= 0 ? system->element[element].states : (LashIndices){0};

  *n = states.end - states.begin;
  return *n > 0 ? system->start_states + states.begin : NULL;
}

double lash_system_inertia_seen(const LashSystem *system, int law)
{
  const LashRegime *regime = system->loosest;
  g_autoptr(LashFactors) factors = NULL; /* Its own, as other threads may be asking too. */
  g_autofree double *response = NULL;
  double mobility = 0;

  if (lash_regime_is_massless(regime, law))
    return 0;
  factors = lash_factors_new(regime->mass, 0, regime->massive.end);
  response = g_new0(double, regime->n_coordinates + 1);
  lash_rows_spread(regime->laws, law, 1, response);
  lash_factors_solve(factors, response);
  LASH_FOR_ENTRIES (entry, regime->laws, law) {
    if (entry->column < regime->massive.end)
      mobility += entry->weight * response[entry->column];
  }
  return mobility > 0 ? 1 / mobility : INFINITY;
}

int lash_system_step_work(const LashSystem *system)
{
  return STEP_WORK + system->n_laws + NODE_WORK * system->tape->n_nodes;
}

double lash_constraint_speed(const LashLaw *law, double time)
{
  double series[2];

  if (law->type != LASH_LAW_MOTION)
    return 0;
  lash_waveform_expand(law->waveform, time, time, 1, series, 2);
  return series[law->motion.is_speed ? 0 : 1];
}

bool lash_constraint_length(const LashLaw *law, double time, double *length)
{
  if (law->type == LASH_LAW_RIGID ? !law->rigid.has_length
                                  : law->motion.is_speed || (law->operands != NULL && time != 0))
    return false;
  *length = law->type == LASH_LAW_RIGID ? law->rigid.length : lash_waveform_value(law->waveform, time);
  return true;
}

LashProblem *lash_system_report(GPtrArray *problems, LashSeverity severity, const GPtrArray *blocks, char *message)
{
  LashProblem *problem = lash_problems_add(problems, severity, NULL, "%s", message);

  for (guint i = 0; i < blocks->len; i++)
    lash_problem_add_block(problem, blocks->pdata[i]);
  g_free(message);
  return problem;
}
