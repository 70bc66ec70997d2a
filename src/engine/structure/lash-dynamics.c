#include "engine/structure/lash-dynamics.h"

#include "engine/lash-polynomial.h"
#include "engine/structure/lash-massless.h"
#include "engine/structure/lash-measurer.h"

#include <math.h>
#include <string.h>

/* The regimes that are kept may have this many rows between them. */
#define CACHED_ROWS 200000

static guint64 mix(guint64 hash, guint64 bits)
{
  hash = (hash ^ bits) * G_GUINT64_CONSTANT(0x9e3779b97f4a7c15);
  hash = (hash ^ (hash >> 32)) * G_GUINT64_CONSTANT(0xd6e8feb86659fd93);
  return hash ^ (hash >> 32);
}

static guint64 mix_number(guint64 hash, double number)
{
  guint64 bits;

  memcpy(&bits, &number, sizeof bits);
  return mix(hash, bits);
}

static guint64 hash_mode(int element, int mode)
{
  return mode == 0 ? 0 : mix((guint64)element << 32, (guint32)mode);
}

static guint64 mix_slopes(guint64 hash, const LashElement *self, const LashForm *forms, int n)
{
  for (const LashForm *form = forms; form < forms + n; form++) {
    if (self->is_taped && lash_form_is_constant(form))
      hash = mix_number(hash + 2, form->constant);
    else
      hash = mix_number(mix_number(hash + (form->constant != 0), form->gap), form->rate);
    for (int i = 0; i < form->n; i++)
      hash = mix_number(hash + form->channel[i], form->weight[i]);
  }
  return hash;
}

static bool is_branch(const LashSystem *system, int element)
{
  return system->elements.of_law[system->elements.law[element]] != element;
}

static guint64 hash_slopes(const LashDynamics *dynamics, int element)
{
  const LashElement *self = &dynamics->system->element[element];
  const LashBehaviour *behaviour = &dynamics->behaviours[element];
  guint64 hash = 4 * (guint64)element + (behaviour->locked ? 2 : 0);

  if (dynamics->structural[element] || is_branch(dynamics->system, element))
    return hash_mode(element, behaviour->mode);
  hash = mix_slopes(mix(0, hash + 1), self, &behaviour->force, 1);
  hash = mix_slopes(hash, self, behaviour->outputs, lash_count(self->outputs));
  return mix_slopes(hash, self, behaviour->state_rates, lash_count(self->states));
}

static LashGains gains_at(double *first, gsize room)
{
  return (LashGains){first, first + room, first + 2 * room, first + 3 * room};
}

LashDynamics *lash_dynamics_new(const LashSystem *system)
{
  LashDynamics *dynamics = g_new0(LashDynamics, 1);
  const LashRegime *loosest = system->loosest;
  int n = system->elements.n + 1;
  gsize room = n + 3;
  double *gains = g_new0(double, 4 * room);

  dynamics->system = system;
  dynamics->behaviours = lash_behaviours_new(system);
  dynamics->is_massless = g_new0(bool, n);
  dynamics->gains = gains_at(gains, room);
  dynamics->gapped_gains = gains_at(gains + system->first_gapped, room);
  dynamics->structural = g_new0(bool, n);
  dynamics->slope_hashes = g_new0(guint64, n);
  dynamics->plain_guards = lash_quads_new((n + 3) / 4 * sizeof(LashFormQuad) / sizeof(double));
  dynamics->regimes = g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref,
                                            (GDestroyNotify)lash_regime_free);
  dynamics->regime_is_stale = true;
  dynamics->undefined = dynamics->folding = dynamics->looping = -1;
  dynamics->sizes = g_malloc0(sizeof(LashSizes) + system->channels.size * sizeof(double));
  dynamics->change = g_new0(double, system->channels.size);
  dynamics->work = g_new0(double, system->n_coordinates + system->n_states + 1);
  for (int element = 0; element < system->elements.n; element++) {
    bool steers_tape = system->element[element].is_taped || is_branch(system, element);

    dynamics->is_massless[element] = lash_regime_is_massless(loosest, system->elements.law[element]);
    dynamics->structural[element] =
        dynamics->is_massless[element] || (steers_tape && lash_count(loosest->massless) > 0);
  }
  return dynamics;
}

void lash_dynamics_free(LashDynamics *dynamics)
{
  g_free(dynamics->is_massless);
  g_free(dynamics->sizes);
  g_clear_pointer(&dynamics->measurer, lash_measurer_free);
  g_free(dynamics->change);
  lash_factors_free(dynamics->tangent);
  g_free(dynamics->behaviours);
  g_free(dynamics->gains.c);
  g_free(dynamics->structural);
  g_free(dynamics->slope_hashes);
  g_aligned_free(dynamics->plain_guards);
  g_hash_table_unref(dynamics->regimes);
  g_free(dynamics->work);
  g_free(dynamics);
}

