#include "engine/lash-holding.h"

#include "engine/lash-minimax.h"
#include "engine/lash-ties.h"

#include <math.h>
#include <string.h>

struct LashHolding {
  const LashRun *run;
  LashTies *ties;
  double *loads;      /* For each power of τ, on each point. */
  double *tie_forces; /* For each power of τ, in each tie. */
  bool has_tie_forces;

  /* The frictions that share a load in the modes of this signature, and the ways in which it can shift among them. */
  bool has_sharers;
  guint64 signature;
  GArray *sharers; /* Links. */
  int n_ways;
  double *ways;
  double shifted_at;
  double *shifts; /* For each law. */
};

LashHolding *lash_holding_new(const LashRun *run)
{
  LashHolding *holding = g_new0(LashHolding, 1);
  const LashSystem *system = run->system;

  holding->run = run;
  holding->ties = lash_ties_new(system->n_points, system->tie_gaps);
  holding->loads = g_new(double, (gsize)LASH_MAX_FRAMES * system->n_points + 1);
  holding->tie_forces = g_new(double, (gsize)LASH_MAX_FRAMES * system->ties.n + 1);
  holding->sharers = g_array_new(FALSE, FALSE, sizeof(int));
  holding->shifted_at = NAN;
  holding->shifts = g_new0(double, system->n_laws + 1);
  return holding;
}

void lash_holding_free(LashHolding *holding)
{
  lash_ties_free(holding->ties);
  g_free(holding->loads);
  g_free(holding->tie_forces);
  g_array_unref(holding->sharers);
  g_free(holding->ways);
  g_free(holding->shifts);
  g_free(holding);
}

void lash_holding_forget_step(LashHolding *holding)
{
  holding->has_tie_forces = false;
  holding->shifted_at = NAN;
}

void lash_holding_acceleration(const LashRun *run, int law, LashPolynomial *trace)
{
  LashStep *step = run->step;

  lash_step_complete(step);
  lash_polynomial_set(trace, 0);
  LASH_FOR_ENTRIES (entry, run->regime->laws, law) {
    LashPolynomial part;

    if (entry->column >= run->regime->massive && entry->column < run->regime->elastic) {
      lash_step_channel(step, step->channels.speed + entry->column, &part);
      lash_polynomial_differentiate(&part, 1 / lash_step_duration(step));
    } else {
      part.n = step->n;
      for (int k = 0; k < step->n; k++)
        part.c[k] =
            step->powers[k] * lash_dynamics_acceleration(run->dynamics, lash_step_frame(step, k), entry->column);
    }
    lash_polynomial_add(trace, entry->weight, &part);
  }
}

static void add_load(const LashHolding *holding, int law, int power, double force)
{
  const LashSystem *system = holding->run->system;
  const LashGap *gap = &lash_system_law(system, law)->gap;

  for (int i = 0; i < gap->n; i++)
    holding->loads[(gsize)power * system->n_points + gap->point[i]] += gap->weight[i] * force;
}

static void find_tie_forces(LashHolding *holding)
{
  const LashSystem *system = holding->run->system;
  LashStep *step = holding->run->step;

  lash_step_complete(step);
  memset(holding->loads, 0, sizeof(double) * step->n * system->n_points);
  for (int i = 0; i < system->inertias.n; i++) {
    const LashInertiaLaw *inertia = &lash_subset_law(system, &system->inertias, i)->inertia;
    LashPolynomial acceleration;

    lash_holding_acceleration(holding->run, system->inertias.law[i], &acceleration);
    for (int k = 0; k < acceleration.n; k++)
      add_load(holding, system->inertias.law[i], k, (k == 0) * inertia->weight - inertia->mass * acceleration.c[k]);
  }
  for (int k = 0; k < step->n; k++) {
    for (int link = 0; link < system->links.n; link++)
      add_load(holding, system->links.law[link], k,
               step->powers[k] * lash_step_frame(step, k)[step->channels.force + link]);
    lash_ties_forces(holding->ties, holding->loads + (gsize)k * system->n_points,
                     holding->tie_forces + (gsize)k * system->ties.n);
  }
  holding->has_tie_forces = true;
}

void lash_holding_tie_force(LashHolding *holding, int law, LashPolynomial *trace)
{
  const LashSubset *ties = &holding->run->system->ties;

  if (!holding->has_tie_forces)
    find_tie_forces(holding);
  trace->n = holding->run->step->n;
  for (int k = 0; k < trace->n; k++)
    trace->c[k] = holding->tie_forces[(gsize)k * ties->n + ties->of_law[law]];
}

