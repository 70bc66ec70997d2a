/* The forces f(g, s) of the gaps g, while the lags s are steady: r(g, s) = 0. Newton's method finds s, and
 *
 *   df/dg = ∂f/∂g − yᵀ·∂r/∂g,   where (∂r/∂s)ᵀ·y = (∂f/∂s)ᵀ
 *
 * gives an element's stiffness through them. Other states stand in ∂r/∂s as rows of the identity. */
#include "engine/start/lash-settler.h"

#include "engine/numeric/lash-elimination.h"
#include "engine/tape/lash-jacobian.h"

#include <float.h>
#include <math.h>
#include <string.h>

/* The most that laws times moves may come to, which keeps a hopeless search to seconds. */
#define MAX_WORK 1e7
/* Newton's method needs two rounds for linear lags, and one more for each limit in a row of them. */
#define MAX_LAG_ROUNDS 60
/* A move ends on a corner only to within the rounding inside the nodes, which must not switch the mode back. */
#define CORNER_SLACK 1e-9
/* A flank that touches with no slope, as Hertz's does, gets this share of its strength. It only sets a direction. */
#define FIRST_TOUCH 1e-6

double lash_settler_value(const LashSettler *settler, int element, const LashForm *form)
{
  return lash_form_value(form, &settler->system->channels, element, settler->point->values, 1);
}

double lash_settler_size(const LashSettler *settler, int element, const LashForm *form)
{
  const LashElement *self = &settler->system->element[element];
  const double *values = settler->point->values;
  double size = fabs(form->constant) + fabs(form->gap) * (fabs(values[self->gap]) + fabs(form->anchor)) +
                fabs(form->rate * values[self->rate]);

  for (int i = 0; i < form->n; i++)
    size += fabs(form->weight[i] * values[form->channel[i]]);
  return size;
}

bool lash_settler_is_lag(const LashSettler *settler, int state)
{
  LashStateRole role = settler->system->states[state].info.role;

  return role == LASH_STATE_LAG || (role == LASH_STATE_FILTER && settler->start == LASH_START_STEADY);
}

/* The lag whose channel this is, or −1. */
static int lag_of(const LashSettler *settler, int channel)
{
  int state = channel - settler->system->channels.state;

  return state >= 0 && state < settler->system->n_states && lash_settler_is_lag(settler, state) ? state : -1;
}

/* The derivatives of each lag's rate; an empty row for any other state. */
static LashRows *find_lag_rows(const LashSettler *settler, LashJacobian *jacobian)
{
  const LashSystem *system = settler->system;
  const LashForm *rates = lash_behaviours_state_rates(system, settler->point->behaviours);
  LashRows *rows = lash_rows_new();

  for (int state = 0; state < system->n_states; state++) {
    const LashEntry *row = NULL;
    int n = 0;

    if (lash_settler_is_lag(settler, state))
      row = lash_jacobian_row(jacobian, system->states[state].element, &rates[state], &n);
    lash_rows_append(rows, row, n);
  }
  return rows;
}

static LashFactors *factor_lags(const LashSettler *settler, const LashRows *rows, bool transposed)
{
  g_autoptr(GArray) triplets = lash_triplets_new();

  if (rows->n_entries == 0)
    return NULL;
  for (int state = 0; state < rows->n; state++) {
    if (!lash_rows_touch(rows, state, settler->system->channels.state, settler->system->channels.speed))
      lash_triplets_add(triplets, state, state, 1);
    LASH_FOR_ENTRIES (entry, rows, state) {
      int other = lag_of(settler, entry->column);

      if (other >= 0)
        lash_triplets_add(triplets, transposed ? other : state, transposed ? state : other, entry->weight);
    }
  }
  return lash_factors_new(triplets, 0, rows->n);
}

/* Sweeps a slice, with one step of Newton's method for its lags. */
static void sweep_slice(LashSettler *settler, double *slice, LashOrder order)
{
  const LashSystem *system = settler->system;
  g_autofree double *step = NULL;

  lash_tape_sweep(system, settler->point->behaviours, slice, order);
  if (settler->lags == NULL)
    return;
  step = g_new(double, system->n_states);
  for (int state = 0; state < system->n_states; state++)
    step[state] = lash_settler_is_lag(settler, state) ? slice[system->channels.state_rate + state] : 0;
  lash_factors_solve(settler->lags, step);
  for (int state = 0; state < system->n_states; state++)
    slice[system->channels.state + state] -= step[state];
  lash_tape_sweep(system, settler->point->behaviours, slice, order);
}

void lash_settler_sweep(LashSettler *settler)
{
  sweep_slice(settler, settler->point->values, (LashOrder){0, settler->point->values});
}

