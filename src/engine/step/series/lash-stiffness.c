#include "engine/step/series/lash-stiffness.h"

#include "engine/structure/lash-rounding.h"

#include <math.h>

/* In a slow motion the term of this order is a tiny part of the whole: below these shares of how far it moves and of
 * its size, the second of which is rounding. With a tape, whose steps end where the fast motion is at the tolerance,
 * that motion's own term is larger. */
#define SLOW_ORDER 5
#define SLOW_MOTION 1e-11
#define SLOW_ROUNDING 1e-12
#define SLOW_WITH_TAPE 1e-9
/* At a loose tolerance, what the series leaves out stirs the fast motion more than rounding does, by about this factor.
 */
#define SLOW_TOLERANCES 1e3

/* A stiff part is stirred by the rounding of the springs, speeds and forces around it, however still it is itself. */
static double find_largest_way(const LashStep *step)
{
  LashIndices damped = step->dynamics->regime->damped;
  double largest = 0;

  for (int element = 0; element < step->dynamics->system->elements.n; element++) {
    const LashForm *force = &step->dynamics->behaviours[element].force;

    if (force->gap != 0)
      largest = MAX(largest, fabs(step->slices[step->channels.gap + element]) + fabs(force->anchor));
  }
  for (int i = step->channels.speed; i < step->channels.rate; i++)
    largest = MAX(largest, step->span * fabs(step->slices[i]));
  if (lash_count(damped) > 0) {
    const double *speeds = lash_rounding_speeds(step->dynamics, step->slices, 1, 0);

    for (int i = damped.begin; i < damped.end; i++)
      largest = MAX(largest, step->span * fabs(speeds[i]));
  }
  return largest;
}

/* A state is stirred likewise by the rounding of all that its rate reads. */
static double find_largest_change(const LashStep *step, int state, double largest_way)
{
  const LashSystem *system = step->dynamics->system;
  const LashForm *rate = &lash_behaviours_state_rates(system, step->dynamics->behaviours)[state];

  return step->span * lash_form_size(step->dynamics, rate, system->states[state].element, step->slices) +
         fabs(rate->rate) * largest_way;
}

/* Both bounds grow with the span. */
static bool is_slow(const LashStep *step, double rate, double tolerance)
{
  double stretch = MAX(rate * step->span / LASH_DYING_ANGLE, 1);
  double growth = stretch * stretch * stretch * stretch;
  double largest_way = find_largest_way(step), noise = fmax(SLOW_ROUNDING, SLOW_TOLERANCES * tolerance);
  int power = MIN(SLOW_ORDER, step->n - 1);

  for (int i = 0; i < step->channels.speed; i++) {
    double term, size = fabs(step->slices[i]);

    if (i < step->channels.state) {
      term = lash_step_gap_term(step, i, power);
      size += largest_way;
    } else {
      term = lash_step_term(step, i, power);
      size += find_largest_change(step, i - step->channels.state, largest_way);
    }
    if (fabs(term) > growth * (SLOW_MOTION * step->spread[i] + noise * stretch * size))
      return false;
  }
  return true;
}

bool lash_stiffness_limits(const LashTruncation *truncation, double rate, bool is_tape_limited)
{
  const LashStep *step = truncation->step;

  return is_slow(step, rate, truncation->tolerance) ||
         (is_tape_limited && lash_truncation_term(truncation, MIN(SLOW_ORDER, step->n - 1), 1) < SLOW_WITH_TAPE);
}