static void note_guards(const LashBehaviour *behaviour, LashFormQuad *quad, guint lane)
{
  static const LashForm always = {0}, never = {.constant = -1};

  for (int i = 0; i < 2; i++) {
    const LashGuard *guard = &behaviour->guards[i];
    const LashForm *form = i < behaviour->n_guards ? &guard->form : &always;

    if (form != &always && (behaviour->n_guards > 2 || form->n > 0 || guard->strict))
      form = &never;
    quad->constant[i][lane] = form->constant;
    quad->gap[i][lane] = form->gap;
    quad->anchor[i][lane] = form->anchor;
    quad->rate[i][lane] = form->rate;
  }
}

void lash_dynamics_set_mode(LashDynamics *dynamics, int element, int mode)
{
  const LashSystem *system = dynamics->system;
  LashBehaviour *behaviour = &dynamics->behaviours[element];
  bool was_locked = behaviour->locked;

  dynamics->signature ^= hash_mode(element, behaviour->mode) ^ hash_mode(element, mode);
  lash_behave(system, element, 0, mode, behaviour);
  dynamics->gains.c[element] = -behaviour->force.gap;
  dynamics->gains.d[element] = -behaviour->force.rate;
  dynamics->gains.anchor[element] = behaviour->force.anchor;
  dynamics->gains.bias[element] = behaviour->force.constant;
  note_guards(behaviour, &dynamics->plain_guards[element / 4], element % 4);
  dynamics->slope_signature ^= dynamics->slope_hashes[element];
  dynamics->slope_hashes[element] = hash_slopes(dynamics, element);
  dynamics->slope_signature ^= dynamics->slope_hashes[element];
  dynamics->n_locked += behaviour->locked - was_locked;
  if (dynamics->structural[element] || behaviour->locked != was_locked)
    dynamics->regime_is_stale = true;
}

void lash_dynamics_select_regime(LashDynamics *dynamics)
{
  const LashSystem *system = dynamics->system;
  int *structure = g_new(int, system->elements.n + 1);
  g_autoptr(GBytes) key = g_bytes_new_take(structure, system->elements.n * sizeof(int));

  for (int element = 0; element < system->elements.n; element++)
    structure[element] =
        dynamics->structural[element] ? dynamics->behaviours[element].mode : dynamics->behaviours[element].locked;
  dynamics->regime = g_hash_table_lookup(dynamics->regimes, key);
  if (dynamics->regime == NULL) {
    if (g_hash_table_size(dynamics->regimes) > (guint)(CACHED_ROWS / (system->n_laws + 50)))
      g_hash_table_remove_all(dynamics->regimes);
    dynamics->regime = lash_regime_new(system, dynamics->behaviours);
    g_hash_table_insert(dynamics->regimes, g_steal_pointer(&key), dynamics->regime);
  }
  dynamics->regime_is_stale = false;
  dynamics->n_selections++;
}

guint64 lash_dynamics_signature_at(const LashDynamics *dynamics, const double *values)
{
  const LashTape *tape = dynamics->system->tape;
  guint64 signature = dynamics->slope_signature;

  for (int i = 0; i < tape->n_flat; i++) {
    if (lash_node_is_saturated(&tape->nodes[tape->flat[i]], values))
      signature = mix(signature, i + 1);
  }
  return signature;
}

void lash_dynamics_find_rates(const LashDynamics *dynamics, double *slice, double unit)
{
  const LashChannels *channels = &dynamics->system->channels;
  const int first = dynamics->system->first_gapped;
  double *rates = slice + channels->rate, *forces = slice + channels->force;

  if (first > 0) {
    memset(rates, 0, first * sizeof(double));
    memset(forces, 0, first * sizeof(double));
  }
  lash_stencil_kernels()->find_forces(dynamics->regime->gap_stencils, lash_system_n_gapped(dynamics->system),
                                      &dynamics->gapped_gains, slice + channels->gap + first, slice + channels->speed,
                                      unit, rates + first, forces + first);
}

