#include "base/lash-error.h"
#include "lash-trial.h"

/* Each on a spring that gives it 1 rad/s; the speck hangs on the mountain, which drives it at resonance. */
static void test_masses_24_orders_apart(void)
{
  g_autoptr(LashMachine) machine = lash_test_machine(
      "'blocks': [{'id': 'wall', 'kind': 'rail.world'},"
      "  {'id': 'root', 'kind': 'rail.spring', 'params': {'c': 1e12}},"
      "  {'id': 'mountain', 'kind': 'rail.mass', 'params': {'m': 1e12, 'v0': 1}},"
      "  {'id': 'hair', 'kind': 'rail.spring', 'params': {'c': 1e-12}},"
      "  {'id': 'speck', 'kind': 'rail.mass', 'params': {'m': 1e-12}}],"
      "'wires': [['wall.R', 'root.B'], ['root.F', 'mountain.R'], ['mountain.R', 'hair.B'], ['hair.F', 'speck.R']]");
  g_autoptr(LashRun) run = lash_run_new(machine->system, NULL);

  trial_assert_near(trial_read(machine, run, "mountain.x", 50), sin(50), 1e-10);
  trial_assert_near(trial_read(machine, run, "speck.x", 50), (sin(50) - 50 * cos(50)) / 2, 1e-10);
}

/* The speck bounces off the mountain with twice its speed, within 3 ns. */
static void test_speck_struck_by_a_mountain(const void *options)
{
  g_autoptr(LashMachine) machine =
      lash_test_machine("'blocks': [{'id': 'mountain', 'kind': 'rail.mass', 'params': {'m': 1e12, 'v0': 1, 'x0': 0}},"
                        "  {'id': 'face', 'kind': 'rail.stop', 'params': {'c': 1e6}},"
                        "  {'id': 'speck', 'kind': 'rail.mass', 'params': {'m': 1e-12, 'x0': 0.5}}],"
                        "'wires': [['mountain.R', 'face.B'], ['face.F', 'speck.R']]");
  g_autoptr(LashRun) run = lash_run_new(machine->system, options);

  trial_assert_near(trial_read(machine, run, "speck.v", 1), 2, 1e-7);
}

/* The same after ten years, when the whole impact falls within one tick of the clock. */
static void test_impact_within_one_tick(void)
{
  g_autoptr(LashMachine) machine = lash_test_machine(
      "'blocks': [{'id': 'mountain', 'kind': 'rail.mass', 'params': {'m': 1e12, 'v0': 1e-3, 'x0': 0}},"
      "  {'id': 'face', 'kind': 'rail.stop', 'params': {'c': 1e6}},"
      "  {'id': 'speck', 'kind': 'rail.mass', 'params': {'m': 1e-12, 'x0': 3e5}}],"
      "'wires': [['mountain.R', 'face.B'], ['face.F', 'speck.R']]");
  g_autoptr(LashRun) run = lash_run_new(machine->system, NULL);

  trial_assert_near(trial_read(machine, run, "speck.v", 4e8), 2e-3, 1e-7);
}

static void test_gap_of_a_nanometre(const void *options)
{
  g_autoptr(LashMachine) machine =
      lash_test_machine("'blocks': [{'id': 'wall', 'kind': 'rail.world'},"
                        "  {'id': 'seat', 'kind': 'rail.stop', 'params': {'c': 1e10, 'length0': 1e-9}},"
                        "  {'id': 'load', 'kind': 'rail.mass', 'params': {'m': 1, 'v0': -1e-6}}],"
                        "'wires': [['wall.R', 'seat.B'], ['seat.F', 'load.R']]");
  g_autoptr(LashRun) run = lash_run_new(machine->system, options);

  trial_assert_near(trial_read(machine, run, "seat.f", 1e-3 + G_PI / 2e5), 0.1, 1e-8);
  trial_assert_near(trial_read(machine, run, "load.x", 2e-3 + G_PI / 1e5), 1e-9, 1e-8);
}

