/* Formulas of time, made straight from laws, against the C library's own functions; and a law that the engine has never
 * heard of. */
#include "base/lash-formula.h"
#include "engine/elements/lash-law-class.h"
#include "lash-trial.h"

static int add_mass(LashLaws *laws, double speed)
{
  int point = lash_laws_add_point(laws, g_strsplit("mass.R", " ", -1));

  return lash_laws_add(laws, &(LashLaw){LASH_LAW_INERTIA, "mass", lash_gap_between(LASH_GROUND, point), &lash_length,
                                        .inertia = {1, .has_speed = true, .speed = speed}});
}

static LashSystem *make_system(LashLaws *laws)
{
  g_autoptr(GPtrArray) problems = lash_problems_new();
  LashSystem *system = lash_system_new(laws, problems);

  g_assert_nonnull(system);
  return system;
}

/* The formula is law 1. Its t is the travel of a mass at unit speed. */
static LashSystem *formula_of_time(const char *text)
{
  LashLaws *laws = lash_laws_new();
  LashLaw formula = {LASH_LAW_FORMULA, "law", .measure = &lash_length, .tree = lash_formula(text, "t", "", NULL)};

  lash_law_read(&formula, lash_probe(add_mass(laws, 1), LASH_ASPECT_GAP));
  lash_laws_add(laws, &formula);
  return make_system(laws);
}

static double read_at(LashRun *run, int law, LashAspect aspect, double time)
{
  LashProbe probe = lash_probe(law, aspect);

  while (!lash_run_covers(run, time))
    trial_step(run);
  return lash_run_read(run, &probe, time);
}

/* Against the formula's own value at each instant. */
static void assert_follows(const char *formula, const LashRunOptions *options, double stop)
{
  g_autoptr(LashSystem) system = formula_of_time(formula);
  g_autoptr(LashRun) run = lash_run_new(system, options);
  const LashTree *tree = lash_laws_get(lash_system_laws(system), 1)->tree;

  g_test_message("%s", formula);
  for (int sample = 0; sample <= 80; sample++) {
    double time = stop * sample / 80, want = lash_tree_value(tree, &time);

    g_assert_cmpfloat_with_epsilon(read_at(run, 1, LASH_ASPECT_OUTPUT, time), want,
                                   (options->stepper == LASH_STEPPER_SERIES ? 1e-9 : 1e-6) * fmax(1, fabs(want)));
  }
}

static void test_formulas(gconstpointer options)
{
  const char *const formulas[] = {
      "sin(7*t)*cos(3*t^2)",
      "tan(t/2) + atan(5*t - 4)",
      "log(1 + t)/(2 + sin(t))",
      "(1 + t)^-2.5 + 2^t + (t + 1)^t",
      "(sin(t) + cos(2*t) + exp(-t) + log(2 + t) + atan(t) + t^3)*(1 + t)/(3 + sin(t) + cos(3*t) + t)",
      "t^9",
      "tanh(300*(t - 1.01))",
      "abs(sin(5*t)) + min(t, 1 - t)*max(0, t - 1.5)",
      "if(sin(9*t) > 0.3, t^2, -1) + sign(t - 0.77)",
      "max(0, sin(6*t))^1.5",
      "if(t > 0.51, sqrt(t - 0.51), 0)",
      /* Their series are lacunary at 0. */
      "cos(t^2)",
      "1/(1 + t^4)",
      "exp(-(t^8)) + sin(t)",
      "exp(-(t^6) - 0.003*t)",
      "1/(1 + exp(-(t^2))^2)",
      "t*(1 - t)*sqrt(1 + t^14)",
      "(1 - cos(t))^2*sqrt(t^2)",
      /* Roots of what only touches 0. */
      "sqrt(sin(3*t)^2)",
      "sqrt((t - 1)^2)",
      "sqrt((t - 0.77)^2)",
      "(t^2)^1.5",
      /* Saturated for most of the time. */
      "tanh(300 + 299*sin(3*t))",
      "2 + exp(-4000 + 4000*sin(7*t))",
      "1 + exp(-1/(t + 0.001))",
      "1 + cos(5*t)^400",
      "abs(sin(3*t))^64.5",
  };

  for (gsize i = 0; i < G_N_ELEMENTS(formulas); i++)
    assert_follows(formulas[i], options, 2);
}

/* Each # is a formula of one level less. None has a pole, or grows much within the time that is tried. */
static void draw_formula(GRand *dice, int depth, GString *text)
{
  static const char *const leaves[] = {"t", "t", "t", "(t - 1)", "(t - 0.37)", "(2*t)"};
  static const char *const patterns[] = {
      "(# + #)", "(# - #)", "(#*#)",  "(#^2)",       "(#^3)",         "(#^4)",         "sin(#)",       "cos(#)",
      "tanh(#)", "atan(#)", "abs(#)", "exp(-(#^2))", "(1/(1 + #^2))", "sqrt(1 + #^2)", "log(1 + #^2)", "max(#, 0)",
  };

  if (depth == 0) {
    g_string_append(text, leaves[g_rand_int_range(dice, 0, G_N_ELEMENTS(leaves))]);
    return;
  }
  for (const char *c = patterns[g_rand_int_range(dice, 0, G_N_ELEMENTS(patterns))]; *c != '\0'; c++) {
    if (*c == '#')
      draw_formula(dice, depth - 1, text);
    else
      g_string_append_c(text, *c);
  }
}

