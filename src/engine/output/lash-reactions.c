#include "engine/output/lash-reactions.h"

#include "engine/numeric/lash-minimax.h"
#include "engine/structure/lash-constraints.h"

#include <math.h>
#include <string.h>

/* In SI. A clutch that is just letting go holds nothing, but sharing divides by what it holds. */
#define LEAST_CAPACITY 1e-12
/* Where a limit differs with the way, the first sharing shows which way each is pushed, and a loop or two may turn. */
#define SHARING_ROUNDS 4

struct LashReactions {
  const LashRun *run;
  LashConstraints *constraints;
  double *loads;             /* For each power of τ, on each point. */
  double *constraint_forces; /* For each power of τ, in each constraint. */
  bool has_constraint_forces;

  /* The frictions that share a load in the modes of this signature, and the ways in which it can shift among them. */
  bool has_signature;
  guint64 signature;
  GArray *sharers; /* Elements. */
  int n_ways;
  double *ways;
  double shifted_at;
  double *shifts; /* For each law. */
};

static LashReactions *new_reactions(const LashRun *run)
{
  LashReactions *reactions = g_new0(LashReactions, 1);
  const LashSystem *system = run->system;

  reactions->run = run;
  reactions->constraints = lash_constraints_new(system->n_points, system->constraint_gaps);
  reactions->loads = g_new(double, (gsize)LASH_MAX_SLICES * system->n_points + 1);
  reactions->constraint_forces = g_new(double, (gsize)LASH_MAX_SLICES * system->constraints.n + 1);
  reactions->sharers = g_array_new(FALSE, FALSE, sizeof(int));
  reactions->shifted_at = NAN;
  reactions->shifts = g_new0(double, system->n_laws + 1);
  return reactions;
}

LashReactions *lash_reactions_of(LashRun *run)
{
  if (run->reactions == NULL)
    run->reactions = new_reactions(run);
  return run->reactions;
}

void lash_reactions_free(LashReactions *reactions)
{
  lash_constraints_free(reactions->constraints);
  g_free(reactions->loads);
  g_free(reactions->constraint_forces);
  g_array_unref(reactions->sharers);
  g_free(reactions->ways);
  g_free(reactions->shifts);
  g_free(reactions);
}

void lash_reactions_forget_step(LashReactions *reactions)
{
  reactions->has_constraint_forces = false;
  reactions->shifted_at = NAN;
}

void lash_reactions_acceleration(const LashRun *run, int law, LashPolynomial *trace)
{
  LashStep *step = run->step;

  lash_step_complete(step);
  lash_polynomial_set(trace, 0);
  LASH_FOR_ENTRIES (entry, run->regime->laws, law) {
    LashPolynomial part;

    if (lash_is_among(entry->column, run->regime->massless)) {
      lash_step_channel(step, step->channels.speed + entry->column, &part);
      lash_polynomial_differentiate(&part, 1 / lash_step_duration(step));
    } else {
      part.n = step->n;
      for (int k = 0; k < step->n; k++)
        part.c[k] =
            step->powers[k] * lash_dynamics_acceleration(run->dynamics, lash_step_slice(step, k), entry->column);
    }
    lash_polynomial_add(trace, entry->weight, &part);
  }
}

static void add_load(const LashReactions *reactions, int law, int power, double force)
{
  const LashSystem *system = reactions->run->system;
  const LashGap *gap = &lash_system_law(system, law)->gap;

  for (int i = 0; i < gap->n; i++)
    reactions->loads[(gsize)power * system->n_points + gap->point[i]] += gap->weight[i] * force;
}

