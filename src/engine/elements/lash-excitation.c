/* What varies as a gear's teeth pass through their mesh: the stiffness, and the error.
 *
 * With a contact ratio, the mode tells the stretch of the mesh angle θ that it is in. Stretch 2m begins where θ has
 * made m turns, and has one pair of teeth more than stretch 2m + 1, which fills the rest of that turn.
 *
 * Under load, the jump of the stiffness can push a slow gear back from either side, so that it would cross without end.
 * It rests there with a stiffness between the two. So once θ returns over a jump, that becomes a steep ramp, the
 * *blend*:
 *
 *   PLAIN ────────────▶ RISEN          and from the RISEN stretch back to the one before:
 *          a stretch on                RETURNED ◀───▶ BLEND ◀───▶ RISEN */
#include "engine/elements/lash-law-class.h"
#include "engine/lash-profile-laws.h"

#include <math.h>

/* Its stretches are numbered as far as an int goes. */
#define MOST_TURNS 2e8
/* In turns of θ, a blend is this wide. But its guards must tell its ends apart, so it is no less than this share of its
 * place. */
#define BLEND_WIDTH 1e-7
#define BLEND_RESOLUTION 1e-11
/* A runout repeats after as many turns of θ as the wheel has teeth. Its order is whole by then, but for rounding. */
#define MOST_TURNS_IN_CYCLE 2000
#define WHOLE 1e-12

enum {
  TURN,
  RATE
};

/* A mode is N_WAYS times its stretch, plus one of these. A blend lies just before its stretch. */
enum {
  PLAIN,
  RISEN,
  BLEND,
  RETURNED,
  N_WAYS
};

/* The share of a turn of θ that has the greater number of pairs. */
static double overlap_of(const LashExcitation *excitation)
{
  return excitation->contact_ratio - floor(excitation->contact_ratio);
}

/* The node of order·θ for each harmonic. Those of one order have the same, and so share its sine and cosine. */
static int *add_angles(LashTree *tree, const LashExcitation *excitation)
{
  int n = excitation->n_ripple + excitation->n_error, *angles = g_new0(int, n + 1);

  for (int i = 0; i < n; i++) {
    double order = excitation->harmonics[i].order;
    int first = 0;

    while (excitation->harmonics[first].order != order)
      first++;
    angles[i] = first < i ? angles[first]
                          : lash_tree_add_term(tree, lash_tree_constant(tree, order * excitation->phase),
                                               order * excitation->teeth, lash_tree_variable(tree, TURN));
  }
  return angles;
}

/* sum + scale·Σ amplitude·sin(angle + phase), or the same with the cosine. */
static int add_harmonics(LashTree *tree, int sum, double scale, const LashHarmonic *harmonics, const int *angles, int n,
                         LashOperator op)
{
  for (int i = 0; i < n; i++) {
    double amplitude = scale * harmonics[i].amplitude, phase = harmonics[i].phase;

    sum = lash_tree_add_term(tree, sum, amplitude * (op == LASH_OP_SIN ? cos(phase) : -sin(phase)),
                             lash_tree_unary(tree, LASH_OP_SIN, angles[i]));
    sum = lash_tree_add_term(tree, sum, amplitude * (op == LASH_OP_SIN ? sin(phase) : cos(phase)),
                             lash_tree_unary(tree, LASH_OP_COS, angles[i]));
  }
  return sum;
}

static void declare(LashElement *self, LashDeclaration *declaration)
{
  const LashExcitation *excitation = self->law->data;
  const LashEntry variables[] = {
      [TURN] = lash_declare_state(declaration, (LashStateInfo){LASH_STATE_PHASE}), [RATE] = {self->rate, 1}};
  g_autoptr(LashTree) tree = lash_tree_new(), whole = NULL;
  g_autofree int *angles = add_angles(tree, excitation);
  int roots[3], n_ripple = excitation->n_ripple;
  LashEntry results[3];

  roots[0] = add_harmonics(tree, lash_tree_constant(tree, excitation->c), excitation->c, excitation->harmonics, angles,
                           n_ripple, LASH_OP_COS);
  roots[1] = tree->root = add_harmonics(tree, lash_tree_constant(tree, 0), 1, excitation->harmonics + n_ripple,
                                        angles + n_ripple, excitation->n_error, LASH_OP_SIN);
  whole = lash_tree_differentiate(tree, TURN);
  roots[2] = whole->root;
  roots[2] = lash_tree_binary(whole, LASH_OP_MULTIPLY, roots[2], lash_tree_variable(whole, RATE));
  lash_declare_roots(declaration, whole, variables, roots, 3, results);
  self->stiffness = overlap_of(excitation) > 0 ? lash_declare_output(declaration) : results[0];
  self->output = results[1];
  self->output_rate = results[2];
}

/* The turns of θ, but for the whole ones of its phase. A phase of whole turns, as a planet's place may give it, starts
 * on the jump and not a rounding before. */