void lash_settler_find_change(LashSettler *settler)
{
  const LashSystem *system = settler->system;
  double largest = 0;

  for (int point = 0; point < system->n_points; point++)
    largest = fmax(largest, fabs(settler->direction[point]));
  memset(settler->change, 0, system->channels.size * sizeof(double));
  for (int element = 0; element < system->elements.n; element++) {
    const LashGap *gap = lash_element_gap(system, element);
    double change = lash_gap_value(gap, settler->direction);

    if (fabs(change) > LASH_GAP_ROUNDING * lash_gap_size(gap, settler->direction) + LASH_POINT_ROUNDING * largest)
      settler->change[system->element[element].gap] = change;
  }
  sweep_slice(settler, settler->change, (LashOrder){1, settler->point->values});
}

static bool are_lags_steady(const LashSettler *settler, const LashRows *rows)
{
  const double *values = settler->point->values;

  for (int state = 0; state < rows->n && settler->lags != NULL; state++) {
    double rate = values[settler->system->channels.state_rate + state];

    if (lash_settler_is_lag(settler, state) &&
        !(fabs(rate) <= LASH_BALANCED * lash_rows_size(rows, state, values) + DBL_MIN))
      return false;
  }
  return true;
}

/* A move finds the corners of a gap exactly, but those of signals only to first order. Returns whether any switched. */
static bool follow_signals(LashSettler *settler)
{
  bool has_switched = false;

  for (int element = 0; element < settler->system->elements.n; element++) {
    const LashBehaviour *behaviour = &settler->point->behaviours[element];

    for (int i = 0; i < behaviour->n_guards && !behaviour->locked; i++) {
      const LashForm *form = &behaviour->guards[i].form;

      if (form->n > 0 &&
          lash_settler_value(settler, element, form) < -CORNER_SLACK * lash_settler_size(settler, element, form)) {
        lash_operating_point_set_mode(settler->point, element, behaviour->guards[i].next);
        has_switched = true;
        break;
      }
    }
  }
  return has_switched;
}

/* Adds −yᵀ·∂r/∂g to the sum, for a force with this row. */
static void add_through_lags(const LashSettler *settler, const LashEntry *row, int n, const LashRows *rows,
                             LashFactors *transposed, LashSum *sum)
{
  g_autofree double *y = NULL;

  for (int i = 0; i < n; i++) {
    int state = lag_of(settler, row[i].column);

    if (state >= 0 && y == NULL)
      y = g_new0(double, rows->n);
    if (state >= 0)
      y[state] = row[i].weight;
  }
  if (y == NULL)
    return;
  lash_factors_solve(transposed, y);
  for (int state = 0; state < rows->n; state++) {
    LASH_FOR_ENTRIES (entry, rows, state)
      lash_sum_add(sum, entry->column, -y[state] * entry->weight);
  }
}

static void find_stiffness(LashSettler *settler, LashJacobian *jacobian, const LashRows *rows)
{
  const LashSystem *system = settler->system;
  g_autoptr(LashFactors) transposed = factor_lags(settler, rows, true);
  g_autoptr(LashSum) sum = lash_sum_new(system->channels.size);

  g_array_set_size(settler->couplings, 0);
  for (int element = 0; element < system->elements.n; element++) {
    const LashBehaviour *behaviour = &settler->point->behaviours[element];
    LashMember *member = &settler->members[element];
    int n;
    const LashEntry *row = lash_jacobian_row(jacobian, element, &behaviour->force, &n);

    for (int i = 0; i < n; i++)
      lash_sum_add(sum, row[i].column, row[i].weight);
    if (transposed != NULL)
      add_through_lags(settler, row, n, rows, transposed, sum);
    row = lash_sum_take(sum, &n);
    /* A friction holds nothing in place, whatever its size follows. */
    if (system->element[element].type->slipping_mode != NULL && system->element[element].n_operands > 0)
      n = 0;
    member->stiffness = member->size = 0;
    member->follows_gaps = false;
    for (int i = 0; i < n; i++) {
      LashCoupling coupling = {element, row[i].column - system->channels.gap, -row[i].weight};

      if (behaviour->force.n > 0)
        member->size += fabs(row[i].weight * settler->point->values[row[i].column]);
      member->follows_gaps |= coupling.read < system->elements.n;
      if (coupling.read == element)
        member->stiffness = coupling.stiffness;
      else if (coupling.read < system->elements.n)
        g_array_append_val(settler->couplings, coupling);
    }
    if (behaviour->contact != 0 && member->stiffness == 0)
      member->stiffness = FIRST_TOUCH * settler->bonds[element].strength;
    member->hold = fmax(member->stiffness, 0);
  }
}

/* Each element's gap, written in the freedom that the constraints and all that holds leave. */
static LashRows *express_gaps(const LashSettler *settler)
{
  const LashSystem *system = settler->system;
  g_autoptr(LashElimination) elimination = lash_elimination_new(system->n_points);
  g_autoptr(LashSum) sum = lash_sum_new(system->n_points);
  g_autoptr(LashRows) points = NULL;
  LashRows *gaps = lash_rows_new();

  for (int i = 0; i < system->constraints.n; i++)
    lash_elimination_fix(elimination, system->constraint_gaps->pdata[i]);
  for (int element = 0; element < system->elements.n; element++) {
    if (settler->members[element].hold > 0 || settler->point->behaviours[element].locked)
      lash_elimination_fix(elimination, lash_element_gap(system, element));
  }
  points = lash_elimination_express(elimination);
  for (int element = 0; element < system->elements.n; element++)
    lash_sum_compose(sum, lash_element_gap(system, element), points, gaps);
  return gaps;
}

