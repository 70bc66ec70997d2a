#include "analysis/lash-rigs.h"
#include "engine/lash-linear.h"
#include "engine/linear/lash-eigenvectors.h"

static const LashNaturalMode *mode_at(const GArray *modes, guint index)
{
  g_assert_cmpuint(index, <, modes->len);
  return &g_array_index(modes, LashNaturalMode, index);
}

static void check_case(const char *path)
{
  g_autoptr(LashMachine) machine = lash_test_load_machine(path);
  g_autoptr(GArray) modes = lash_linear_modes(machine->system, LASH_LINEAR_CLOSED, NULL);
  g_autofree char *table_path = g_strdup_printf("%.*s.csv", (int)(strrchr(path, '.') - path), path);
  g_autofree char *table = NULL;

  g_assert_true(g_file_get_contents(table_path, &table, NULL, NULL));

  g_auto(GStrv) lines = g_strsplit(g_strchomp(table), "\n", -1);

  g_assert_cmpuint(modes->len, ==, g_strv_length(lines) - 1);
  for (guint i = 0; i < modes->len; i++) {
    char *rest;

    g_assert_cmpfloat_with_epsilon(mode_at(modes, i)->frequency, g_ascii_strtod(lines[i + 1], &rest), 1e-4);
    g_assert_cmpfloat_with_epsilon(mode_at(modes, i)->damping_ratio, g_ascii_strtod(rest + 1, NULL), 1e-9);
  }
}

static void test_cases(void)
{
  g_auto(GStrv) paths = lash_test_files("tests/analysis/modes", ".lash");

  g_assert_cmpuint(g_strv_length(paths), >, 0);
  for (int i = 0; paths[i]; i++)
    check_case(paths[i]);
}

static void test_holders(void)
{
  g_autoptr(LashMachine) machine = lash_test_machine(RIG_TWO_INERTIAS);
  g_autoptr(GArray) modes = lash_linear_modes(machine->system, LASH_LINEAR_CLOSED, NULL);
  g_autoptr(GArray) open = lash_linear_modes(machine->system, LASH_LINEAR_OPEN, NULL);
  LashModeHolder spinning = mode_at(modes, 0)->mover;
  LashModeHolder swinging = mode_at(modes, 1)->mover;
  LashModeHolder spring = mode_at(modes, 1)->spring;

  g_assert_cmpstr(spinning.block, ==, "load");
  assert_near(spinning.share, 0.8, 1e-9);
  g_assert_cmpstr(swinging.block, ==, "motor");
  assert_near(swinging.share, 0.8, 1e-9);
  g_assert_cmpstr(spring.block, ==, "play");
  assert_near(spring.share, 1.0, 1e-9);
  g_assert_null(mode_at(modes, 0)->spring.block);
  g_assert_cmpfloat(mode_at(open, 1)->frequency, ==, 0);
}

/* 2 kg, joined to the wall by `first`, then a point without mass, then `second`, and by 800 N/m directly. */
static GArray *modes_in_series(const char *first, const char *second, LashLinearFlags flags)
{
  g_autoptr(LashMachine) machine = lash_test_machine(
      "'blocks': [{'id': 'wall', 'kind': 'rail.world'}, {'id': 'first', %s}, {'id': 'second', %s},"
      "{'id': 'k', 'kind': 'rail.spring', 'params': {'c': 800}}, {'id': 'load', 'kind': 'rail.mass', 'params': {'m': "
      "2}}],"
      "'wires': [['wall.R', 'first.B'], ['first.F', 'second.B'], ['second.F', 'load.R'], ['wall.R', 'k.B'],"
      "['k.F', 'load.R']]",
      first, second);

  return lash_linear_modes(machine->system, flags, NULL);
}

