/* The integrals z of the steady start. For any z the machine settles, with the accelerations a(z) and the integrals'
 * own rates r(z). Newton's method takes steps that minimise, in this order,
 *
 *   |√m·(a + ∂a/∂z·Δz)|,   |r + ∂r/∂z·Δz|,   |Δz|
 *
 * So a speed loop carries its load, whatever its error; a position servo, which never accelerates, ends with no error;
 * and an integral whose controller is at its limit goes where its own law would take it.
 *
 * The derivatives are differences, since a friction may hide an integral until that has grown far. The search is made
 * first without limits, behind which the balance would be hidden too. */
#include "engine/start/lash-settler.h"

#include "engine/numeric/lash-singular.h"
#include "engine/tape/lash-jacobian.h"

#include <math.h>
#include <string.h>

/* Each step is exact within one set of modes, so only a search that goes round in circles needs more than a few. */
#define MOST_STEPS 40
#define MOST_STEPS_WITHOUT_GAIN 6
/* A probe begins at this share of its integral, or of 1, and grows by this factor until it shows, at most so often. */
#define FIRST_PROBE 1e-6
#define PROBE_GROWTH 32
#define MOST_PROBES 11
/* They find the place where an integral begins to show to within a thousandth. */
#define BISECTIONS 15
/* As shares of a residual's size: a probe shows by this much, which leaves its difference six good digits; and less
 * than that much is rounding. */
#define SHOWS 1e-7
#define NOISE 1e-12
/* Singular values below this, where the columns are 1, come of the differences' error. */
#define RANK_CUTOFF 1e-5
/* Accelerations that agree to this share of the first ones are as good as each other. */
#define AS_GOOD 1e-9

/* A vector of residuals holds √m·a for each inertia, and then r. */
typedef struct {
  LashSettler *settler;
  int n, n_masses, n_rows;
  int *state;               /* For each integral. */
  double *residuals, *size; /* At the present integrals; and of the terms of each. */
  double *settled;          /* The states for which the machine was last settled, and how that ended. */
  LashOutcome outcome;
  double *slopes, *scale; /* For each integral a column of residuals, and the change in it for which that stands. */
} Search;

static double norm(const double *vector, int n)
{
  double sum = 0;

  for (int i = 0; i < n; i++)
    sum = hypot(sum, vector[i]);
  return sum;
}

static LashOutcome evaluate(Search *search, double *residuals)
{
  LashSettler *settler = search->settler;
  const LashSystem *system = settler->system;
  LashOutcome outcome = lash_settle_holding(settler);

  memcpy(search->settled, settler->states, system->n_states * sizeof(double));
  search->outcome = outcome;
  for (int i = 0; i < search->n_masses; i++) {
    const LashLaw *law = lash_subset_law(system, &system->inertias, i);

    residuals[i] = sqrt(law->inertia.mass) * lash_gap_value(&law->gap, settler->acceleration);
  }
  for (int i = 0; i < search->n; i++)
    residuals[search->n_masses + i] = settler->point->values[system->channels.state_rate + search->state[i]];
  return outcome;
}

/* Returns whether all residuals are as good as 0. */
static bool find_sizes(Search *search)
{
  const LashSystem *system = search->settler->system;
  const LashOperatingPoint *point = search->settler->point;
  const LashForm *rates = lash_behaviours_state_rates(system, point->behaviours);
  g_autoptr(LashJacobian) jacobian = lash_jacobian_new(system, point->behaviours, point->values);
  double acceleration = norm(search->residuals, search->n_masses);
  bool is_steady = acceleration == 0;

  for (int i = 0; i < search->n_masses; i++)
    search->size[i] = acceleration;
  for (int i = 0; i < search->n; i++) {
    int n, state = search->state[i];
    const LashEntry *row = lash_jacobian_row(jacobian, system->states[state].element, &rates[state], &n);
    double rate = fabs(search->residuals[search->n_masses + i]), size = rate;

    for (int k = 0; k < n; k++)
      size += fabs(row[k].weight * point->values[row[k].column]);
    search->size[search->n_masses + i] = size;
    is_steady &= rate <= LASH_BALANCED * size;
  }
  return is_steady;
}

/* Turns residuals into their differences from the present ones. Returns whether any shows. */
static bool take_differences(const Search *search, double *column)
{
  bool shows = false;

  for (int row = 0; row < search->n_rows; row++) {
    column[row] -= search->residuals[row];
    shows |= fabs(column[row]) > SHOWS * search->size[row];
    if (fabs(column[row]) <= NOISE * search->size[row])
      column[row] = 0;
  }
  return shows;
}

/* Whether this value of an integral shows. It leaves the differences in the column. */
static bool shows_at(Search *search, int index, double value, double *column)
{
  search->settler->states[search->state[index]] = value;
  return evaluate(search, column) == LASH_SETTLED && take_differences(search, column);
}

/* Whether it shows in the rates by far more than the last probe would have let one expect, and accelerates nothing. */
static bool has_broken_through(const Search *search, const double *column)
{
  for (int row = search->n_masses; row < search->n_rows; row++) {
    if (fabs(column[row]) > 2 * PROBE_GROWTH * SHOWS * search->size[row])
      return norm(column, search->n_masses) == 0;
  }
  return false;
}