static void find_constraint_forces(LashReactions *reactions)
{
  const LashSystem *system = reactions->run->system;
  LashStep *step = reactions->run->step;

  lash_step_complete(step);
  memset(reactions->loads, 0, sizeof(double) * step->n * system->n_points);
  for (int i = 0; i < system->inertias.n; i++) {
    const LashInertiaLaw *inertia = &lash_subset_law(system, &system->inertias, i)->inertia;
    LashPolynomial acceleration;

    lash_reactions_acceleration(reactions->run, system->inertias.law[i], &acceleration);
    for (int k = 0; k < acceleration.n; k++)
      add_load(reactions, system->inertias.law[i], k, (k == 0) * inertia->weight - inertia->mass * acceleration.c[k]);
  }
  for (int k = 0; k < step->n; k++) {
    for (int element = 0; element < system->elements.n; element++)
      add_load(reactions, system->elements.law[element], k,
               step->powers[k] * lash_step_slice(step, k)[step->channels.force + element]);
    lash_constraints_forces(reactions->constraints, reactions->loads + (gsize)k * system->n_points,
                            reactions->constraint_forces + (gsize)k * system->constraints.n);
  }
  reactions->has_constraint_forces = true;
}

void lash_reactions_constraint_force(LashReactions *reactions, int law, LashPolynomial *trace)
{
  const LashSubset *constraints = &reactions->run->system->constraints;

  if (!reactions->has_constraint_forces)
    find_constraint_forces(reactions);
  trace->n = reactions->run->step->n;
  for (int k = 0; k < trace->n; k++)
    trace->c[k] = reactions->constraint_forces[(gsize)k * constraints->n + constraints->of_law[law]];
}

void lash_reactions_complete_pose(LashReactions *reactions, LashPose *pose)
{
  const LashSystem *system = reactions->run->system;
  g_autofree double *forces = g_new(double, system->constraints.n);

  memset(reactions->loads, 0, system->n_points * sizeof(double));
  for (int law = 0; law < system->n_laws; law++) {
    if (system->constraints.of_law[law] < 0)
      add_load(reactions, law, 0, pose->laws[law].force);
  }
  lash_constraints_forces(reactions->constraints, reactions->loads, forces);
  for (int i = 0; i < system->constraints.n; i++)
    pose->laws[system->constraints.law[i]].force = forces[i];
}

/* The constraints come first among the constraints, so the loops that hold a friction are the last. */
static void take_ways(LashReactions *reactions, const LashRows *loops, const GArray *stuck)
{
  int n_constraints = reactions->run->system->constraints.n, first = lash_constraints_loops(reactions->constraints)->n;
  g_autofree int *place = g_new0(int, stuck->len); /* Among the sharers, counted from 1. */

  reactions->n_ways = loops->n - first;
  for (int loop = first; loop < loops->n; loop++) {
    LASH_FOR_ENTRIES (entry, loops, loop) {
      if (entry->column >= n_constraints && place[entry->column - n_constraints] == 0) {
        g_array_append_val(reactions->sharers, g_array_index(stuck, int, entry->column - n_constraints));
        place[entry->column - n_constraints] = (int)reactions->sharers->len;
      }
    }
  }
  reactions->ways = g_new0(double, (gsize)reactions->n_ways * reactions->sharers->len + 1);
  for (int way = 0; way < reactions->n_ways; way++) {
    LASH_FOR_ENTRIES (entry, loops, first + way) {
      if (entry->column >= n_constraints)
        reactions->ways[(gsize)way * reactions->sharers->len + place[entry->column - n_constraints] - 1] =
            entry->weight;
    }
  }
}