static void test_points_without_mass(void)
{
  static const char spring[] = "'kind': 'rail.spring', 'params': {'c': 1500}";
  static const char gap[] = "'kind': 'rail.backlash', 'params': {'c': 3000, 'd': 90, 'b': 0.01}";
  static const char damper[] = "'kind': 'rail.damper', 'params': {'d': 8}";
  static const struct {
    const char *first, *second;
    LashLinearFlags flags;
    double rate, damping;
  } cases[] = {
      {spring, gap, LASH_LINEAR_CLOSED, 30, 90.0 / 9}, /* The flank takes a third of the travel. */
      {spring, gap, LASH_LINEAR_OPEN, 20, 0},
      {damper, spring, LASH_LINEAR_CLOSED, 20, 8},
      {damper, damper, LASH_LINEAR_CLOSED, 20, 4},
  };

  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(GArray) modes = modes_in_series(cases[i].first, cases[i].second, cases[i].flags);

    g_assert_cmpuint(modes->len, ==, 1);
    assert_near(2 * G_PI * mode_at(modes, 0)->frequency, cases[i].rate, 1e-12);
    g_assert_cmpfloat_with_epsilon(mode_at(modes, 0)->damping_ratio, cases[i].damping / (4 * cases[i].rate), 1e-12);
  }
}

/* A slow mode beside one that is 1e12 times as fast is no free motion. */
static void test_far_apart(void)
{
  g_autoptr(LashMachine) machine = lash_test_machine(
      "'blocks': [{'id': 'wall', 'kind': 'rail.world'}, {'id': 'a', 'kind': 'rail.spring', 'params': {'c': 1}},"
      "{'id': 'ship', 'kind': 'rail.mass', 'params': {'m': 1e12}}, {'id': 'b', 'kind': 'rail.spring', 'params': {'c': "
      "1}},"
      "{'id': 'mote', 'kind': 'rail.mass', 'params': {'m': 1e-12}}],"
      "'wires': [['wall.R', 'a.B'], ['a.F', 'ship.R'], ['ship.R', 'b.B'], ['b.F', 'mote.R']]");
  g_autoptr(GArray) modes = lash_linear_modes(machine->system, LASH_LINEAR_CLOSED, NULL);

  assert_near(2 * G_PI * mode_at(modes, 0)->frequency, 1e-6, 1e-9);
  assert_near(2 * G_PI * mode_at(modes, 1)->frequency, 1e6, 1e-9);
}

#define RIG_CURVE                                                                                                      \
  "'blocks': [{'id': 'wall', 'kind': 'rail.world'}, {'id': 'load', 'kind': 'rail.mass', 'params': {'m': 1, 'x0': "     \
  "%g}},"                                                                                                              \
  "{'id': 'disc', 'kind': 'rail.curve_spring', 'params': {'points': [[0, 0], [1, -100], [2, -500], [3, -400]]}}],"     \
  "'wires': [['wall.R', 'disc.B'], ['disc.F', 'load.R']]"

static void test_curve(void)
{
  g_autoptr(LashMachine) rising = lash_test_machine(RIG_CURVE, 1.5);
  g_autoptr(LashMachine) falling = lash_test_machine(RIG_CURVE, 2.5);
  g_autoptr(GArray) modes = lash_linear_modes(rising->system, LASH_LINEAR_CLOSED, NULL);
  g_autoptr(GError) error = NULL;

  assert_near(2 * G_PI * mode_at(modes, 0)->frequency, 20.0, 1e-12);
  g_assert_null(lash_linear_modes(falling->system, LASH_LINEAR_CLOSED, &error));
  lash_assert_contains(error->message, "“disc”");
}

