#include "lash-trial.h"

/* Two brakes of 3 N and 1 N hold one mass against a force that grows by 1 N/s. */
static void test_shares_and_breaks_away_together(const void *options)
{
  g_autoptr(LashMachine) machine = lash_test_machine(
      "'blocks': [{'id': 'wall', 'kind': 'rail.world'}, {'id': 'load', 'kind': 'rail.mass', 'params': {'m': 2}},"
      "  {'id': 'weak', 'kind': 'rail.friction', 'params': {'coulomb': 0.5, 'breakaway': 1}},"
      "  {'id': 'strong', 'kind': 'rail.friction', 'params': {'coulomb': 2, 'breakaway': 3}},"
      "  {'id': 'gauge', 'kind': 'rail.force_sensor'},"
      "  {'id': 'push', 'kind': 'rail.force', 'params': {'value': {'wave': 'ramp', 'height': 10, 'duration': 10}}}],"
      "'wires': [['wall.R', 'gauge.B'], ['gauge.F', 'weak.B'], ['wall.R', 'strong.B'], ['weak.F', 'load.R'],"
      "          ['strong.F', 'load.R'], ['push.R', 'load.R']]");
  g_autoptr(LashRun) run = lash_run_new(machine->system, options);

  for (int i = 1; i <= 7; i += 2) {
    double time = i / 2.0;

    trial_assert_near(trial_read(machine, run, "weak.f", time), -time / 4, 1e-12);
    trial_assert_near(trial_read(machine, run, "gauge.f", time), -time / 4, 1e-12);
    trial_assert_near(trial_read(machine, run, "strong.f", time), -time * 3 / 4, 1e-12);
    g_assert_cmpfloat(trial_read(machine, run, "weak.stuck", time), ==, 1);
    g_assert_cmpfloat(trial_read(machine, run, "load.x", time), ==, 0);
  }
  /* From 4 s on, 2·a = t − 2.5. */
  trial_assert_near(trial_read(machine, run, "load.v", 5), 1, 1e-9);
}

/* A belt that starts at once slips under its load, which takes m·v/f to catch up. Half of the work is lost. */
static void test_passes_no_impulse(const void *options)
{
  g_autoptr(LashMachine) machine =
      lash_test_machine("'blocks': [{'id': 'belt', 'kind': 'rail.velocity', 'params': {'value': {'wave': 'step', "
                        "'height': 1, 'start': 1}}},"
                        "  {'id': 'grip', 'kind': 'rail.friction', 'params': {'coulomb': 4, 'breakaway': 6}},"
                        "  {'id': 'drum', 'kind': 'rail.mass', 'params': {'m': 3}},"
                        "  {'id': 'load', 'kind': 'rail.mass', 'params': {'m': 2}}],"
                        "'wires': [['belt.R', 'grip.B'], ['belt.R', 'drum.R'], ['grip.F', 'load.R']]");
  g_autoptr(LashRun) run = lash_run_new(machine->system, options);

  g_assert_cmpfloat(trial_read(machine, run, "load.v", 1), ==, 0);
  trial_assert_near(trial_read(machine, run, "energy.input", 1), 1.5, 1e-12);
  trial_assert_near(trial_read(machine, run, "load.v", 1.25), 0.5, 1e-9);
  g_assert_cmpfloat(trial_read(machine, run, "grip.stuck", 1.499), ==, 0);
  g_assert_cmpfloat(trial_read(machine, run, "grip.stuck", 1.501), ==, 1);
  trial_assert_near(trial_read(machine, run, "energy.input", 2), 3.5, 1e-9);
  trial_assert_near(trial_read(machine, run, "energy.lost", 2), 1, 1e-9);
}

