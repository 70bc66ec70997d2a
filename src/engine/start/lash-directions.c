/* With the loads F on the points, the masses M and the stiffness K, and within the constraints:
 *
 *   acceleration   M·a = F             with all that is joined held rigid
 *   drift          M·d = F − M·a       with all that has a stiffness held rigid
 *   Newton's step  K·d = F − M·a       and what that leaves free moves as little as it can, weighted by mass
 *
 * Only the steady start has an acceleration. A motion that stretches no spring takes no work from them, so their
 * forces, and their rounding, are left out of its loads. */
#include "engine/start/lash-settler.h"

#include "engine/structure/lash-constraints.h"
#include "engine/structure/lash-regime.h"

#include <math.h>
#include <string.h>

/* The share of its hold that a force which reads another gap gets as a stiffness of its own, which keeps K regular
 * where two of them read the same. The next step makes up for it. */
#define REGULARITY 1e-9

/* Picks the elements that a motion leaves as they are. */
typedef bool (*Rigid)(const LashSettler *settler, int element);

static bool is_nothing(const LashSettler *settler, int element)
{
  return false;
}

static bool is_holding(const LashSettler *settler, int element)
{
  return settler->members[element].hold > 0;
}

/* A stop whose gap is changing is being struck or left, and so is no part of a body. */
static bool is_in_body(const LashSettler *settler, int element)
{
  const LashMember *member = &settler->members[element];

  return member->is_joined ||
         (member->hold > 0 && (member->has_spring || settler->bonds[element].type != LASH_BOND_STOP));
}

bool lash_settler_is_open(const LashSettler *settler, int element)
{
  LashBondType type = settler->bonds[element].type;

  return (type == LASH_BOND_TIE || type == LASH_BOND_STOP) && !is_holding(settler, element);
}

static void apply(LashSettler *settler, const LashGap *gap, double force, double size)
{
  for (int i = 0; i < gap->n; i++) {
    settler->loads[gap->point[i]] += gap->weight[i] * force;
    settler->load_sizes[gap->point[i]] += fabs(gap->weight[i]) * size;
  }
}

static void add_up_loads(LashSettler *settler, Rigid left_out)
{
  const LashSystem *system = settler->system;

  for (int point = 0; point < system->n_points; point++) {
    settler->loads[point] = -settler->creep[point];
    settler->load_sizes[point] = fabs(settler->creep[point]);
  }
  for (int i = 0; i < system->inertias.n; i++) {
    const LashLaw *law = lash_subset_law(system, &system->inertias, i);
    double inertial = law->inertia.mass * lash_gap_value(&law->gap, settler->acceleration);

    apply(settler, &law->gap, law->inertia.weight - inertial, fabs(law->inertia.weight) + fabs(inertial));
  }
  for (int element = 0; element < system->elements.n; element++) {
    const LashForm *force = &settler->point->behaviours[element].force;
    const LashMember *member = &settler->members[element];

    if (!left_out(settler, element))
      apply(settler, lash_element_gap(system, element),
            (1 - member->relief) * lash_settler_value(settler, element, force),
            lash_settler_size(settler, element, force) + member->size);
  }
}

void lash_settler_add_up_loads(LashSettler *settler)
{
  add_up_loads(settler, is_nothing);
}

double *lash_settler_find_reactions(LashSettler *settler)
{
  const LashSystem *system = settler->system;
  g_autoptr(GPtrArray) gaps = g_ptr_array_new();
  g_autoptr(LashConstraints) constraints = NULL;
  g_autofree double *forces = g_new(double, system->constraints.n + system->elements.n + 1);
  double *reactions = g_new0(double, system->elements.n + 1);

  g_ptr_array_extend(gaps, system->constraint_gaps, NULL, NULL);
  for (int element = 0; element < system->elements.n; element++) {
    if (settler->point->behaviours[element].locked)
      g_ptr_array_add(gaps, (gpointer)lash_element_gap(system, element));
  }
  constraints = lash_constraints_new(system->n_points, gaps);
  lash_settler_add_up_loads(settler);
  lash_constraints_forces(constraints, settler->loads, forces);
  for (int element = 0, next = system->constraints.n; element < system->elements.n; element++)
    reactions[element] = settler->point->behaviours[element].locked ? forces[next++] : 0;
  return reactions;
}

