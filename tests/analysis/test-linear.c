#include "analysis/lash-modes.h"
#include "analysis/lash-response.h"
#include "analysis/lash-rigs.h"

static const LashNaturalMode *mode_at(const GArray *modes, guint index)
{
  g_assert_cmpuint(index, <, modes->len);
  return &g_array_index(modes, LashNaturalMode, index);
}

static const LashResponsePoint *point_at(const LashResponse *response, guint index)
{
  return &g_array_index(response->points, LashResponsePoint, index);
}

static void check_case(const char *path)
{
  g_autoptr(LashMachine) machine = lash_test_load_machine(path);
  g_autoptr(GArray) modes = lash_linear_modes(machine->system, true, NULL);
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
  g_autoptr(GArray) modes = lash_linear_modes(machine->system, true, NULL);
  g_autoptr(GArray) open = lash_linear_modes(machine->system, false, NULL);
  LashModeHolder spinning = lash_natural_mode_find_mover(machine->system, mode_at(modes, 0));
  LashModeHolder swinging = lash_natural_mode_find_mover(machine->system, mode_at(modes, 1));
  LashModeHolder spring = lash_natural_mode_find_spring(machine->system, mode_at(modes, 1), true);

  g_assert_cmpstr(spinning.block, ==, "load");
  assert_near(spinning.share, 0.8, 1e-9);
  g_assert_cmpstr(swinging.block, ==, "motor");
  assert_near(swinging.share, 0.8, 1e-9);
  g_assert_cmpstr(spring.block, ==, "play");
  assert_near(spring.share, 1.0, 1e-9);
  g_assert_null(lash_natural_mode_find_spring(machine->system, mode_at(modes, 0), true).block);
  g_assert_cmpfloat(mode_at(open, 1)->frequency, ==, 0);
}

static void test_antiresonance_and_resonance(void)
{
  g_autoptr(LashMachine) machine = lash_test_machine(RIG_TWO_INERTIAS);
  LashResponsePlan plan = {"drive", "motor.w", true, {10, 100, 100, true}, .resolves_peaks = true};
  g_autoptr(LashResponse) response = lash_response_new(machine, &plan, NULL, NULL);
  const LashResponsePoint *lowest = point_at(response, 0);
  const LashResponsePoint *highest = lowest;

  for (guint i = 1; i < response->points->len; i++) {
    const LashResponsePoint *point = point_at(response, i);

    g_assert_cmpfloat(point->frequency, >, point[-1].frequency);
    lowest = point->magnitude < lowest->magnitude ? point : lowest;
    highest = point->magnitude > highest->magnitude ? point : highest;
  }
  g_assert_cmpfloat_with_epsilon(lowest->frequency, 25.16, 0.01);
  g_assert_cmpfloat_with_epsilon(highest->frequency, 56.27, 0.01);
}

static void test_oscillator(void)
{
  g_autoptr(LashMachine) machine = lash_test_machine(RIG_OSCILLATOR, 1.0);
  LashResponsePlan plan = {"push", "load.x", true, {1, 300, 300}};
  g_autoptr(LashResponse) response = lash_response_new(machine, &plan, NULL, NULL);

  g_assert_cmpuint(response->points->len, ==, 300);
  for (guint i = 0; i < 300; i++) {
    g_assert_cmpfloat(point_at(response, i)->frequency, ==, i + 1);
    assert_near(point_at(response, i)->magnitude, rig_oscillator_gain(i + 1), 1e-10);
    assert_near(point_at(response, i)->phase, -rig_oscillator_lag(i + 1) * 180 / G_PI, 1e-10);
  }
}

static void check_refused(const LashMachine *machine, LashResponsePlan plan, const char *words)
{
  g_autoptr(GError) error = NULL;

  g_assert_null(lash_response_new(machine, &plan, NULL, &error));
  lash_assert_contains(error->message, words);
}

static void test_refusals(void)
{
  g_autoptr(LashMachine) machine = lash_test_machine(RIG_OSCILLATOR, 1.0);

  check_refused(machine, (LashResponsePlan){"psuh", "load.x", true, {1, 2, 2}}, "“push”");
  check_refused(machine, (LashResponsePlan){"load", "load.x", true, {1, 2, 2}}, "no source");
  check_refused(machine, (LashResponsePlan){"push", "lod.x", true, {1, 2, 2}}, "load");
  check_refused(machine, (LashResponsePlan){"push", "load.x", true, {0, 2, 2}}, "above 0");
}

int main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/modes/cases", test_cases);
  g_test_add_func("/modes/holders", test_holders);
  g_test_add_func("/response/antiresonance-and-resonance", test_antiresonance_and_resonance);
  g_test_add_func("/response/oscillator", test_oscillator);
  g_test_add_func("/response/refusals", test_refusals);
  return g_test_run();
}