void lash_dynamics_load(LashDynamics *dynamics, double *slice, LashOrder order)
{
  const LashSystem *system = dynamics->system;
  const LashChannels *channels = &system->channels;
  const LashRegime *regime = dynamics->regime;
  const int *general = (const int *)regime->general->data;
  double *forces = slice + channels->force, unit = order.order == 0;

  lash_dynamics_find_rates(dynamics, slice, unit);
  if (lash_system_has_tape(system))
    lash_tape_sweep_continuous(system, dynamics->behaviours, slice, order);
  for (const int *end = general + regime->general->len; general < end; general++)
    forces[*general] = lash_form_value(&dynamics->behaviours[*general].force, channels, *general, slice, unit);
  slice[channels->balance] = 0;
  lash_stencil_kernels()->find_loads(regime->load_stencils, regime->n_coordinates, regime->weights, forces, unit,
                                     slice + channels->balance);
  if (order.order == 0)
    dynamics->sizes->values = NULL;
}

/* How fast the gaps and the inputs change, and the nodes with them. The states' rates are still to be found. */
static const double *differentiate(LashDynamics *dynamics, const double *slice)
{
  const LashChannels *channels = &dynamics->system->channels;
  double *change = dynamics->change;

  memset(change, 0, channels->size * sizeof(double));
  memcpy(change + channels->gap, slice + channels->rate, dynamics->system->elements.n * sizeof(double));
  for (int i = channels->input; i < channels->force; i += 3)
    memcpy(change + i, slice + i + 1, 2 * sizeof(double));
  lash_tape_sweep(dynamics->system, dynamics->behaviours, change, LASH_GIVEN_CHANGES);
  return change;
}

void lash_dynamics_residuals(LashDynamics *dynamics, const double *slice, double *residuals)
{
  const LashSystem *system = dynamics->system;
  const LashChannels *channels = &system->channels;
  const LashRegime *regime = dynamics->regime;
  const double *change = lash_count(regime->elastic) > 0 ? differentiate(dynamics, slice) : NULL;

  for (int i = regime->massless.begin; i < regime->massless.end; i++)
    residuals[i] = i < regime->damped.end ? slice[channels->balance + i] : 0;
  for (int element = 0; element < system->elements.n && change != NULL; element++) {
    if (!dynamics->is_massless[element])
      continue;
    LASH_FOR_ENTRIES (entry, regime->laws, system->elements.law[element]) {
      if (lash_is_among(entry->column, regime->elastic))
        residuals[entry->column] +=
            entry->weight * lash_form_value(&dynamics->behaviours[element].force, channels, element, change, 0);
    }
  }
  memcpy(residuals + regime->n_free, slice + channels->state_rate, system->n_states * sizeof(double));
}

double lash_dynamics_acceleration(const LashDynamics *dynamics, const double *slice, int coordinate)
{
  const LashRegime *regime = dynamics->regime;

  if (coordinate < regime->massive.end)
    return slice[dynamics->system->channels.balance + coordinate];
  if (lash_is_among(coordinate, regime->driven))
    return slice[regime->drive_channels[coordinate] + 1];
  return 0;
}

/* Turns the loads on the coordinates into accelerations and holding forces. */
static void balance_loads(LashDynamics *dynamics, double *slice)
{
  const LashSystem *system = dynamics->system;
  const LashRegime *regime = dynamics->regime;
  const LashTriplet *couplings = (const LashTriplet *)regime->couplings->data;
  double *balance = slice + system->channels.balance;

  for (guint i = 0; i < regime->couplings->len; i++) {
    if (couplings[i].column >= regime->prescribed.begin)
      balance[couplings[i].row] -= couplings[i].value * slice[regime->drive_channels[couplings[i].column] + 1];
  }
  lash_factors_solve(regime->mass_factors, balance);
  for (guint i = 0; i < regime->couplings->len; i++) {
    if (couplings[i].column < regime->massive.end)
      balance[couplings[i].row] -= couplings[i].value * balance[couplings[i].column];
  }
  for (int i = regime->prescribed.begin; i < regime->prescribed.end; i++) {
    balance[i] = -balance[i];
    if (i >= regime->locked.begin)
      slice[system->channels.force + system->elements.of_law[regime->origin[i]]] = balance[i];
  }
}

/* Each later term of the speeds is linear in itself, by the slopes at the values. */
static LashFactors *find_speed_factors(LashDynamics *dynamics, LashOrder order)
{
  if (!dynamics->regime->is_nonlinear || order.values == NULL)
    return dynamics->regime->speed_factors;
  if (order.order == 1) {
    g_autoptr(LashJacobian) jacobian = lash_jacobian_new(dynamics->system, dynamics->behaviours, order.values);

    lash_factors_free(dynamics->tangent);
    dynamics->tangent = lash_regime_factor_speeds(dynamics->regime, dynamics->system, dynamics->behaviours, jacobian);
  }
  return dynamics->tangent != NULL ? dynamics->tangent : dynamics->regime->speed_factors;
}