/* Begins a motion, from none, that keeps the constraints, all that is locked, and the gaps of these elements. */
static LashLeastSquares *begin_motion(const LashSettler *settler, Rigid rigid, double *motion)
{
  const LashSystem *system = settler->system;
  LashLeastSquares *squares = settler->squares;

  lash_least_squares_reset(squares, motion);
  memset(motion, 0, system->n_points * sizeof(double));
  for (int i = 0; i < system->constraints.n; i++)
    lash_least_squares_hold(squares, system->constraint_gaps->pdata[i]);
  for (int element = 0; element < system->elements.n; element++) {
    if (settler->point->behaviours[element].locked || rigid(settler, element)) {
      LashGap direction = lash_element_direction(system, element, settler->point->values);

      lash_least_squares_hold(squares, &direction);
    }
  }
  return squares;
}

static void yield_by_mass(const LashSystem *system, LashLeastSquares *squares, const double *loads)
{
  for (int i = 0; i < system->inertias.n; i++) {
    const LashLaw *law = lash_subset_law(system, &system->inertias, i);

    lash_least_squares_demand(squares, &law->gap, 0, law->inertia.mass);
  }
  lash_least_squares_solve(squares, loads);
}

static void yield_by_point(const LashSystem *system, LashLeastSquares *squares, const double *loads)
{
  for (int point = 0; point < system->n_points; point++)
    lash_least_squares_demand_point(squares, point, 0);
  lash_least_squares_solve(squares, loads);
}

/* Of the loads along a motion; 0 if that is only rounding. */
static double find_work(const LashSettler *settler, const double *motion)
{
  double work = 0, size = 0;

  for (int point = 0; point < settler->system->n_points; point++) {
    work += settler->loads[point] * motion[point];
    size += settler->load_sizes[point] * fabs(motion[point]);
  }
  return fabs(work) <= LASH_BALANCED * size ? 0 : work;
}

static void find_free_motion(LashSettler *settler, bool has_mass, double *motion)
{
  const LashSystem *system = settler->system;
  LashLeastSquares *squares = begin_motion(settler, is_in_body, motion);

  add_up_loads(settler, is_in_body);
  yield_by_mass(system, squares, has_mass ? settler->loads : NULL);
  yield_by_point(system, squares, has_mass ? NULL : settler->loads);
  if (find_work(settler, motion) == 0)
    memset(motion, 0, system->n_points * sizeof(double));
}

void lash_settler_accelerate(LashSettler *settler)
{
  memset(settler->acceleration, 0, settler->system->n_points * sizeof(double));
  if (lash_count(settler->system->loosest->massless) > 0)
    find_free_motion(settler, false, settler->creep);
  find_free_motion(settler, true, settler->acceleration);
}

static void yield_by_stiffness(const LashSettler *settler, LashLeastSquares *squares)
{
  const LashSystem *system = settler->system;

  for (int element = 0; element < system->elements.n; element++) {
    const LashMember *member = &settler->members[element];

    if (member->hold > 0)
      lash_least_squares_demand(squares, lash_element_gap(system, element), 0,
                                fmax(member->stiffness, REGULARITY * member->hold));
  }
  for (guint i = 0; i < settler->couplings->len; i++) {
    const LashCoupling *coupling = &g_array_index(settler->couplings, LashCoupling, i);

    lash_least_squares_couple(squares, lash_element_gap(system, coupling->element),
                              lash_element_gap(system, coupling->read), coupling->stiffness);
  }
  lash_least_squares_solve(squares, settler->loads);
}

double lash_settler_find_direction(LashSettler *settler, bool drifting)
{
  Rigid rigid = drifting ? is_holding : is_nothing;
  LashLeastSquares *squares = begin_motion(settler, rigid, settler->direction);

  add_up_loads(settler, rigid);
  if (!drifting)
    yield_by_stiffness(settler, squares);
  yield_by_mass(settler->system, squares, drifting ? settler->loads : NULL);
  yield_by_point(settler->system, squares, drifting ? settler->loads : NULL);
  return find_work(settler, settler->direction);
}

double lash_settler_work(LashSettler *settler, bool drifting)
{
  add_up_loads(settler, drifting ? is_holding : is_nothing);
  return find_work(settler, settler->direction);
}

void lash_settler_find_leap(LashSettler *settler, const double *changes)
{
  const LashSystem *system = settler->system;
  LashLeastSquares *squares = begin_motion(settler, is_holding, settler->direction);

  add_up_loads(settler, is_holding);
  for (LashBondType type = LASH_BOND_TIE; type <= LASH_BOND_STOP; type++) {
    for (int element = 0; element < system->elements.n; element++) {
      if (settler->bonds[element].type == type && !is_holding(settler, element))
        lash_least_squares_demand(squares, lash_element_gap(system, element), changes != NULL ? changes[element] : 0,
                                  1);
    }
    lash_least_squares_solve(squares, changes != NULL ? NULL : settler->loads);
  }
  yield_by_mass(system, squares, NULL);
  yield_by_point(system, squares, NULL);
}
