#include "engine/lash-dynamics.h"

#include "engine/lash-polynomial.h"

#include <math.h>
#include <string.h>

/* The regimes that are kept may have this many rows between them. */
#define CACHED_ROWS 200000

static guint64 hash_mode(int link, int mode)
{
  guint64 hash = (((guint64)link << 32) | (guint32)mode) * G_GUINT64_CONSTANT(0x9e3779b97f4a7c15);

  hash = (hash ^ (hash >> 32)) * G_GUINT64_CONSTANT(0xd6e8feb86659fd93);
  return mode == 0 ? 0 : hash ^ (hash >> 32);
}

LashDynamics *lash_dynamics_new(const LashSystem *system)
{
  LashDynamics *dynamics = g_new0(LashDynamics, 1);
  const LashRegime *loosest = system->loosest;
  int n = system->links.n + 1;

  dynamics->system = system;
  dynamics->modes = g_new0(int, n);
  dynamics->behaviours = g_new0(LashBehaviour, n);
  dynamics->gains = g_new0(LashGains, n);
  dynamics->structural = g_new0(bool, n);
  dynamics->regimes = g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref,
                                            (GDestroyNotify)lash_regime_free);
  dynamics->regime_is_stale = true;
  dynamics->work = g_new0(double, system->n_coordinates + 2 * system->servos.n + 1);
  for (int link = 0; link < system->links.n; link++) {
    int law = system->links.law[link];

    dynamics->structural[link] = lash_regime_is_massless(loosest, law) ||
                                 (system->servos.of_law[law] >= 0 && loosest->elastic > loosest->massive);
  }
  return dynamics;
}

void lash_dynamics_free(LashDynamics *dynamics)
{
  g_free(dynamics->modes);
  g_free(dynamics->behaviours);
  g_free(dynamics->gains);
  g_free(dynamics->structural);
  g_hash_table_unref(dynamics->regimes);
  g_free(dynamics->work);
  g_free(dynamics);
}

void lash_dynamics_set_mode(LashDynamics *dynamics, int link, int mode)
{
  const LashSystem *system = dynamics->system;
  LashBehaviour *behaviour = &dynamics->behaviours[link];
  bool was_locked = behaviour->locked;

  dynamics->signature ^= hash_mode(link, dynamics->modes[link]) ^ hash_mode(link, mode);
  dynamics->modes[link] = mode;
  lash_behave(system, link, lash_subset_law(system, &system->links, link), mode, behaviour);
  dynamics->gains[link] = (LashGains){-behaviour->force.gap, -behaviour->force.rate};
  if (dynamics->structural[link] || behaviour->locked != was_locked)
    dynamics->regime_is_stale = true;
}

void lash_dynamics_select_regime(LashDynamics *dynamics)
{
  const LashSystem *system = dynamics->system;
  int *structure = g_new(int, system->links.n + 1);
  g_autoptr(GBytes) key = g_bytes_new_take(structure, system->links.n * sizeof(int));

  for (int link = 0; link < system->links.n; link++)
    structure[link] = dynamics->structural[link] ? dynamics->modes[link] : dynamics->behaviours[link].locked;
  dynamics->regime = g_hash_table_lookup(dynamics->regimes, key);
  if (dynamics->regime == NULL) {
    if (g_hash_table_size(dynamics->regimes) > (guint)(CACHED_ROWS / (system->n_laws + 50)))
      g_hash_table_remove_all(dynamics->regimes);
    dynamics->regime = lash_regime_new(system, dynamics->behaviours);
    g_hash_table_insert(dynamics->regimes, g_steal_pointer(&key), dynamics->regime);
  }
  dynamics->regime_is_stale = false;
}

static inline void load_pairs(const LashDynamics *dynamics, double *frame, double unit)
{
  const LashChannels *channels = &dynamics->system->channels;
  const LashPair *pairs = dynamics->regime->pairs;
  const LashGains *gains = dynamics->gains;
  const double *restrict gaps = frame + channels->gap, *restrict speeds = frame + channels->speed;
  double *restrict rates = frame + channels->rate, *restrict forces = frame + channels->force;
  double *restrict loads = frame + channels->balance;
  int n = dynamics->system->links.n;

  for (int link = 0; link < n; link++) {
    LashPair pair = pairs[link];
    double rate = pair.first_weight * speeds[pair.first] + pair.second_weight * speeds[pair.second];
    double gap = gaps[link], force = -gains[link].d * rate;

    if (unit != 0) {
      gap -= dynamics->behaviours[link].force.anchor;
      force += dynamics->behaviours[link].force.constant;
    }
    force -= gains[link].c * gap;
    rates[link] = rate;
    forces[link] = force;
    loads[pair.first] += pair.first_weight * force;
    loads[pair.second] += pair.second_weight * force;
  }
}

void lash_dynamics_load(LashDynamics *dynamics, double *frame, double unit)
{
  const LashSystem *system = dynamics->system;
  const LashChannels *channels = &system->channels;
  const LashRegime *regime = dynamics->regime;

  for (int i = 0; i < channels->input - channels->balance; i++)
    frame[channels->balance + i] = unit * regime->weights[i];
  /* Two copies, so that the one for the later terms of a series has no test in its loop. */
  if (unit != 0)
    load_pairs(dynamics, frame, 1);
  else
    load_pairs(dynamics, frame, 0);
  for (guint i = 0; i < regime->general->len; i++) {
    int link = g_array_index(regime->general, int, i), law = system->links.law[link];
    double force;

    frame[channels->rate + link] = lash_rows_dot(regime->laws, law, frame + channels->speed);
    force = lash_form_value(&dynamics->behaviours[link].force, channels, link, frame, unit);
    frame[channels->force + link] = force;
    lash_rows_spread(regime->laws, law, force, frame + channels->balance);
  }
  for (int own = 0; own < 2 * system->servos.n; own++) {
    int link = system->links.of_law[system->servos.law[own / 2]];

    frame[channels->own_rate + own] =
        lash_form_value(&dynamics->behaviours[link].own_rate[own % 2], channels, link, frame, unit);
  }
}