static LashForm find_turns(const LashElement *self)
{
  const LashExcitation *excitation = self->law->data;
  LashForm turns = lash_form_of((LashEntry){self->state, 1}, excitation->teeth / (2 * G_PI));
  double phase = excitation->phase / (2 * G_PI);

  turns.constant = fabs(phase - rint(phase)) <= WHOLE * fabs(phase) ? 0 : fmod(phase, 1);
  return turns;
}

static double stiffness_of(const LashExcitation *excitation, int stretch)
{
  return excitation->c * (floor(excitation->contact_ratio) + (stretch % 2 == 0)) / excitation->contact_ratio;
}

/* These two are in turns. */
static double beginning_of(const LashExcitation *excitation, int stretch)
{
  return floor(stretch / 2.0) + (stretch % 2 != 0 ? overlap_of(excitation) : 0);
}

static double width_of_blend(const LashExcitation *excitation, int stretch)
{
  double place = beginning_of(excitation, stretch);

  return fmin(fmax(BLEND_WIDTH, BLEND_RESOLUTION * fabs(place)), (place - beginning_of(excitation, stretch - 1)) / 2);
}

/* How far θ is past the beginning of a stretch, or of its blend. */
static LashForm find_past(const LashElement *self, int stretch, bool is_blend)
{
  LashForm past = find_turns(self);

  past.constant -= beginning_of(self->law->data, stretch) - (is_blend ? width_of_blend(self->law->data, stretch) : 0);
  return past;
}

static void bound(LashBehaviour *behaviour, LashForm past, int side, int stretch, int way)
{
  lash_behaviour_guard(behaviour, lash_form_scaled(past, side), N_WAYS * stretch + way)->beyond = LASH_MODE_BY_VALUE;
}

static void behave_blended(const LashElement *self, int stretch, LashBehaviour *behaviour)
{
  const LashExcitation *excitation = self->law->data;
  double before = stiffness_of(excitation, stretch - 1), rise = stiffness_of(excitation, stretch) - before;

  behaviour->outputs[0] = lash_form_scaled(find_past(self, stretch, true), rise / width_of_blend(excitation, stretch));
  behaviour->outputs[0].constant += before;
  bound(behaviour, find_past(self, stretch, true), 1, stretch - 1, RETURNED);
  bound(behaviour, find_past(self, stretch, false), -1, stretch, RISEN);
}

static void behave(const LashElement *self, LashIdealisation ideal, int mode, LashBehaviour *behaviour)
{
  const LashExcitation *excitation = self->law->data;
  int stretch = (int)floor(mode / (double)N_WAYS), way = mode - N_WAYS * stretch;

  behaviour->state_rates[0].rate = !(ideal & LASH_IDEAL_MEAN);
  if (overlap_of(excitation) == 0)
    return;
  if (way == BLEND) {
    behave_blended(self, stretch, behaviour);
    return;
  }
  behaviour->outputs[0].constant = stiffness_of(excitation, stretch);
  bound(behaviour, find_past(self, stretch, false), 1, way == RISEN ? stretch : stretch - 1,
        way == RISEN ? BLEND : PLAIN);
  bound(behaviour, find_past(self, stretch + 1, way == RETURNED), -1, stretch + 1, way == RETURNED ? BLEND : RISEN);
}

static int first_mode(const LashElement *self, LashIdealisation ideal, const double *values, int direction)
{
  LashForm form = find_turns(self);
  double turns = fmin(fmax(form.constant + form.weight[0] * values[self->state], -MOST_TURNS), MOST_TURNS);
  double overlap = overlap_of(self->law->data);

  return overlap > 0 ? N_WAYS * (2 * (int)floor(turns) + (turns - floor(turns) >= overlap)) : 0;
}

const LashLawClass lash_excitation_class = {.declare = declare, .behave = behave, .first_mode = first_mode};

/* The turn of the input after which all harmonics repeat, or INFINITY. */
static double find_cycle(const LashExcitation *excitation)
{
  for (int turns = 1; turns <= MOST_TURNS_IN_CYCLE; turns++) {
    bool repeats = true;

    for (int i = 0; i < excitation->n_ripple + excitation->n_error && repeats; i++) {
      double waves = excitation->harmonics[i].order * turns;

      repeats = fabs(waves - rint(waves)) <= WHOLE * fabs(waves);
    }
    if (repeats)
      return 2 * G_PI * turns / excitation->teeth;
  }
  return INFINITY;
}

LashLaw lash_excitation_law(LashGap turn, const LashExcitation *excitation, const LashHarmonic *ripple,
                            const LashHarmonic *error)
{
  LashExcitation *copy = g_malloc(sizeof *copy + (excitation->n_ripple + excitation->n_error) * sizeof(LashHarmonic));

  *copy = *excitation;
  for (int i = 0; i < copy->n_ripple + copy->n_error; i++)
    copy->harmonics[i] = i < copy->n_ripple ? ripple[i] : error[i - copy->n_ripple];
  return (LashLaw){LASH_LAW_EXCITATION, .gap = turn, .measure = &lash_angle, .cycle = find_cycle(copy), .data = copy};
}