/* The load's 1e6 kg·m² weigh as much at the motor as the motor itself. */
static void test_ratio_of_a_million(const void *options)
{
  g_autoptr(LashMachine) machine =
      lash_test_machine("'blocks': [{'id': 'motor', 'kind': 'shaft.inertia', 'params': {'J': 1e-6}},"
                        "  {'id': 'drive', 'kind': 'shaft.torque', 'params': {'value': 0.002}},"
                        "  {'id': 'box', 'kind': 'gear.box', 'params': {'ratio': 1e6}},"
                        "  {'id': 'load', 'kind': 'shaft.inertia', 'params': {'J': 1e6}}],"
                        "'wires': [['drive.R', 'motor.R'], ['motor.R', 'box.B'], ['box.F', 'load.R']]");
  g_autoptr(LashRun) run = lash_run_new(machine->system, options);

  trial_assert_near(trial_read(machine, run, "load.w", 3), 3e-3, 1e-10);
  trial_assert_near(trial_read(machine, run, "box.tau", 3), 1000, 1e-10);
}

static void test_unstable_servo(const void *options)
{
  g_autoptr(LashMachine) machine =
      lash_test_machine("'blocks': [{'id': 'load', 'kind': 'rail.mass', 'params': {'m': 1}},"
                        "  {'id': 'axis', 'kind': 'rail.servo', 'params': {'command': 1, 'kp': 1e4, 'ki': 1e7}}],"
                        "'wires': [['axis.R', 'load.R']]");
  g_autoptr(LashRun) run = lash_run_new(machine->system, options);
  g_autoptr(GError) error = NULL;

  g_assert_false(lash_run_reach(run, 100, &error));
  g_assert_error(error, LASH_ERROR, LASH_ERROR_RUN);
  lash_assert_contains(error->message, "diverged at");
  lash_assert_contains(error->message, "axis");
  g_assert_cmpstr(lash_run_culprits(run)->pdata[0], ==, "axis");
}

/* Once it has settled, the steps grow with the time. */
static void test_a_billion_seconds(void)
{
  g_autoptr(LashMachine) machine = lash_test_machine(
      "'blocks': [{'id': 'wall', 'kind': 'rail.world'}, {'id': 'load', 'kind': 'rail.mass', 'params': {'m': 1}},"
      "  {'id': 'play', 'kind': 'rail.backlash', 'params': {'c': 1e4, 'd': 40, 'b': 0.002}},"
      "  {'id': 'push', 'kind': 'rail.force', 'params': {'value': 10}}],"
      "'wires': [['wall.R', 'play.B'], ['play.F', 'load.R'], ['push.R', 'load.R']]");
  g_autoptr(LashRun) run = lash_run_new(machine->system, NULL);

  for (int n_steps = 0; !lash_run_covers(run, 1e9); n_steps++) {
    g_assert_cmpint(n_steps, <, 10000);
    trial_step(run);
  }
  trial_assert_near(trial_read(machine, run, "play.length", 1e9), 0.002, 1e-10);
  trial_assert_near(trial_read(machine, run, "load.x", 1e9), 0.002, 1e-6);
}

/* After ten years, the clock cannot tell one swing of 6 ns from the next. */
static void test_too_fast_for_the_clock(void)
{
  g_autoptr(LashMachine) machine = lash_test_machine(
      "'blocks': [{'id': 'wall', 'kind': 'rail.world'},"
      "  {'id': 'hair', 'kind': 'rail.spring', 'params': {'c': 1e6}},"
      "  {'id': 'speck', 'kind': 'rail.mass_friction', 'params': {'m': 1e-12, 'mu': 1}},"
      "  {'id': 'push', 'kind': 'rail.force', 'params': {'value': {'wave': 'step', 'height': 1, 'start': 3e8}}}],"
      "'wires': [['wall.R', 'hair.B'], ['hair.F', 'speck.R'], ['push.R', 'speck.R']]");
  g_autoptr(LashRun) run = lash_run_new(machine->system, NULL);
  g_autoptr(GError) error = NULL;

  g_assert_false(lash_run_reach(run, 4e8, &error));
  lash_assert_contains(error->message, "stopped advancing");
}

int main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/extremes/masses", test_masses_24_orders_apart);
  trial_add("/extremes/speck", test_speck_struck_by_a_mountain);
  g_test_add_func("/extremes/one-tick", test_impact_within_one_tick);
  trial_add("/extremes/nanometre", test_gap_of_a_nanometre);
  trial_add("/extremes/ratio", test_ratio_of_a_million);
  trial_add("/extremes/unstable-servo", test_unstable_servo);
  g_test_add_func("/extremes/billion-seconds", test_a_billion_seconds);
  g_test_add_func("/extremes/too-fast", test_too_fast_for_the_clock);
  return g_test_run();
}