static void test_friction(void)
{
  g_autoptr(LashMachine) held = lash_test_machine(RIG_CLUTCH, 0.0);
  g_autoptr(LashMachine) slipping = lash_test_machine(RIG_CLUTCH, 5.0);
  g_autoptr(GArray) without = lash_linear_modes(held->system, LASH_LINEAR_OPEN, NULL);
  g_autoptr(GArray) stuck = lash_linear_modes(held->system, LASH_LINEAR_FRICTION, NULL);
  g_autoptr(GArray) sliding = lash_linear_modes(slipping->system, LASH_LINEAR_FRICTION, NULL);

  g_assert_cmpfloat(mode_at(without, 0)->frequency, ==, 0);
  assert_near(2 * G_PI * mode_at(without, 1)->frequency, 20.0, 1e-12);
  g_assert_cmpfloat(mode_at(without, 1)->damping_ratio, ==, 0);
  g_assert_cmpuint(stuck->len, ==, 1);
  assert_near(2 * G_PI * mode_at(stuck, 0)->frequency, 10.0, 1e-12);
  assert_near(mode_at(sliding, 1)->damping_ratio, 2.0 / (2 * 20), 1e-12);
}

static void test_nothing_free(void)
{
  g_autoptr(LashMachine) machine =
      lash_test_machine("'blocks': [{'id': 'cam', 'kind': 'rail.velocity', 'params': {'value': 1}},"
                        "{'id': 'load', 'kind': 'rail.mass', 'params': {'m': 1}}], 'wires': [['cam.R', 'load.R']]");
  g_autoptr(GArray) modes = lash_linear_modes(machine->system, LASH_LINEAR_CLOSED, NULL);

  g_assert_cmpuint(modes->len, ==, 0);
}

static bool give_up_halfway(double done, void *n_reports)
{
  ++*(int *)n_reports;
  return done < 0.5;
}

static void test_cancel(void)
{
  g_autofree char *keys = lash_test_train_keys(200);
  g_autoptr(LashMachine) machine = lash_test_machine("%s", keys);
  g_autoptr(LashLinearisation) linearisation = lash_linearisation_new(machine->system, LASH_LINEAR_CLOSED);
  g_autoptr(GError) error = NULL;
  int n_reports = 0;

  g_assert_null(lash_linearisation_modes(linearisation, &(LashProgress){give_up_halfway, &n_reports}, &error));
  g_assert_error(error, LASH_ERROR, LASH_ERROR_CANCELLED);
  g_assert_cmpint(n_reports, >, 2);
}

/* Masses of 1 kg, each on a spring of 100 N/m from a hub of 1 kg. */
static LashMachine *new_star(int n)
{
  g_autoptr(GString) blocks = g_string_new(NULL), wires = g_string_new(NULL);

  for (int i = 0; i < n; i++) {
    g_string_append_printf(blocks,
                           ", {'id': 'm%d', 'kind': 'rail.mass', 'params': {'m': 1}},"
                           "{'id': 's%d', 'kind': 'rail.spring', 'params': {'c': 100}}",
                           i, i);
    g_string_append_printf(wires, "%s['hub.R', 's%d.B'], ['s%d.F', 'm%d.R']", i > 0 ? ", " : "", i, i, i);
  }
  return lash_test_machine("'blocks': [{'id': 'hub', 'kind': 'rail.mass', 'params': {'m': 1}}%s], 'wires': [%s]",
                           blocks->str, wires->str);
}

/* All but two of a star's modes leave the hub still, and have one frequency. Their shapes must still differ. */
static void test_equal_frequencies(void)
{
  enum {
    N = 60
  };
  g_autoptr(LashMachine) machine = new_star(N);
  g_autoptr(GArray) modes = lash_linear_modes(machine->system, LASH_LINEAR_CLOSED, NULL);

  g_assert_cmpuint(modes->len, ==, N + 1);
  for (guint i = 1; i <= N; i++) {
    assert_near(2 * G_PI * mode_at(modes, i)->frequency, i < N ? 10 : 10 * sqrt(N + 1), 1e-12);
    for (guint k = 0; k <= i; k++) {
      double product = 0;

      for (int point = 0; point <= N; point++)
        product += mode_at(modes, i)->shape[point] * mode_at(modes, k)->shape[point];
      g_assert_cmpfloat_with_epsilon(product, i == k, 1e-12);
    }
  }
}

