#include "engine/events/lash-guards.h"

#include "engine/structure/lash-rounding.h"

#include <float.h>
#include <math.h>

/* A form counts as zero within this share of the size of its terms. */
#define ROUNDING 1e-13
/* An element that has switched this often at one instant has two modes that rounding cannot tell apart. It then keeps
 * the one that it has until that is plainly wrong. */
#define PATIENCE 6
/* Every two switches beyond that widen its tolerance by a decade, up to so many. */
#define MOST_LENIENCY 6
/* From so many switches at one instant on, an element has been sent back at least once. */
#define SECOND_THOUGHTS 3
/* The rounding of a form's swing within a step, and a floor for a form whose terms are all 0. */
#define SWING_ROUNDING 1e-18
#define LEAST_TOLERANCE 1e-30
/* A form is far beyond zero at so many tolerances, and this share of its swing: more than the step before can have
 * missed its root by. */
#define FAR_TOLERANCES 100
#define FAR_SWING 1e-9
/* A form starts near zero within this share of its terms, or within this much where it has none. */
#define NEAR_ZERO 1e-9
#define NEAR_NOTHING 1e-20
/* Under CVODE a form has died away at this share of its tolerance, so that the next mode does not end at once. */
#define DIED_AWAY 0.1
/* A time is good to so many roundings, but a series' span to this share of itself. */
#define CLOCK_ROUNDINGS 4
#define SPAN_SHARE 1e-4
/* Newton's method doubles its digits, so a last change of this share leaves only rounding. At a double root it only
 * halves its error, and takes this many steps. */
#define ROOT_CHANGE 1e-9
#define ROOT_STEPS 40

typedef enum {
  VERDICT_HOLDS,
  VERDICT_ENDS,
  VERDICT_DUE,
  VERDICT_FAR_BEYOND
} Verdict;

void lash_due_add(LashDue *due, LashSwitch change, bool is_patient)
{
  if (due->n > 0 && due->are_patient != is_patient) {
    if (is_patient)
      return;
    due->n = 0;
  }
  if (due->n == 0 || due->list[due->n - 1].element != change.element)
    due->list[due->n++] = change;
  due->are_patient = is_patient;
}

bool lash_guards_are_tied(int flips)
{
  return flips > PATIENCE;
}

/* A bound on how far a form moves within the reach, where no term moves by more than that share of its whole. */
static inline double find_spread(const LashStep *step, int element, const LashForm *form)
{
  const LashChannels *channels = &step->channels;
  double spread = fabs(form->gap) * step->spread[channels->gap + element] +
                  fabs(form->rate) * step->spread[channels->rate + element];

  for (int i = 0; i < form->n; i++)
    spread += fabs(form->weight[i]) * lash_step_spread(step, form->channel[i]);
  return spread * step->reach;
}

/* From where the form leaves its tolerance, back to where it was zero. */
static double pull_back(const LashPolynomial *form, double tau)
{
  double root = tau;

  for (int i = 0; i < ROOT_STEPS; i++) {
    double slope, value = lash_polynomial_value_and_slope(form, root, &slope), change = value / slope;

    root -= change;
    if (!(root > 0 && root <= tau))
      break;
    if (fabs(change) <= ROOT_CHANGE * root)
      return root;
  }
  return tau;
}

static bool falls_below(LashPolynomial *form, LashSwing swing, double level, double *tau)
{
  double first = form->c[0];
  bool falls;

  if (first - level >= swing.fall)
    return false;
  form->c[0] -= level;
  falls = lash_polynomial_isolate_roots(form, swing, tau, 1) > 0;
  form->c[0] = first;
  return falls;
}

static bool stays_below(const LashPolynomial *form, double level, double until)
{
  return form->c[0] <= level && lash_polynomial_value(form, until / 2) <= level &&
         lash_polynomial_extrema(form, 0, until).max <= level;
}

/* A motion may be over within that time, and the span of a series tells how fast it is. */
double lash_guards_blur(const LashStep *step)
{
  double blur = CLOCK_ROUNDINGS * DBL_EPSILON * step->start;

  return step->is_exact ? MIN(blur, SPAN_SHARE * step->span) : blur;
}

/* What holds for all the guards of a step. */
typedef struct {
  const LashStep *step;
  const LashOnset *instant;
  LashSwitch first;           /* What ends the step; its element is −1 while nothing does. */
  const double *speed_errors; /* Found when first needed, for this error of the gaps. */
  double gap_error;
} Examination;