/* Of a probe that has not shown. One that has made a faint difference tells how large it must be. */
static double find_growth(const Search *search, const double *column)
{
  double faint = 0;

  for (int row = 0; row < search->n_rows; row++)
    faint = column[row] != 0 ? fmax(faint, fabs(column[row]) / search->size[row]) : faint;
  return faint > 0 ? fmax(PROBE_GROWTH, 2 * SHOWS / faint) : PROBE_GROWTH;
}

/* Probes one integral, the way that its rate would take it, and scales its column to 1. If a friction has hidden it,
 * no slope is of use here: it returns false, with the integral just past where it begins to show. */
static bool probe(Search *search, int index)
{
  double *value = &search->settler->states[search->state[index]], before = *value;
  double *column = search->slopes + (gsize)index * search->n_rows, rate = search->residuals[search->n_masses + index];
  double hidden = 0, step = copysign(FIRST_PROBE * fmax(fabs(before), 1), rate), length;
  bool shows = shows_at(search, index, before + step, column);

  for (int n = 1; n < MOST_PROBES && !shows; n++) {
    hidden = step;
    step *= find_growth(search, column);
    shows = shows_at(search, index, before + step, column);
  }
  if (shows && hidden != 0 && fabs(rate) > NOISE * search->size[search->n_masses + index] &&
      has_broken_through(search, column)) {
    for (int n = 0; n < BISECTIONS; n++) {
      double middle = (hidden + step) / 2;

      *(shows_at(search, index, before + middle, column) ? &step : &hidden) = middle;
    }
    *value = before + step;
    return false;
  }
  length = norm(column, search->n_masses);
  if (length == 0)
    length = norm(column, search->n_rows);
  for (int row = 0; row < search->n_rows; row++)
    column[row] = shows ? column[row] / length : 0;
  search->scale[index] = shows ? (*value - before) / length : 0;
  *value = before;
  return true;
}

/* The rates have units of their own, so each one's row is scaled to 1. */
static void scale_rates(Search *search)
{
  for (int row = search->n_masses; row < search->n_rows; row++) {
    double length = 0;

    for (int i = 0; i < search->n; i++)
      length = hypot(length, search->slopes[(gsize)i * search->n_rows + row]);
    for (int i = 0; i < search->n && length > 0; i++)
      search->slopes[(gsize)i * search->n_rows + row] /= length;
    search->residuals[row] = length > 0 ? search->residuals[row] / length : 0;
  }
}

/* Adds to the step the least that minimises these rows, among the first n_free columns of the orthonormal `freedom`.
 * With J·freedom = U·Σ·Vᵀ, the columns of freedom·V whose σ is 0 are left; returns their number. */
static int solve_tier(const Search *search, LashIndices rows, double *freedom, int n_free, double *step)
{
  gsize n = search->n, m = lash_count(rows), q = n_free;
  g_autofree double *matrix = g_new0(double, m *q + 1), *miss = g_new0(double, m + 1);
  g_autofree double *right = g_new(double, q *q + 1), *singular = g_new(double, q + 1);
  g_autofree double *before = g_memdup2(freedom, n * n * sizeof(double));
  int n_left = 0;

  for (int row = 0; row < lash_count(rows); row++) {
    miss[row] = search->residuals[rows.begin + row];
    for (gsize i = 0; i < n; i++) {
      double slope = search->slopes[i * search->n_rows + rows.begin + row];

      miss[row] += slope * step[i];
      for (gsize k = 0; k < q && slope != 0; k++)
        matrix[k * m + row] += slope * before[k * n + i];
    }
  }
  lash_singular_decompose(matrix, m, q, singular, right);
  for (gsize k = 0; k < q; k++) {
    double *motion = freedom + n_left * n, share = 0;

    memset(motion, 0, n * sizeof(double));
    for (gsize j = 0; j < q; j++) {
      for (gsize i = 0; i < n && right[k * q + j] != 0; i++)
        motion[i] += before[j * n + i] * right[k * q + j];
    }
    if (singular[k] < RANK_CUTOFF) {
      n_left++;
      continue;
    }
    for (gsize row = 0; row < m; row++)
      share += matrix[k * m + row] * miss[row] / (singular[k] * singular[k]);
    for (gsize i = 0; i < n; i++)
      step[i] -= share * motion[i];
  }
  return n_left;
}

/* The size that an integral's rounding is judged by at the least. It may be a load itself, or in any other unit. */
static double find_least_size(const LashSettler *settler)
{
  double load = 0;

  for (int point = 0; point < settler->system->n_points; point++)
    load = fmax(load, settler->load_sizes[point]);
  return fmin(load, 1);
}