/* How fast a force that has no damping changes, but for the servos' states, whose rates are still to be found. */
static double force_rate(const LashChannels *channels, const LashForm *force, int link, const double *frame)
{
  double rate = force->gap * frame[channels->rate + link];

  for (int i = 0; i < force->n; i++) {
    if (force->channel[i] < channels->own)
      rate += force->weight[i] * frame[channels->rate + force->channel[i]];
    else if (force->channel[i] >= channels->input && force->channel[i] < channels->resistance)
      rate += force->weight[i] * frame[force->channel[i] + 1];
  }
  return rate;
}

void lash_dynamics_residuals(LashDynamics *dynamics, const double *frame, double *residuals)
{
  const LashSystem *system = dynamics->system;
  const LashChannels *channels = &system->channels;
  const LashRegime *regime = dynamics->regime;

  for (int i = regime->massive; i < regime->elastic; i++)
    residuals[i] = i < regime->damped ? frame[channels->balance + i] : 0;
  for (int link = 0; link < system->links.n && regime->elastic > regime->damped; link++) {
    if (!dynamics->structural[link])
      continue;
    LASH_FOR_ENTRIES (entry, regime->laws, system->links.law[link]) {
      if (entry->column >= regime->damped && entry->column < regime->elastic)
        residuals[entry->column] +=
            entry->weight * force_rate(channels, &dynamics->behaviours[link].force, link, frame);
    }
  }
  for (int own = 0; own < 2 * system->servos.n; own++)
    residuals[regime->elastic + own] = frame[channels->own_rate + own];
}

int lash_dynamics_drive_channel(const LashDynamics *dynamics, int coordinate)
{
  int law = dynamics->regime->origin[coordinate];

  return lash_system_input_channel(dynamics->system, law, !lash_system_law(dynamics->system, law)->motion.is_speed);
}

double lash_dynamics_acceleration(const LashDynamics *dynamics, const double *frame, int coordinate)
{
  const LashRegime *regime = dynamics->regime;

  if (coordinate < regime->massive)
    return frame[dynamics->system->channels.balance + coordinate];
  if (coordinate >= regime->elastic && coordinate < regime->driven)
    return frame[lash_dynamics_drive_channel(dynamics, coordinate) + 1];
  return 0;
}

/* Turns the loads on the coordinates into accelerations and holding forces. */
static void balance_loads(LashDynamics *dynamics, double *frame)
{
  const LashSystem *system = dynamics->system;
  const LashRegime *regime = dynamics->regime;
  const LashTriplet *couplings = (const LashTriplet *)regime->couplings->data;
  double *balance = frame + system->channels.balance;

  for (guint i = 0; i < regime->couplings->len; i++) {
    if (couplings[i].column >= regime->elastic)
      balance[couplings[i].row] -=
          couplings[i].value * frame[lash_dynamics_drive_channel(dynamics, couplings[i].column) + 1];
  }
  lash_factors_solve(regime->mass_factors, balance);
  for (guint i = 0; i < regime->couplings->len; i++) {
    if (couplings[i].column < regime->massive)
      balance[couplings[i].row] -= couplings[i].value * balance[couplings[i].column];
  }
  for (int i = regime->elastic; i < regime->stuck; i++) {
    balance[i] = -balance[i];
    if (i >= regime->driven)
      frame[system->channels.force + system->links.of_law[regime->origin[i]]] = balance[i];
  }
}

void lash_dynamics_derive(LashDynamics *dynamics, double *frame, double unit)
{
  const LashRegime *regime = dynamics->regime;
  double *speeds = frame + dynamics->system->channels.speed;

  for (int i = regime->massive; i < regime->stuck; i++)
    speeds[i] = i >= regime->elastic && i < regime->driven ? frame[lash_dynamics_drive_channel(dynamics, i)] : 0;
  lash_dynamics_load(dynamics, frame, unit);
  if (regime->elastic > regime->massive) {
    lash_dynamics_residuals(dynamics, frame, dynamics->work);
    lash_factors_solve(regime->speed_factors, dynamics->work);
    for (int i = regime->massive; i < regime->elastic; i++)
      speeds[i] = dynamics->work[i];
    lash_dynamics_load(dynamics, frame, unit);
  }
  balance_loads(dynamics, frame);
}

void lash_dynamics_expand_inputs(const LashDynamics *dynamics, double piece, double time, double span, double *frames,
                                 int n)
{
  const LashSystem *system = dynamics->system;
  double per_span = 1 / span;

  for (int i = 0; i < system->inputs.n; i++) {
    double series[LASH_MAX_TERMS], *input = frames + system->channels.input + 3 * i;

    lash_waveform_expand(lash_subset_law(system, &system->inputs, i)->waveform, piece, time, span, series, n + 2);
    for (int k = 0; k < n; k++, input += system->channels.size) {
      input[0] = series[k];
      input[1] = (k + 1) * per_span * series[k + 1];
      input[2] = (k + 1) * per_span * (k + 2) * per_span * series[k + 2];
    }
  }
}
