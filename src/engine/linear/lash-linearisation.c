#include "engine/linear/lash-linearisation.h"

#include "engine/lash-run-private.h"

/* What holds of all small motions. */
#define SMALL (LASH_IDEAL_UNLIMITED | LASH_IDEAL_MEAN)

static LashLinearisation *join(LashOperatingPoint *active, LashOperatingPoint *passive)
{
  return g_memdup2(&(LashLinearisation){active->system, active, passive}, sizeof(LashLinearisation));
}

LashLinearisation *lash_linearisation_new(const LashSystem *system, LashLinearFlags flags)
{
  LashIdealisation ideal = SMALL | (flags & LASH_LINEAR_CLOSED ? LASH_IDEAL_CLOSED : LASH_IDEAL_OPEN) |
                           (flags & LASH_LINEAR_FRICTION ? 0 : LASH_IDEAL_FRICTIONLESS);

  return join(lash_operating_point_new(system, ideal, system->start, system->start_states),
              lash_operating_point_new(system, ideal | LASH_IDEAL_PASSIVE, system->start, system->start_states));
}

/* With the run's own values and modes. */
static LashOperatingPoint *hold_run(LashRun *run, double time, LashIdealisation ideal)
{
  const LashSystem *system = run->system;
  LashOperatingPoint *point = g_new(LashOperatingPoint, 1);

  *point = (LashOperatingPoint){system, ideal, lash_behaviours_new(system), g_new(double, system->channels.size)};
  for (int channel = 0; channel < system->channels.size; channel++) {
    LashPolynomial trace;

    lash_step_channel(run->step, channel, &trace);
    point->values[channel] = lash_polynomial_value(&trace, lash_run_tau(run, time));
  }
  for (int element = 0; element < system->elements.n; element++)
    lash_operating_point_set_mode(point, element, run->dynamics->behaviours[element].mode);
  return point;
}

LashLinearisation *lash_linearisation_new_at(LashRun *run, double time)
{
  lash_run_fill_step(run);
  return join(hold_run(run, time, SMALL), hold_run(run, time, SMALL | LASH_IDEAL_PASSIVE));
}

void lash_linearisation_free(LashLinearisation *linearisation)
{
  lash_operating_point_free(linearisation->active);
  lash_operating_point_free(linearisation->passive);
  g_free(linearisation);
}