/* Returns whether it changes any integral by more than rounding. */
static bool take_step(Search *search)
{
  gsize n = search->n;
  g_autofree double *freedom = g_new0(double, n *n), *step = g_new0(double, n);
  double least_size = find_least_size(search->settler);
  bool has_changed = false;
  int n_free;

  for (int i = 0; i < search->n; i++) {
    if (!probe(search, i))
      return true;
    freedom[i * n + i] = 1;
  }
  scale_rates(search);
  n_free = solve_tier(search, (LashIndices){0, search->n_masses}, freedom, search->n, step);
  solve_tier(search, (LashIndices){search->n_masses, search->n_rows}, freedom, n_free, step);
  for (int i = 0; i < search->n; i++) {
    double *value = &search->settler->states[search->state[i]], change = step[i] * search->scale[i];

    has_changed |= fabs(change) > LASH_BALANCED * fmax(fabs(*value), least_size);
    *value += change;
  }
  return has_changed;
}

/* How strongly the present rates drive the integrals from one set of states towards another. */
static double find_drive(const Search *search, const double *from, const double *to)
{
  double drive = 0;

  for (int i = 0; i < search->n; i++)
    drive += search->residuals[search->n_masses + i] * (to[search->state[i]] - from[search->state[i]]);
  return drive;
}

/* A step from a stiff flank flies far past the place between two flanks that it should find. The rates then drive back
 * towards where it came from. */
static bool has_passed(const Search *search, const double *before)
{
  return find_drive(search, before, search->settler->states) < 0;
}

static void go_between(const Search *search, const double *before, const double *after, double share)
{
  for (const int *state = search->state; state < search->state + search->n; state++)
    search->settler->states[*state] = before[*state] + share * (after[*state] - before[*state]);
}

/* Bisects for where they turn, and stays just short of it. */
static void turn_back(Search *search, const double *before)
{
  double low = 0, high = 1;
  g_autofree double *after = g_memdup2(search->settler->states, search->settler->system->n_states * sizeof(double));

  for (int n = 0; n < 2 * BISECTIONS; n++) {
    double middle = (low + high) / 2, drive;

    go_between(search, before, after, middle);
    drive = evaluate(search, search->residuals) == LASH_SETTLED ? find_drive(search, before, after) : -1;
    /* A friction holds here. To go on would find the very edge of what it can hold. */
    if (drive == 0)
      return;
    if (drive > 0)
      low = middle;
    else
      high = middle;
  }
  go_between(search, before, after, low);
}

/* Leaves the settler with the best integrals that it has seen. */
static void iterate(Search *search)
{
  LashSettler *settler = search->settler;
  gsize size = settler->system->n_states * sizeof(double);
  g_autofree double *best = g_memdup2(settler->states, size);
  double least_acceleration = INFINITY, least_rate = INFINITY, margin = 0;
  int patience = MOST_STEPS_WITHOUT_GAIN + search->n;
  int last_turn = G_MININT;

  for (int n = 0, last_gain = 0; n < MOST_STEPS + search->n && n <= last_gain + patience; n++) {
    double acceleration, rate;
    bool is_as_good;

    if (evaluate(search, search->residuals) != LASH_SETTLED)
      break;
    if (find_sizes(search))
      return;
    acceleration = norm(search->residuals, search->n_masses);
    rate = norm(search->residuals + search->n_masses, search->n);
    if (n == 0)
      margin = AS_GOOD * acceleration;
    is_as_good = fabs(acceleration - least_acceleration) <= margin;
    if (n != last_turn + 1 && is_as_good && rate > least_rate && has_passed(search, best)) {
      /* What lies so near to where the rates turn, and still flies past it, has found a jump. */
      if (n == last_turn + 2)
        break;
      turn_back(search, best);
      last_turn = n;
      continue;
    }
    if (is_as_good ? rate <= least_rate : acceleration < least_acceleration) {
      if (acceleration < least_acceleration / 2 || rate < least_rate / 2)
        last_gain = n;
      least_acceleration = acceleration;
      least_rate = rate;
      memcpy(best, settler->states, size);
    }
    if (!take_step(search))
      break;
  }
  memcpy(settler->states, best, size);
}

LashOutcome lash_settle_integrals(LashSettler *settler)
{
  const LashSystem *system = settler->system;
  g_autofree int *state = g_new(int, system->n_states + 1);
  g_autofree double *numbers = NULL;
  Search search = {settler, .n_masses = system->inertias.n, .state = state};

  for (int i = 0; i < system->n_states; i++) {
    if (system->states[i].info.role == LASH_STATE_INTEGRAL) {
      state[search.n++] = i;
      settler->states[i] = settler->point->values[system->channels.state + i];
    }
  }
  if (search.n == 0)
    return lash_settle_holding(settler);
  search.n_rows = search.n_masses + search.n;
  numbers = g_new0(double, (gsize)(search.n + 3) * search.n_rows + system->n_states);
  search.residuals = numbers;
  search.size = search.residuals + search.n_rows;
  search.scale = search.size + search.n_rows;
  search.slopes = search.scale + search.n_rows;
  search.settled = search.slopes + (gsize)search.n * search.n_rows;

  settler->ideal |= LASH_IDEAL_UNLIMITED;
  iterate(&search);
  settler->ideal &= ~LASH_IDEAL_UNLIMITED;
  iterate(&search);
  return memcmp(search.settled, settler->states, system->n_states * sizeof(double)) == 0 ? search.outcome
                                                                                         : lash_settle_holding(settler);
}