/* A force that reads another gap holds its own if that one moves along with it: not across an open backlash. */
static void find_remote_holds(LashSettler *settler)
{
  g_autoptr(LashRows) gaps = express_gaps(settler);

  for (guint i = 0; i < settler->couplings->len; i++) {
    const LashCoupling *coupling = &g_array_index(settler->couplings, LashCoupling, i);

    LASH_FOR_ENTRIES (own, gaps, coupling->element) {
      LASH_FOR_ENTRIES (read, gaps, coupling->read) {
        if (read->column == own->column)
          settler->members[coupling->element].hold += coupling->stiffness * read->weight / own->weight;
      }
    }
  }
}

static bool make_steady(LashSettler *settler, bool finds_stiffness)
{
  lash_operating_point_sweep(settler->point);
  for (int round = 0; round < MAX_LAG_ROUNDS; round++) {
    g_autoptr(LashJacobian) jacobian =
        lash_jacobian_new(settler->system, settler->point->behaviours, settler->point->values);
    g_autoptr(LashRows) rows = find_lag_rows(settler, jacobian);

    lash_factors_free(settler->lags);
    settler->lags = factor_lags(settler, rows, false);
    if (are_lags_steady(settler, rows) && !follow_signals(settler)) {
      if (finds_stiffness)
        find_stiffness(settler, jacobian, rows);
      return true;
    }
    lash_settler_sweep(settler);
  }
  return false;
}

bool lash_settler_make_steady(LashSettler *settler)
{
  return make_steady(settler, false);
}

bool lash_settler_refresh(LashSettler *settler)
{
  if (!make_steady(settler, true))
    return false;
  if (settler->couplings->len > 0)
    find_remote_holds(settler);
  return true;
}

void lash_settler_reset(LashSettler *settler)
{
  const LashSystem *system = settler->system;

  g_clear_pointer(&settler->point, lash_operating_point_free);
  settler->point = lash_operating_point_new(system, settler->ideal, system->start, settler->states);
  memset(settler->travel, 0, system->n_points * sizeof(double));
  for (int element = 0; element < system->elements.n; element++)
    settler->members[element].is_joined = settler->members[element].has_spring;
}

/* Ties, stops at rest, and whatever a controller would hold if it had no limit. */
static void find_springs(LashSettler *settler)
{
  const LashSystem *system = settler->system;

  settler->ideal |= LASH_IDEAL_UNLIMITED;
  lash_settler_reset(settler);
  lash_settler_refresh(settler);
  settler->ideal &= ~LASH_IDEAL_UNLIMITED;
  for (int element = 0; element < system->elements.n; element++) {
    LashBondType type = settler->bonds[element].type;

    settler->members[element].has_spring = type == LASH_BOND_STOP
                                               ? settler->point->values[system->element[element].rate] == 0
                                               : type == LASH_BOND_TIE || settler->members[element].hold > 0;
  }
  for (guint i = 0; i < settler->couplings->len; i++)
    settler->members[g_array_index(settler->couplings, LashCoupling, i).element].has_spring = true;
}

LashSettler *lash_settler_new(const LashSystem *system, const LashBond *bonds, LashStart start)
{
  LashSettler *settler = g_new(LashSettler, 1);
  gsize n = system->n_points + 1;

  *settler = (LashSettler){
      .system = system,
      .bonds = bonds,
      .start = start,
      .ideal = LASH_IDEAL_STATIC | (start == LASH_START_STEADY ? LASH_IDEAL_MEAN : LASH_IDEAL_FRICTIONLESS) |
               (start == LASH_START_SMOOTHED ? LASH_IDEAL_SMOOTHED : 0),
      .states = g_memdup2(system->start_states, (system->n_states + 1) * sizeof(double)),
      .budget = MAX_WORK,
      .members = g_new0(LashMember, system->elements.n + 1),
      .couplings = g_array_new(FALSE, FALSE, sizeof(LashCoupling)),
      .squares = lash_least_squares_new(system->n_points, NULL),
      .change = g_new0(double, system->channels.size + 1),
      .loads = g_new0(double, 6 * n),
  };
  settler->load_sizes = settler->loads + n;
  settler->direction = settler->loads + 2 * n;
  settler->travel = settler->loads + 3 * n;
  settler->acceleration = settler->loads + 4 * n;
  settler->creep = settler->loads + 5 * n;
  if (start == LASH_START_STEADY)
    find_springs(settler);
  lash_settler_reset(settler);
  return settler;
}

void lash_settler_free(LashSettler *settler)
{
  lash_operating_point_free(settler->point);
  lash_factors_free(settler->lags);
  g_array_unref(settler->couplings);
  g_free(settler->states);
  g_free(settler->members);
  lash_least_squares_free(settler->squares);
  g_free(settler->change);
  g_free(settler->loads);
  g_free(settler);
}