/* The ties come first among the constraints, so the loops that hold a friction are the last. */
static void take_ways(LashHolding *holding, const LashRows *loops, const GArray *stuck)
{
  int n_ties = holding->run->system->ties.n, first = lash_ties_loops(holding->ties)->n;
  g_autofree int *place = g_new0(int, stuck->len); /* Among the sharers, counted from 1. */

  holding->n_ways = loops->n - first;
  for (int loop = first; loop < loops->n; loop++) {
    LASH_FOR_ENTRIES (entry, loops, loop) {
      if (entry->column >= n_ties && place[entry->column - n_ties] == 0) {
        g_array_append_val(holding->sharers, g_array_index(stuck, int, entry->column - n_ties));
        place[entry->column - n_ties] = (int)holding->sharers->len;
      }
    }
  }
  holding->ways = g_new0(double, (gsize)holding->n_ways * holding->sharers->len + 1);
  for (int way = 0; way < holding->n_ways; way++) {
    LASH_FOR_ENTRIES (entry, loops, first + way) {
      if (entry->column >= n_ties)
        holding->ways[(gsize)way * holding->sharers->len + place[entry->column - n_ties] - 1] = entry->weight;
    }
  }
}

static void find_sharers(LashHolding *holding)
{
  const LashSystem *system = holding->run->system;
  const LashDynamics *dynamics = holding->run->dynamics;
  g_autoptr(GArray) stuck = g_array_new(FALSE, FALSE, sizeof(int));
  g_autoptr(GPtrArray) gaps = NULL;
  g_autoptr(LashTies) all = NULL;

  g_array_set_size(holding->sharers, 0);
  g_clear_pointer(&holding->ways, g_free);
  for (int link = 0; link < system->links.n; link++) {
    if (dynamics->behaviours[link].stuck)
      g_array_append_val(stuck, link);
  }
  /* There is a loop only if some are not coordinates of their own. */
  if ((int)stuck->len == dynamics->regime->stuck - dynamics->regime->driven)
    return;
  gaps = g_ptr_array_new();
  g_ptr_array_extend(gaps, system->tie_gaps, NULL, NULL);
  for (guint i = 0; i < stuck->len; i++)
    g_ptr_array_add(gaps, (gpointer)&lash_subset_law(system, &system->links, g_array_index(stuck, int, i))->gap);
  all = lash_ties_new(system->n_points, gaps);
  take_ways(holding, lash_ties_loops(all), stuck);
}

bool lash_holding_is_shared(LashHolding *holding)
{
  if (!holding->has_sharers || holding->signature != holding->run->dynamics->signature) {
    find_sharers(holding);
    holding->signature = holding->run->dynamics->signature;
    holding->has_sharers = true;
  }
  return holding->sharers->len > 0;
}

static double channel_at(LashStep *step, int channel, double tau)
{
  LashPolynomial trace;

  lash_step_channel(step, channel, &trace);
  return lash_polynomial_value(&trace, tau);
}

static void find_shifts(LashHolding *holding, double tau)
{
  const LashSystem *system = holding->run->system;
  LashStep *step = holding->run->step;
  const int *links = (const int *)holding->sharers->data;
  int n = (int)holding->sharers->len;
  g_autofree double *forces = g_new(double, 2 * n + system->ties.n);
  double *limits = forces + n, *tie_shifts = limits + n;

  memset(holding->shifts, 0, system->n_laws * sizeof(double));
  for (int i = 0; i < n; i++) {
    int law = system->links.law[links[i]];

    forces[i] = holding->shifts[law] = channel_at(step, step->channels.force + links[i], tau);
    limits[i] = lash_system_law(system, law)->friction.breakaway;
    if (system->inputs.of_law[law] >= 0)
      limits[i] *= fmax(channel_at(step, lash_system_input_channel(system, law, 0), tau), 1e-12);
  }
  lash_minimax_share(n, forces, limits, holding->n_ways, holding->ways);

  memset(holding->loads, 0, system->n_points * sizeof(double));
  for (int i = 0; i < n; i++) {
    int law = system->links.law[links[i]];

    holding->shifts[law] = forces[i] - holding->shifts[law];
    add_load(holding, law, 0, holding->shifts[law]);
  }
  lash_ties_forces(holding->ties, holding->loads, tie_shifts);
  for (int i = 0; i < system->ties.n; i++)
    holding->shifts[system->ties.law[i]] = tie_shifts[i];
  holding->shifted_at = tau;
}

double lash_holding_shift(LashHolding *holding, int law, double tau)
{
  if (holding->shifted_at != tau)
    find_shifts(holding, tau);
  return holding->shifts[law];
}