/* The speed of a point without mass is what is left of the forces on it, and has their error however slow it is. */
static double find_rate_error(Examination *examination, int element, double gap_error)
{
  const LashDynamics *dynamics = examination->step->dynamics;

  if (!dynamics->is_massless[element])
    return 0;
  if (examination->speed_errors == NULL || examination->gap_error != gap_error)
    examination->speed_errors = lash_rounding_speeds(dynamics, examination->step->slices, ROUNDING, gap_error);
  examination->gap_error = gap_error;
  return lash_rows_size(dynamics->regime->laws, dynamics->system->elements.law[element], examination->speed_errors);
}

/* A point without mass that meets a damped flank is halted for an instant, and the error of the steps before must not
 * turn it round. */
static bool is_only_halted(Examination *examination, int element, const LashForm *form, double value)
{
  return value < 0 && form->gap == 0 && form->n == 0 &&
         -value <= fabs(form->rate) * find_rate_error(examination, element, examination->instant->gap_error);
}

/* A load that is at its limit but for rounding may have ended one mode. That rounding must then not give the rate a
 * slope which ends the next: the later terms decide. */
static bool is_only_nudged(Examination *examination, int element, const LashForm *form, double slope)
{
  const LashStep *step = examination->step;
  const LashDynamics *dynamics = step->dynamics;

  if (examination->instant->flips[element] < SECOND_THOUGHTS || form->gap != 0 || form->n != 0)
    return false;

  const double *errors = lash_rounding_accelerations(dynamics, step->slices, ROUNDING);

  examination->speed_errors = NULL; /* They had the same room. */
  return fabs(slope) <= fabs(form->rate) * lash_step_duration(step) *
                            lash_rows_size(dynamics->regime->laws, dynamics->system->elements.law[element], errors);
}

/* Any speed carries the rounding of the fastest that there has been. */
static double find_stillness(Examination *examination, int element)
{
  const LashDynamics *dynamics = examination->step->dynamics;
  double stillness = find_rate_error(examination, element, 0);

  LASH_FOR_ENTRIES (entry, dynamics->regime->laws, dynamics->system->elements.law[element])
    stillness += ROUNDING * fabs(entry->weight) * examination->instant->top_speed;
  return stillness;
}

static double find_stillness_of_form(Examination *examination, int element, const LashForm *form)
{
  const LashChannels *channels = &examination->step->channels;
  double stillness = form->rate != 0 ? fabs(form->rate) * find_stillness(examination, element) : 0;

  for (int i = 0; i < form->n; i++) {
    if (form->channel[i] >= channels->rate && form->channel[i] < channels->state_rate)
      stillness += fabs(form->weight[i]) * find_stillness(examination, form->channel[i] - channels->rate);
  }
  return stillness;
}

/* A motion that dies away never quite reaches zero. It has ended once it is within the tolerance, and grows no more.
 * CVODE sets out with steps that are too short to show that. And it takes over a mode that has been kept for want of a
 * better one, as that of a freewheel which a friction holds still; to ask again would only end its turn. */
static bool stays_at_zero(const Examination *examination, int element, const LashPolynomial *form, double tolerance)
{
  if (examination->step->is_exact)
    return stays_below(form, tolerance, 1);
  return !lash_guards_are_tied(examination->instant->series_flips[element]) &&
         examination->step->span * examination->step->fastest_rate >= 1 && form->c[0] <= DIED_AWAY * tolerance &&
         stays_below(form, form->c[0], 1);
}

/* Within which a form counts as zero, from the sizes of its swing and of its first term after the constant. */
static double find_tolerance(Examination *examination, int element, const LashForm *form, double swing, double slope)
{
  const LashStep *step = examination->step;

  return ROUNDING * lash_form_size(step->dynamics, form, element, step->slices) + SWING_ROUNDING * swing +
         LEAST_TOLERANCE + slope * lash_guards_blur(step) / lash_step_duration(step) +
         find_stillness_of_form(examination, element, form);
}

static inline bool is_out_of_reach(Examination *examination, int element, const LashGuard *guard)
{
  const LashStep *step = examination->step;
  double value = lash_form_value(&guard->form, &step->channels, element, step->slices, 1);
  double spread = find_spread(step, element, &guard->form);

  return value >= spread &&
         (!guard->strict || value > find_tolerance(examination, element, &guard->form, spread, spread));
}

