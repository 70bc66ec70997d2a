/* Frictions at rest in the steady start, and freewheels in any. Each one either is locked, with a reaction λ that its
 * guards allow, or exerts its limit, and has then slipped or accelerates the way that it gave in:
 *
 *   |λ| ≤ limit and slip = 0,   or   λ = −limit·sign(slip)
 *
 * That is a complementarity problem, solved by pivoting: settle from the start with a guess at the modes, and switch
 * those whose guards object. A guard on the rate is asked about the acceleration, or failing that the slip. */
#include "engine/start/lash-settler.h"

#include <math.h>

/* For so many rounds all that object switch at once. After that only the first does, which cannot go round in circles.
 */
#define BLOCK_ROUNDS 24
/* Each one may be released, locked again, released and set sliding. */
#define ROUNDS_FOR_EACH 4
/* A load that equals the limit is held, though the rounding of stiff springs' forces may make it this much larger. */
#define OVERLOAD 1e-9
/* One that has slipped until a spring took the excess is left this far within its limit, so that the run finds it
 * holding through the rounding of stiff springs' forces. */
#define RELIEF 1e-6
/* One that has broken away may carry less than it could hold, and the run would find it stuck again. So it is given
 * the rate that it has after so many seconds, which no result shows: long enough for the rate to be this share of its
 * points' speeds, and so no rounding. */
#define LEAST_HEAD_START 1e-12
#define MOST_HEAD_START 1e-6
#define SLIDES 1e-11

typedef struct {
  int element, mode;
  double reaction;
} Holder;

static void find_reactions(LashSettler *settler, Holder *holders, int n)
{
  g_autofree double *reactions = lash_settler_find_reactions(settler);

  for (int i = 0; i < n; i++)
    holders[i].reaction = reactions[holders[i].element];
}

static double find_slip(const LashSettler *settler, int element)
{
  const LashSystem *system = settler->system;
  double before = system->start->laws[system->elements.law[element]].gap;
  double slip = settler->point->values[system->element[element].gap] - before;
  double size = fabs(before) + lash_gap_size(lash_element_gap(system, element), settler->travel);

  return fabs(slip) > LASH_GAP_ROUNDING * size ? slip : 0;
}

/* The sign of this is that of the rate that the gap is about to have. */
static double find_onset(const LashSettler *settler, int element)
{
  const LashGap *gap = lash_element_gap(settler->system, element);
  const double *motions[] = {settler->creep, settler->acceleration};

  for (gsize i = 0; i < G_N_ELEMENTS(motions); i++) {
    double onset = lash_gap_value(gap, motions[i]);

    if (fabs(onset) > LASH_GAP_ROUNDING * lash_gap_size(gap, motions[i]))
      return onset;
  }
  return 0;
}

static bool objects(const LashSettler *settler, const Holder *holder, const LashGuard *guard)
{
  int element = holder->element;
  LashForm form = guard->form;

  if (!settler->point->behaviours[element].locked) {
    double onset = find_onset(settler, element);

    return form.rate * (onset != 0 || guard->patient ? onset : find_slip(settler, element)) < 0;
  }
  for (int i = 0; i < form.n; i++) {
    if (form.channel[i] == settler->system->element[element].force) {
      form.constant += form.weight[i] * holder->reaction;
      form.weight[i] = 0;
    }
  }
  return lash_settler_value(settler, element, &form) < -OVERLOAD * fabs(holder->reaction);
}

/* Gives up to `most` holders the next mode, by their patient guards or by the others. Returns whether any has. */
static bool pivot(const LashSettler *settler, Holder *holders, int n, bool patient, int most)
{
  int n_switched = 0;

  for (int i = 0; i < n && n_switched < most; i++) {
    const LashBehaviour *behaviour = &settler->point->behaviours[holders[i].element];

    for (const LashGuard *guard = behaviour->guards; guard < behaviour->guards + behaviour->n_guards; guard++) {
      if (guard->patient == patient && objects(settler, &holders[i], guard)) {
        holders[i].mode = guard->next;
        n_switched++;
        break;
      }
    }
  }
  return n_switched > 0;
}

static double find_head_start(const LashSettler *settler, const Holder *holders, int n)
{
  double time = 0;

  for (int i = 0; i < n; i++) {
    int element = holders[i].element;
    const LashBehaviour *behaviour = &settler->point->behaviours[element];
    const LashGap *gap = lash_element_gap(settler->system, element);
    double onset = fabs(find_onset(settler, element));

    if (!behaviour->stuck && onset > 0 &&
        fabs(lash_settler_value(settler, element, &behaviour->force)) <
            lash_settler_value(settler, element, &behaviour->capacity[find_onset(settler, element) > 0]))
      time = fmax(time, LEAST_HEAD_START + SLIDES * lash_gap_size(gap, settler->system->start->speed) / onset);
  }
  return fmin(time, MOST_HEAD_START);
}

static LashOutcome relieve(LashSettler *settler, Holder *holders, int n)
{
  bool has_slipped = false;

  for (int i = 0; i < n; i++) {
    int element = holders[i].element;

    if (settler->point->behaviours[element].stuck && find_slip(settler, element) != 0) {
      settler->members[element].relief = RELIEF;
      has_slipped = true;
    }
  }
  if (!has_slipped)
    return LASH_SETTLED;
  if (lash_settle_loaded(settler) == LASH_SETTLED) {
    find_reactions(settler, holders, n);
    if (!pivot(settler, holders, n, false, 1) && !pivot(settler, holders, n, true, 1))
      return LASH_SETTLED;
  }
  /* No spring takes over: the load equals the limits, and the whole of them is needed. */
  for (int i = 0; i < n; i++)
    settler->members[holders[i].element].relief = 0;
  return lash_settle_loaded(settler);
}

LashOutcome lash_settle_holding(LashSettler *settler)
{
  g_autofree Holder *holders = g_new(Holder, settler->system->elements.n + 1);
  int n = 0;

  settler->head_start = 0;
  lash_settler_reset(settler);
  if (!lash_settler_make_steady(settler))
    return LASH_UNDECIDED;
  for (int element = 0; element < settler->system->elements.n; element++) {
    settler->members[element].relief = 0;
    if (settler->point->behaviours[element].stuck)
      holders[n++] = (Holder){element, settler->point->behaviours[element].mode};
  }
  for (int round = 0; round <= BLOCK_ROUNDS + ROUNDS_FOR_EACH * n; round++) {
    LashOutcome outcome = lash_settle_loaded(settler);

    if (outcome != LASH_SETTLED || n == 0)
      return outcome;
    find_reactions(settler, holders, n);
    if (!pivot(settler, holders, n, false, round < BLOCK_ROUNDS ? n : 1) && !pivot(settler, holders, n, true, n)) {
      settler->head_start = find_head_start(settler, holders, n);
      return relieve(settler, holders, n);
    }
    lash_settler_reset(settler);
    for (int i = 0; i < n; i++)
      lash_operating_point_set_mode(settler->point, holders[i].element, holders[i].mode);
  }
  return LASH_UNDECIDED;
}
