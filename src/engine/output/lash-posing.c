/* Reads a pose from the current step of a run. All of it follows from the values of the channels at that instant, which
 * is far less work than a trace for each law. */
#include "engine/output/lash-reactions.h"

#include <string.h>

static void place_points(const LashRun *run, const double *speeds, const double *travel, LashPose *pose)
{
  for (int point = 0; point < run->system->n_points; point++) {
    pose->speed[point] = lash_rows_dot(run->regime->points, point, speeds);
    pose->position[point] = run->state->origin[point] + lash_rows_dot(run->regime->points, point, travel);
  }
}

static void read_element(const LashRun *run, int element, const double *values, LashLawPose *pose)
{
  const LashElement *self = &run->system->element[element];
  const LashBehaviour *behaviour = &run->dynamics->behaviours[element];

  pose->gap = values[self->gap];
  pose->force = behaviour->locked ? values[self->force]
                                  : lash_form_value(&behaviour->force, &run->system->channels, element, values, 1);
  pose->contact = behaviour->contact;
  pose->stuck = behaviour->stuck;
  pose->output = self->output.weight != 0 ? self->output.weight * values[self->output.column] : 0;
}

static double find_inertial_force(const LashRun *run, int law, const double *values)
{
  const LashInertiaLaw *inertia = &lash_system_law(run->system, law)->inertia;
  double acceleration = 0;

  LASH_FOR_ENTRIES (entry, run->regime->laws, law)
    acceleration += entry->weight * lash_dynamics_acceleration(run->dynamics, values, entry->column);
  return inertia->weight - inertia->mass * acceleration;
}

/* But for the forces of constraints. */
static void read_law(const LashRun *run, int law, const double *values, const double *travel, LashLawPose *pose)
{
  const LashSystem *system = run->system;

  if (system->elements.of_law[law] >= 0)
    read_element(run, system->elements.of_law[law], values, pose);
  else
    pose->gap = run->state->datum[law] + lash_rows_dot(run->regime->laws, law, travel);
  pose->rate = lash_rows_dot(run->regime->laws, law, values + system->channels.speed);
  if (system->inertias.of_law[law] >= 0)
    pose->force = find_inertial_force(run, law, values);
  if (system->inputs.of_law[law] >= 0)
    pose->waveform = values[lash_system_input_channel(system, law, 0)];
}

/* What needs more than the values is read as a probe is: a temperature, a share of a load, and whether a flank pulls by
 * more than rounding. */
static void read_rest(LashRun *run, int law, double time, LashLawPose *pose)
{
  LashProbe force = lash_probe(law, LASH_ASPECT_FORCE), temperature = lash_probe(law, LASH_ASPECT_TEMPERATURE);

  if (pose->force * pose->contact > 0 || lash_reactions_shares(run, law))
    pose->force = lash_run_read(run, &force, time);
  if (run->system->heats.of_law[law] >= 0)
    pose->temperature = lash_run_read(run, &temperature, time);
}

double *lash_run_values(const LashRun *run, double tau)
{
  const LashSystem *system = run->system;
  double *values = g_new0(double, system->channels.size + system->n_coordinates + 4);
  double *travel = values + system->channels.size;

  lash_run_fill_step(run);
  memcpy(travel, run->state->travel, system->n_coordinates * sizeof(double));
  lash_step_values(run->step, tau, values, travel);
  return values;
}

LashPose *lash_run_pose(LashRun *run, double time)
{
  const LashSystem *system = run->system;
  LashPose *pose = lash_pose_new(system->n_points, system->n_laws);
  g_autofree double *values = lash_run_values(run, lash_run_tau(run, time));
  const double *travel = values + system->channels.size;

  pose->time = time;
  place_points(run, values + system->channels.speed, travel, pose);
  for (int law = 0; law < system->n_laws; law++)
    read_law(run, law, values, travel, &pose->laws[law]);
  if (system->constraints.n > 0)
    lash_reactions_complete_pose(lash_reactions_of(run), pose);
  for (int law = 0; law < system->n_laws; law++)
    read_rest(run, law, time, &pose->laws[law]);
  return pose;
}