static void move_massless(LashDynamics *dynamics, double *slice, LashOrder order)
{
  LashIndices massless = dynamics->regime->massless;
  double *speeds = slice + dynamics->system->channels.speed + massless.begin;

  memset(speeds, 0, lash_count(massless) * sizeof(double));
  lash_dynamics_load(dynamics, slice, order);
  lash_dynamics_residuals(dynamics, slice, dynamics->work);
  lash_factors_solve(find_speed_factors(dynamics, order), dynamics->work);
  memcpy(speeds, dynamics->work + massless.begin, lash_count(massless) * sizeof(double));
}

static void check_domain(LashDynamics *dynamics, const double *values)
{
  const LashTape *tape = dynamics->system->tape;

  for (int i = tape->n_results - 1; i >= 0; i--) {
    if (!tape->results[i].is_test && !isfinite(values[tape->results[i].channel]))
      dynamics->undefined = dynamics->system->elements.law[tape->results[i].element];
  }
}

void lash_dynamics_derive_once(LashDynamics *dynamics, double *slice, LashOrder order)
{
  const LashRegime *regime = dynamics->regime;
  double *speeds = slice + dynamics->system->channels.speed;
  bool finds_values = order.order == 0 && order.values != NULL;

  for (int i = regime->prescribed.begin; i < regime->prescribed.end; i++)
    speeds[i] = i < regime->driven.end ? slice[regime->drive_channels[i]] : 0;
  dynamics->is_near_fold &= !finds_values;
  if (regime->is_nonlinear && finds_values)
    lash_massless_solve(dynamics, slice);
  else if (lash_count(regime->massless) > 0)
    move_massless(dynamics, slice, order);
  lash_dynamics_load(dynamics, slice, order);
  balance_loads(dynamics, slice);
  if (finds_values)
    check_domain(dynamics, slice);
}

void lash_dynamics_derive(LashDynamics *dynamics, double *slice, LashOrder order)
{
  if (dynamics->system->tape->n_measured > 0 && order.values != NULL)
    lash_measurer_derive(dynamics, slice, order);
  else
    lash_dynamics_derive_once(dynamics, slice, order);
}

void lash_dynamics_expand_input(const LashDynamics *dynamics, int input, double piece, double time, double span,
                                double *series, int n)
{
  const LashSystem *system = dynamics->system;

  if (dynamics->delay_lines != NULL && dynamics->delay_lines[input] != NULL) {
    lash_delay_line_expand(dynamics->delay_lines[input], piece, time, span, series, n);
    return;
  }
  if (dynamics->held == NULL || isnan(dynamics->held[input].since)) {
    lash_waveform_expand(system->input[input].waveform, piece, time, span, series, n);
    return;
  }
  memset(series, 0, n * sizeof(double));
  series[0] = dynamics->held[input].value + dynamics->held[input].rate * (time - dynamics->held[input].since);
  if (n > 1)
    series[1] = dynamics->held[input].rate * span;
}

static inline void place_values(const LashChannels *channels, int input, const double *series, double *slices, int n)
{
  double *place = slices + channels->input + 3 * input;

  for (gsize k = 0, stride = channels->size; k < (gsize)n; k++, place += stride)
    *place = series[k];
}

void lash_dynamics_place_input(const LashDynamics *dynamics, int input, const double *series, double span,
                               double *slices, int n)
{
  const LashChannels *channels = &dynamics->system->channels;
  double *place = slices + channels->input + 3 * input, per_span = 1 / span;
  double order = 1, factor = per_span, rate = per_span * series[1];

  for (gsize k = 0, stride = channels->size; k < (gsize)n; k++, place += stride) {
    double next_factor = ++order * per_span, next_rate = next_factor * series[k + 2];

    place[0] = series[k];
    place[1] = rate;
    place[2] = factor * next_rate;
    factor = next_factor;
    rate = next_rate;
  }
}

void lash_dynamics_fill_input(const LashDynamics *dynamics, int input, double piece, double time, double span,
                              double *slices, int n)
{
  bool has_derivatives = dynamics->system->input[input].has_derivatives;
  double series[LASH_MAX_TERMS];

  lash_dynamics_expand_input(dynamics, input, piece, time, span, series, has_derivatives ? n + 2 : n);
  if (has_derivatives)
    lash_dynamics_place_input(dynamics, input, series, span, slices, n);
  else
    place_values(&dynamics->system->channels, input, series, slices, n);
}

void lash_dynamics_expand_inputs(const LashDynamics *dynamics, double piece, double time, double span, double *slices,
                                 int n)
{
  for (int i = 0; i < dynamics->system->inputs.n; i++)
    lash_dynamics_fill_input(dynamics, i, piece, time, span, slices, n);
}
