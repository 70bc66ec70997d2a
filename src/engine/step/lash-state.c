#include "engine/step/lash-state.h"

#include "engine/tape/lash-operating-point.h"

#include <math.h>
#include <string.h>

/* A temperature settles as e^(−t/τ) after an event. A step may take this many time constants more than have passed
 * since, which keeps the terms of that exponential as small as those of a motion. */
#define HEAT_ANGLE 4
/* After this many, less than 1e-12 of it is left. */
#define HEAT_DECAY 28

static void allocate(LashState *state, const LashSystem *system)
{
  double **parts[] = {&state->values, &state->travel, &state->origin, &state->datum, &state->excess, &state->held};
  int sizes[] = {system->channels.rate, system->n_coordinates,
                 system->n_points,      system->n_laws,
                 system->heats.n,       2 * system->inputs.n * (int)(sizeof(LashHeldInput) / sizeof(double))};
  double *block;

  for (gsize i = 0; i < G_N_ELEMENTS(parts); i++)
    state->size += sizes[i];
  block = g_new0(double, lash_whole_quads(state->size));
  for (gsize i = 0; i < G_N_ELEMENTS(parts); i++) {
    *parts[i] = block;
    block += sizes[i];
  }
}

static void take_states(LashState *state, const LashSystem *system, const LashPose *pose, const double *states)
{
  g_autoptr(LashOperatingPoint) point = NULL;

  for (int i = 0; i < system->n_states && point == NULL; i++) {
    if (isnan(states[i]))
      point = lash_operating_point_new(system, 0, pose, states);
  }
  memcpy(state->values + system->channels.state, point != NULL ? point->values + system->channels.state : states,
         system->n_states * sizeof(double));
}

LashState *lash_state_new(const LashSystem *system, const LashPose *pose, const double *states)
{
  LashState *state = g_new0(LashState, 1);

  allocate(state, system);
  state->time = state->smooth_since = state->next_break = state->next_corner = pose->time;
  state->due.element = -1;
  state->horizon = state->next_echo = INFINITY;
  state->carried_energy = NAN;
  for (int i = 0; i < 2 * system->inputs.n; i++)
    lash_state_held(state)[i].since = NAN;
  take_states(state, system, pose, states);
  memcpy(state->origin, pose->position, system->n_points * sizeof(double));
  lash_regime_adopt_speeds(system->loosest, system, pose->speed, state->values + system->channels.speed);
  for (int law = 0; law < system->n_laws; law++) {
    state->datum[law] = pose->laws[law].gap;
    if (system->elements.of_law[law] >= 0)
      state->values[system->channels.gap + system->elements.of_law[law]] = pose->laws[law].gap;
    if (system->heats.of_law[law] >= 0)
      state->excess[system->heats.of_law[law]] =
          pose->laws[law].temperature - lash_system_law(system, law)->heat.ambient;
  }
  return state;
}

static void assign_into(LashState *state, const LashState *from, double *block)
{
  double **parts[] = {&state->values, &state->travel, &state->origin, &state->datum, &state->excess, &state->held};

  *state = *from;
  memcpy(block, from->values, from->size * sizeof(double));
  for (gsize i = 0; i < G_N_ELEMENTS(parts); i++)
    *parts[i] = block + (*parts[i] - from->values);
}

void lash_state_assign(LashState *state, const LashState *from)
{
  assign_into(state, from, state->values);
}

LashState *lash_state_copy(const LashState *state)
{
  LashState *copy = g_new(LashState, 1);

  assign_into(copy, state, g_new0(double, lash_whole_quads(state->size)));
  return copy;
}

void lash_state_free(LashState *state)
{
  g_free(state->values);
  g_free(state);
}

double lash_state_longest_step(const LashState *state, const LashSystem *system)
{
  double longest = INFINITY;

  for (int i = 0; i < system->heats.n; i++) {
    const LashHeatLaw *heat = &lash_subset_law(system, &system->heats, i)->heat;
    double constant = heat->capacity / heat->conductance, passed = state->time - state->smooth_since;

    if (passed < HEAT_DECAY * constant)
      longest = fmin(longest, HEAT_ANGLE * constant + passed);
  }
  return longest;
}
