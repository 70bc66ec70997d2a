/* What steers a run from outside: its horizon, its inputs and its state. */
#include "engine/events/lash-delays.h"
#include "engine/tape/lash-operating-point.h"

#include <string.h>

void lash_run_set_horizon(LashRun *run, double horizon)
{
  run->state->horizon = horizon;
}

void lash_run_set_input(LashRun *run, int law, double value, double rate)
{
  const LashSubset *inputs = &run->system->inputs;
  double time = lash_run_step_end(run);

  g_return_if_fail(inputs->of_law[law] >= 0);
  lash_state_held(run->state)[inputs->n + inputs->of_law[law]] = (LashHeldInput){time, value, rate};
  run->state->next_break = run->state->next_corner = time;
  lash_choice_interrupt(run->choice);
}

/* The coordinates are those of the loosest regime. A prescribed position follows from the time. */
static bool has_travel(const LashSystem *system, int coordinate)
{
  const LashRegime *regime = system->loosest;

  return coordinate < regime->n_free || lash_motion_order(lash_system_law(system, regime->origin[coordinate])) == 0;
}

int lash_system_state_size(const LashSystem *system)
{
  int size = system->loosest->massive.end + system->n_states + system->heats.n;

  for (int i = 0; i < system->n_coordinates; i++)
    size += has_travel(system, i);
  return size;
}

bool lash_system_has_stored_state(const LashSystem *system)
{
  return system->laws->state != NULL && (int)system->laws->state->len == lash_system_state_size(system);
}

void lash_run_get_state(LashRun *run, double time, double *state)
{
  const LashSystem *system = run->system;
  g_autoptr(LashPose) pose = lash_run_pose(run, time);
  double *travel = run->scratch, *speeds = run->scratch + system->channels.size;

  for (int point = 0; point < system->n_points; point++)
    pose->position[point] -= system->start->position[point];
  lash_regime_adopt_speeds(system->loosest, system, pose->position, travel);
  lash_regime_adopt_speeds(system->loosest, system, pose->speed, speeds);
  for (int i = 0; i < system->n_coordinates; i++) {
    if (has_travel(system, i))
      *state++ = travel[i];
  }
  for (int i = 0; i < system->loosest->massive.end; i++)
    *state++ = speeds[i];
  for (int i = 0; i < system->n_states; i++)
    *state++ = lash_run_read_state(run, i, time);
  for (int i = 0; i < system->heats.n; i++)
    *state++ = pose->laws[system->heats.law[i]].temperature;
}

/* Returns what follows the travel and the speeds among the numbers. */
static const double *read_motion(const LashRun *run, double time, const double *state, double *travel, double *speeds)
{
  const LashSystem *system = run->system;
  const LashRegime *regime = system->loosest;

  for (int i = 0; i < system->n_coordinates; i++) {
    double series[2] = {0};

    if (lash_is_among(i, regime->driven))
      lash_dynamics_expand_input(run->dynamics, system->inputs.of_law[regime->origin[i]], time, time, 1, series, 2);
    travel[i] = has_travel(system, i) ? *state++ : series[0] - system->start->laws[regime->origin[i]].gap;
    speeds[i] = series[!has_travel(system, i)];
  }
  memcpy(speeds, state, regime->massive.end * sizeof(double));
  return state + regime->massive.end;
}

static void move_pose(const LashSystem *system, const double *travel, LashPose *pose)
{
  for (int point = 0; point < system->n_points; point++)
    pose->position[point] += lash_rows_dot(system->loosest->points, point, travel);
  for (int law = 0; law < system->n_laws; law++)
    pose->laws[law].gap += lash_rows_dot(system->loosest->laws, law, travel);
}

/* A wired position is wherever its signal is. travel is room to work in. */
static void follow_wires(const LashSystem *system, const double *states, double *travel, LashPose *pose)
{
  const LashRegime *regime = system->loosest;
  g_autoptr(LashOperatingPoint) point = NULL;

  memset(travel, 0, system->n_coordinates * sizeof(double));
  for (int i = regime->driven.begin; i < regime->driven.end; i++) {
    int law = regime->origin[i];
    LashEntry operand;

    if (has_travel(system, i) || lash_system_law(system, law)->operands == NULL)
      continue;
    point = point != NULL ? point : lash_operating_point_new(system, 0, pose, states);
    operand = system->element[system->elements.of_law[law]].operands[0];
    travel[i] = operand.weight * point->values[operand.column] - pose->laws[law].gap;
  }
  if (point != NULL)
    move_pose(system, travel, pose);
}

void lash_run_set_state(LashRun *run, double time, const double *state)
{
  const LashSystem *system = run->system;
  g_autoptr(LashPose) pose = lash_pose_copy(system->start);
  double *travel = run->scratch, *speeds = run->scratch + system->channels.size;
  const double *states = read_motion(run, time, state, travel, speeds);
  g_autofree LashMemory *memory = lash_memory_new(system, time);
  LashState *fresh;

  pose->time = time;
  move_pose(system, travel, pose);
  for (int point = 0; point < system->n_points; point++)
    pose->speed[point] = lash_rows_dot(system->loosest->points, point, speeds);
  follow_wires(system, states, travel, pose);
  for (int i = 0; i < system->heats.n; i++)
    pose->laws[system->heats.law[i]].temperature = states[system->n_states + i];
  fresh = lash_state_new(system, pose, states);
  fresh->horizon = run->state->horizon;
  memcpy(fresh->held, run->state->held, 2 * sizeof(LashHeldInput) * system->inputs.n);
  lash_run_rewind(run, fresh, memory, lash_delays_new(system, time));
  lash_state_free(fresh);
}