/* Notes the share at which it first does. */
static bool give_up_at_a_tenth(double done, void *data)
{
  double *reached = data;

  *reached = *reached < 0.1 ? done : *reached;
  return done < 0.1;
}

/* A machine that is no chain takes longest to bring to a chain's form, and can be stopped within that. */
static void test_cancel_early(void)
{
  g_autoptr(LashMachine) machine = new_star(200);
  g_autoptr(LashLinearisation) linearisation = lash_linearisation_new(machine->system, LASH_LINEAR_CLOSED);
  g_autoptr(GError) error = NULL;
  double reached = 0;

  g_assert_null(lash_linearisation_modes(linearisation, &(LashProgress){give_up_at_a_tenth, &reached}, &error));
  g_assert_error(error, LASH_ERROR, LASH_ERROR_CANCELLED);
  g_assert_cmpfloat(reached, <, 0.11);
}

/* A rod between two walls, in elements whose mass is spread along them. K has −1, 2, −1 in each row, and M has 1, 4, 1.
 * Each φ is a sine that turns by θ from one node to the next, with λ = (1 − cos θ)/(2 + cos θ). */
enum {
  ROD_NODES = 30
};

static bool find_rod_modes(double shapes[ROD_NODES][ROD_NODES], double *values, const LashProgress *progress)
{
  double mass[ROD_NODES][ROD_NODES];

  for (int i = 0; i < ROD_NODES; i++) {
    for (int k = 0; k < ROD_NODES; k++) {
      shapes[i][k] = 2 * (i == k) - (ABS(i - k) == 1);
      mass[i][k] = 4 * (i == k) + (ABS(i - k) == 1);
    }
  }
  return lash_eigenvectors_find(&shapes[0][0], &mass[0][0], ROD_NODES, values, progress);
}

static void test_coupled_masses(void)
{
  double shapes[ROD_NODES][ROD_NODES], values[ROD_NODES];

  g_assert_true(find_rod_modes(shapes, values, NULL));
  for (int i = 0; i < ROD_NODES; i++) {
    double angle = G_PI * (i + 1) / (ROD_NODES + 1);
    double height = copysign(1 / sqrt((ROD_NODES + 1) * (2 + cos(angle))), shapes[i][0]);

    g_assert_cmpfloat_with_epsilon(values[i], (1 - cos(angle)) / (2 + cos(angle)), 1e-13);
    for (int k = 0; k < ROD_NODES; k++)
      g_assert_cmpfloat_with_epsilon(shapes[i][k], height * sin((k + 1) * angle), 1e-11);
  }
}

static bool count_early_reports(double done, gpointer count)
{
  *(int *)count += done == 0;
  return true;
}

/* The masses are factored and taken out of K a column or a row at a time, and it may be stopped before each. */
static void test_cancel_among_masses(void)
{
  double shapes[ROD_NODES][ROD_NODES], values[ROD_NODES];
  int count = 0;

  g_assert_true(find_rod_modes(shapes, values, &(LashProgress){count_early_reports, &count}));
  g_assert_cmpint(count, >=, 3 * ROD_NODES);
}

int main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/modes/cases", test_cases);
  g_test_add_func("/modes/holders", test_holders);
  g_test_add_func("/modes/points-without-mass", test_points_without_mass);
  g_test_add_func("/modes/far-apart", test_far_apart);
  g_test_add_func("/modes/curve", test_curve);
  g_test_add_func("/modes/friction", test_friction);
  g_test_add_func("/modes/nothing-free", test_nothing_free);
  g_test_add_func("/modes/equal-frequencies", test_equal_frequencies);
  g_test_add_func("/modes/cancel", test_cancel);
  g_test_add_func("/modes/cancel-early", test_cancel_early);
  g_test_add_func("/modes/coupled-masses", test_coupled_masses);
  g_test_add_func("/modes/cancel-among-masses", test_cancel_among_masses);
  return g_test_run();
}