static void test_drawn_formulas(void)
{
  for (guint seed = 0; seed < 1000; seed++) {
    g_autoptr(GRand) dice = g_rand_new_with_seed(seed);
    g_autoptr(GString) text = g_string_new(NULL);

    draw_formula(dice, 3, text);
    assert_follows(text->str, &(LashRunOptions){LASH_STEPPER_SERIES}, 1.2);
  }
}

/* While they are small, these go up in steps of the rounding of 1. */
static void test_coarse_formulas(gconstpointer options)
{
  const char *const formulas[] = {"log(1 + t^16)", "1 - exp(-(t^28))", "sqrt((1 - sqrt(1 + t^2))^2 + 1e-30)"};

  for (gsize i = 0; i < G_N_ELEMENTS(formulas); i++) {
    g_autoptr(LashSystem) system = formula_of_time(formulas[i]);
    g_autoptr(LashRun) run = lash_run_new(system, options);
    double time = 0.9, want = lash_tree_value(lash_laws_get(lash_system_laws(system), 1)->tree, &time);

    for (int n_steps = 0; !lash_run_covers(run, time); n_steps++) {
      g_assert_cmpint(n_steps, <, 20000);
      trial_step(run);
    }
    trial_assert_near(read_at(run, 1, LASH_ASPECT_OUTPUT, time), want, 1e-6);
  }
}

/* Far from its peak it is 0 to the last bit, and so are all its terms. */
static void test_narrow_pulse(void)
{
  g_autoptr(LashSystem) system = formula_of_time("exp(-((t - 0.5)/0.002)^2)");
  g_autoptr(LashRun) run = lash_run_new(system, NULL);

  trial_assert_near(read_at(run, 1, LASH_ASPECT_OUTPUT, 0.501), exp(-0.25), 1e-9);
}

static void test_domain(gconstpointer options)
{
  const char *const formulas[] = {"sqrt(0.75 - t)", "log(0.75 - t)", "1/(t - 0.75)", "tan(t*pi/1.5)"};

  for (gsize i = 0; i < G_N_ELEMENTS(formulas); i++) {
    g_autoptr(LashSystem) system = formula_of_time(formulas[i]);
    g_autoptr(LashRun) run = lash_run_new(system, options);
    g_autoptr(GError) error = NULL;

    g_test_message("%s", formulas[i]);
    g_assert_false(lash_run_reach(run, 1, &error));
    lash_assert_contains(error->message, "750 ms");
    lash_assert_contains(error->message, "“law”");
  }
}

/* Dahl's friction, as it would stand in a file of its own: z′ = 50·(v − |v|·z/2), and the force is −z. */
static void declare_dahl(LashElement *self, LashDeclaration *declaration)
{
  g_autoptr(LashTree) rate = lash_formula("50*(v - abs(v)*z/2)", "v z", "", NULL);
  LashEntry variables[] = {{self->rate, 1}, lash_declare_state(declaration, (LashStateInfo){LASH_STATE_FREE})};

  self->nodes[0] = lash_declare_tree(declaration, rate, variables);
}

static void behave_dahl(const LashElement *self, LashIdealisation ideal, int mode, LashBehaviour *behaviour)
{
  lash_form_add(&behaviour->force, self->state, -1);
  behaviour->loss = lash_form_scaled(behaviour->force, -1);
  behaviour->state_rates[0] = lash_form_of(self->nodes[0], 1);
}

/* While it goes one way, z = 2·(1 − e^(−25·|x|)), and the work of that has been taken from the kinetic energy. */
static void test_new_law(gconstpointer options)
{
  static const LashLawClass dahl = {.declare = declare_dahl, .behave = behave_dahl};
  LashLaws *laws = lash_laws_new();
  int mass = add_mass(laws, -1);
  int law = lash_laws_add(laws, &(LashLaw){&dahl, "dahl", lash_laws_get(laws, mass)->gap, &lash_length});
  g_autoptr(LashSystem) system = make_system(laws);
  g_autoptr(LashRun) run = lash_run_new(system, options);
  double way = -read_at(run, mass, LASH_ASPECT_GAP, 0.2), z = 2 * (1 - exp(-25 * way));

  g_assert_cmpfloat(way, >, 0.1);
  trial_assert_near(read_at(run, law, LASH_ASPECT_FORCE, 0.2), z, 1e-9);
  trial_assert_near(read_at(run, 0, LASH_ASPECT_KINETIC, 0.2), 0.5 - (2 * way - z / 25), 1e-9);
}

int main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  trial_add("/tape/formulas", test_formulas);
  g_test_add_func("/tape/narrow-pulse", test_narrow_pulse);
  trial_add("/tape/domain", test_domain);
  trial_add("/tape/new-law", test_new_law);
  trial_add("/tape/coarse-formulas", test_coarse_formulas);
  g_test_add_func("/tape/drawn-formulas", test_drawn_formulas);
  return g_test_run();
}