static void find_sharers(LashReactions *reactions)
{
  const LashSystem *system = reactions->run->system;
  const LashDynamics *dynamics = reactions->run->dynamics;
  g_autoptr(GArray) stuck = g_array_new(FALSE, FALSE, sizeof(int));
  g_autoptr(GPtrArray) gaps = NULL;
  g_autoptr(LashConstraints) all = NULL;
  int n_barriers = 0;

  g_array_set_size(reactions->sharers, 0);
  g_clear_pointer(&reactions->ways, g_free);
  for (int element = 0; element < system->elements.n; element++) {
    /* A barrier has no limit to share by, and bears what the dynamics gives it. */
    if (system->element[element].type->barriers != NULL)
      n_barriers += dynamics->behaviours[element].locked;
    else if (dynamics->behaviours[element].stuck)
      g_array_append_val(stuck, element);
  }
  /* There is a loop only if some are not coordinates of their own. */
  if ((int)stuck->len + n_barriers == lash_count(dynamics->regime->locked))
    return;
  gaps = g_ptr_array_new();
  g_ptr_array_extend(gaps, system->constraint_gaps, NULL, NULL);
  for (guint i = 0; i < stuck->len; i++)
    g_ptr_array_add(gaps, (gpointer)&lash_subset_law(system, &system->elements, g_array_index(stuck, int, i))->gap);
  all = lash_constraints_new(system->n_points, gaps);
  take_ways(reactions, lash_constraints_loops(all), stuck);
}

static bool has_sharers(LashReactions *reactions)
{
  if (!reactions->has_signature || reactions->signature != reactions->run->dynamics->signature) {
    find_sharers(reactions);
    reactions->signature = reactions->run->dynamics->signature;
    reactions->has_signature = true;
  }
  return reactions->sharers->len > 0;
}

bool lash_reactions_shares(LashRun *run, int law)
{
  int element = run->system->elements.of_law[law];

  return (run->system->constraints.of_law[law] >= 0 || (element >= 0 && run->dynamics->behaviours[element].stuck)) &&
         has_sharers(lash_reactions_of(run));
}

static double channel_at(LashStep *step, int channel, double tau)
{
  LashPolynomial trace;

  lash_step_channel(step, channel, &trace);
  return lash_polynomial_value(&trace, tau);
}

/* Each one's limit is that against the way in which its force shows it to be pushed. Returns whether any has changed.
 */
static bool find_limits(const LashReactions *reactions, double tau, const double *forces, double *limits)
{
  LashStep *step = reactions->run->step;
  bool has_changed = false;

  for (guint i = 0; i < reactions->sharers->len; i++) {
    int element = g_array_index(reactions->sharers, int, i);
    LashPolynomial capacity;
    double before = limits[i];

    lash_step_form(step, element, &step->dynamics->behaviours[element].capacity[forces[i] < 0], &capacity);
    limits[i] = fmax(lash_polynomial_value(&capacity, tau), LEAST_CAPACITY);
    has_changed |= limits[i] != before;
  }
  return has_changed;
}

static void find_shifts(LashReactions *reactions, double tau)
{
  const LashSystem *system = reactions->run->system;
  LashStep *step = reactions->run->step;
  const int *elements = (const int *)reactions->sharers->data;
  int n = (int)reactions->sharers->len;
  g_autofree double *forces = g_new0(double, 2 * n + system->constraints.n);
  double *limits = forces + n, *constraint_shifts = limits + n;

  memset(reactions->shifts, 0, system->n_laws * sizeof(double));
  for (int i = 0; i < n; i++)
    forces[i] = reactions->shifts[system->elements.law[elements[i]]] =
        channel_at(step, step->channels.force + elements[i], tau);
  for (int round = 0; round < SHARING_ROUNDS && find_limits(reactions, tau, forces, limits); round++)
    lash_minimax_share(n, forces, limits, reactions->n_ways, reactions->ways);

  memset(reactions->loads, 0, system->n_points * sizeof(double));
  for (int i = 0; i < n; i++) {
    int law = system->elements.law[elements[i]];

    reactions->shifts[law] = forces[i] - reactions->shifts[law];
    add_load(reactions, law, 0, reactions->shifts[law]);
  }
  lash_constraints_forces(reactions->constraints, reactions->loads, constraint_shifts);
  for (int i = 0; i < system->constraints.n; i++)
    reactions->shifts[system->constraints.law[i]] = constraint_shifts[i];
  reactions->shifted_at = tau;
}

double lash_reactions_shift(LashReactions *reactions, int law, double tau)
{
  if (reactions->shifted_at != tau)
    find_shifts(reactions, tau);
  return reactions->shifts[law];
}