/* tau is set, as a share of the step's reach, if the mode ends within it. */
static Verdict judge(Examination *examination, int element, const LashGuard *guard, double *tau)
{
  const LashStep *step = examination->step;
  LashPolynomial form;
  LashSwing swing;
  double tolerance;
  int flips = examination->instant->flips[element];
  bool is_lenient = lash_guards_are_tied(flips);

  swing = lash_step_form_swing(step, element, &guard->form, &form);
  if (is_only_halted(examination, element, &guard->form, form.c[0]))
    form.c[0] = 0;
  if (is_only_nudged(examination, element, &guard->form, form.c[1])) {
    form.c[1] = 0;
    swing = lash_polynomial_swing(&form);
  }
  if (!guard->strict && (form.c[0] >= swing.fall || (form.c[0] > 0 && lash_polynomial_stays_clear(&form, swing))))
    return VERDICT_HOLDS;
  tolerance = find_tolerance(examination, element, &guard->form, swing.size, fabs(form.c[1]));
  if (is_lenient)
    tolerance *= pow(10, MIN((flips - PATIENCE) / 2, MOST_LENIENCY));

  if (form.c[0] < -tolerance)
    return form.c[0] < -FAR_TOLERANCES * tolerance - FAR_SWING * swing.size ? VERDICT_FAR_BEYOND : VERDICT_DUE;
  if (!falls_below(&form, swing, -tolerance, tau))
    return guard->strict && !is_lenient && stays_at_zero(examination, element, &form, tolerance) ? VERDICT_DUE
                                                                                                 : VERDICT_HOLDS;
  if (is_lenient)
    return *tau > 0 ? VERDICT_ENDS : VERDICT_DUE;
  if (stays_below(&form, tolerance, *tau))
    return VERDICT_DUE;
  *tau = pull_back(&form, *tau);
  return VERDICT_ENDS;
}

/* A form that starts near zero is judged over the whole span, so that an early event elsewhere hides nothing. */
static bool starts_near_zero(const LashDynamics *dynamics, const LashStep *step, const LashForm *form, int element)
{
  return lash_form_value(form, &step->channels, element, step->slices, 1) <=
         NEAR_ZERO * lash_form_size(dynamics, form, element, step->slices) + NEAR_NOTHING;
}

/* Cuts the step where the guard ends its mode, if that is the first so far, or adds it to those that are due. */
G_NO_INLINE static void examine(Examination *examination, LashStep *step, int element, const LashGuard *guard,
                                LashDue *due)
{
  double reach = step->reach, tau = 1;
  Verdict verdict;

  if (reach < 1 && starts_near_zero(step->dynamics, step, &guard->form, element))
    lash_step_cut(step, 1);
  verdict = judge(examination, element, guard, &tau);
  if (verdict == VERDICT_ENDS && tau * step->reach < reach) {
    reach = tau * step->reach;
    examination->first = (LashSwitch){element, guard->next};
  } else if (verdict >= VERDICT_DUE) {
    bool has_inertia = verdict == VERDICT_FAR_BEYOND && !step->dynamics->is_massless[element];

    lash_due_add(due, (LashSwitch){element, has_inertia ? guard->beyond : guard->next}, guard->patient);
  }
  if (step->reach != reach)
    lash_step_cut(step, reach);
}

LashSwitch lash_guards_examine(LashStep *step, const LashOnset *instant, LashDue *due)
{
  const LashDynamics *dynamics = step->dynamics;
  Examination examination = {step, instant, {-1, 0}};
  int n = lash_stencil_kernels()->list_near_zero(dynamics->plain_guards, dynamics->system->elements.n, step->slices,
                                                 step->spread, step->channels.rate, due->suspects);

  due->n = 0;
  for (const int *element = due->suspects; element < due->suspects + n; element++) {
    const LashBehaviour *behaviour = &dynamics->behaviours[*element];

    for (const LashGuard *guard = behaviour->guards, *end = guard + behaviour->n_guards; guard < end; guard++) {
      if (!is_out_of_reach(&examination, *element, guard))
        examine(&examination, step, *element, guard, due);
    }
  }
  if (examination.first.element >= 0)
    step->end = fmin(step->end, step->start + lash_step_duration(step));
  return examination.first;
}