/* Both stop at the same instant, under a force that they could not hold while sliding backwards. */
static void test_twins_stick_at_one_instant(const void *options)
{
  g_autoptr(LashMachine) machine = lash_test_machine(
      "'settings': {'incline': '20 deg'},"
      "'blocks': [{'id': 'wall', 'kind': 'rail.world'}, {'id': 'gap', 'kind': 'rail.motion_sensor'},"
      "  {'id': 'one', 'kind': 'rail.mass_friction', 'params': {'m': 1, 'mu': 0.2, 'mu_breakaway': 0.5, 'v0': 3}},"
      "  {'id': 'two', 'kind': 'rail.mass_friction', 'params': {'m': 7, 'mu': 0.2, 'mu_breakaway': 0.5, 'v0': 3}}],"
      "'wires': [['wall.R', 'gap.B'], ['gap.F', 'one.R']]");
  g_autoptr(LashRun) run = lash_run_new(machine->system, options);
  double way = 9 / (2 * 9.81 * (sin(G_PI / 9) + 0.2 * cos(G_PI / 9)));

  trial_assert_near(trial_read(machine, run, "one.x", 5), way, 1e-9);
  trial_assert_near(trial_read(machine, run, "two.x", 5), way, 1e-9);
}

/* Between the ground and a prescribed sine, the force only changes its sign, at every one of many reversals. */
static void test_under_prescribed_motion(const void *options)
{
  g_autoptr(LashMachine) machine =
      lash_test_machine("'blocks': [{'id': 'wall', 'kind': 'rail.world'},"
                        "  {'id': 'grip', 'kind': 'rail.friction', 'params': {'coulomb': 4, 'breakaway': 6}},"
                        "  {'id': 'cam', 'kind': 'rail.position', 'params': {'value': {'wave': 'sine', 'amplitude': "
                        "0.1, 'frequency': 5}}}],"
                        "'wires': [['wall.R', 'grip.B'], ['grip.F', 'cam.R']]");
  g_autoptr(LashRun) run = lash_run_new(machine->system, options);

  g_assert_cmpfloat(trial_read(machine, run, "grip.f", 9.9), ==, 4);
  trial_assert_near(trial_read(machine, run, "energy.lost", 10), 50 * 4 * 0.1 * 4, 1e-9);
}

/* A cam works a brake on a belt. Its spline comes down onto 0 with no slope just as the belt turns round. The
 * curvatures of 48 and −24 at its first two points put it at 21/64 a quarter of the way between them. */
static void test_engagement_touches_zero(void)
{
  const char *laws[] = {"stick", "smooth"};

  for (gsize i = 0; i < G_N_ELEMENTS(laws); i++) {
    g_autoptr(LashMachine) machine = lash_test_machine(
        "'blocks': [{'id': 'wall', 'kind': 'rail.world'}, {'id': 'belt', 'kind': 'rail.velocity', "
        "   'params': {'value': {'wave': 'sine', 'amplitude': 3, 'frequency': 2}}},"
        "  {'id': 'brake', 'kind': 'rail.friction', 'params': {'coulomb': 1, 'law': '%s', 'engage': {'wave': 'table',"
        "    'points': [[0, 0], [0.5, 3], [1, 3], [1.5, 0]], 'repeat': true, 'smooth': true}}}],"
        "'wires': [['wall.R', 'brake.B'], ['brake.F', 'belt.R']]",
        laws[i]);
    g_autoptr(LashRun) run = lash_run_new(machine->system, NULL);

    for (int turn = 0; turn < 30; turn++)
      trial_assert_near(trial_read(machine, run, "brake.f", 1.5 * turn + 0.125), -0.328125, 1e-8);
  }
}

int main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  trial_add("/friction/shares", test_shares_and_breaks_away_together);
  trial_add("/friction/passes-no-impulse", test_passes_no_impulse);
  trial_add("/friction/twins", test_twins_stick_at_one_instant);
  trial_add("/friction/prescribed", test_under_prescribed_motion);
  g_test_add_func("/friction/engagement-touches-zero", test_engagement_touches_zero);
  return g_test_run();
}
