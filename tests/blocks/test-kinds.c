/* Closed forms for what the models in cases/ leave untried. */
#include "support/lash-test.h"

#include <math.h>

#define expect(machine, signal, time, value)                                                                           \
  g_assert_cmpfloat_with_epsilon(lash_test_read(machine, signal, time), value, 1e-7)

static LashMachine *pushed_with(const char *wave)
{
  return lash_test_machine("'blocks': [{'id': 'drive', 'kind': 'rail.force', 'params': {'value': %s}},"
                           "{'id': 'load', 'kind': 'rail.mass', 'params': {'m': 1, 'x0': 0}}],"
                           "'wires': [['drive.R', 'load.R']]",
                           wave);
}

static void test_waves(void)
{
  static const struct {
    const char *wave;
    double time, value;
  } samples[] = {
      {"{'wave': 'step', 'height': 2, 'offset': 1, 'start': 0.5}", 0.49, 1},
      {"{'wave': 'step', 'height': 2, 'offset': 1, 'start': 0.5}", 0.5, 3},
      {"{'wave': 'ramp', 'height': 2, 'duration': 0.4, 'start': 0.1}", 0.2, 0.5},
      {"{'wave': 'ramp', 'height': 2, 'duration': 0.4, 'start': 0.1}", 0.9, 2},
      {"{'wave': 'sine', 'amplitude': 2, 'frequency': 1, 'phase': '30 deg', 'start': 0.25}", 0.75, -1},
      {"{'wave': 'square', 'amplitude': 2, 'frequency': 2, 'duty': 0.2}", 0.55, 2},
      {"{'wave': 'square', 'amplitude': 2, 'frequency': 2, 'duty': 0.2}", 0.65, -2},
      {"{'wave': 'chirp', 'amplitude': 2, 'from': 0, 'to': 2, 'duration': 1}", 0.5, 2},
      {"{'wave': 'chirp', 'amplitude': 2, 'from': 0, 'to': 2, 'duration': 1}", 1.1, 0},
      {"{'wave': 'table', 'points': [[0.1, 1], [0.3, 5]]}", 0.05, 1},
      {"{'wave': 'table', 'points': [[0, 1], [0.2, 5]], 'repeat': true}", 0.45, 2},
      {"{'wave': 'table', 'points': [[0, 0], [1, 1], [2, 0]], 'smooth': true}", 0.5, 0.6875},
      {"{'wave': 'sum', 'start': 0.5, 'of': [1, {'wave': 'ramp', 'height': 1, 'duration': 1}]}", 0.4, 0},
      {"{'wave': 'sum', 'start': 0.5, 'of': [1, {'wave': 'ramp', 'height': 1, 'duration': 1}]}", 0.75, 1.25},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(samples); i++) {
    g_autoptr(LashMachine) machine = pushed_with(samples[i].wave);
    expect(machine, "drive.f", samples[i].time, samples[i].value);
  }
}

/* A support bears m·g, and in free fall the other blocks exert nothing. */
static void test_forces_on_an_upright_mass(void)
{
  for (int held = 0; held < 2; held++) {
    g_autoptr(LashMachine) machine = lash_test_machine(
        "'settings': {'incline': '90 deg', 'gravity': 10}, 'blocks': [{'id': 'wall', 'kind': 'rail.world'},"
        "{'id': 'load', 'kind': 'rail.mass', 'params': {'m': 3, 'x0': 0}}], 'wires': [%s]",
        held ? "['wall.R', 'load.R']" : "");
    expect(machine, "load.f", 0.5, held ? 30 : 0);
    expect(machine, "load.f_acc", 0.5, held ? 0 : -30);
    expect(machine, "wall.f", 0.5, held ? 30 : 0);
  }
}

/* N = m·g·cos 30° + 4 N, and the rail falls in its positive direction. */
static void test_long_mass_slides_down(void)
{
  g_autoptr(LashMachine) machine = lash_test_machine(
      "'blocks': [{'id': 'slope', 'kind': 'rail.properties', 'params': {'incline': '-30 deg', 'gravity': 10}},"
      "{'id': 'load', 'kind': 'rail.mass_length_friction', 'params': {'m': 2, 'length': 0.3, 'x0': 1, 'mu': 0.1, "
      "'normal': 4}},"
      "{'id': 'probe', 'kind': 'rail.motion_sensor'}, {'id': 'wall', 'kind': 'rail.world'}],"
      "'wires': [['slope.R', 'load.F'], ['wall.R', 'probe.B'], ['probe.F', 'load.F']]");
  double friction = -0.1 * (10 * sqrt(3) + 4), acceleration = (10 + friction) / 2;
  expect(machine, "load.f_friction", 1, friction);
  expect(machine, "load.f", 1, 0);
  expect(machine, "load.f_acc", 1, 2 * acceleration);
  expect(machine, "load.x", 1, 1 + acceleration / 2);
  expect(machine, "probe.length", 1, 1.3 + acceleration / 2);
  expect(machine, "probe.a", 1, acceleration);
  expect(machine, "load.loss_power", 1, -friction * acceleration);
}

static LashMachine *held_apart(const char *kind, const char *params, const char *motion)
{
  bool turns = g_str_has_prefix(kind, "shaft.");
  return lash_test_machine("'blocks': [{'id': 'wall', 'kind': '%s'}, {'id': 'part', 'kind': '%s', 'params': {%s}},"
                           "{'id': 'drive', 'kind': '%s', 'params': {%s}}],"
                           "'wires': [['wall.R', 'part.B'], ['part.F', 'drive.R']]",
                           turns ? "shaft.world" : "rail.world", kind, params, turns ? "shaft.speed" : "rail.velocity",
                           motion);
}

/* Up to 1e-8 m and 1e-10 rad a backlash is a spring and a damper, which may pull. */
static void test_least_backlash(void)
{
  g_autoptr(LashMachine) none = held_apart("rail.backlash", "'c': 10, 'd': 100, 'b': 1e-8", "'value': -1, 'x0': 2");
  expect(none, "part.f", 1, 90);
  expect(none, "part.contact", 1, 0);
  expect(none, "part.loss_power", 1, 100);
  g_autoptr(LashMachine) some = held_apart("shaft.backlash", "'c': 10, 'd': 100, 'b': 1e-8", "'value': -1, 'phi0': 2");
  expect(some, "part.tau", 1, 0);
  expect(some, "part.contact", 1, 1);
  expect(some, "part.loss_power", 1, 0);
}

/* f is the force of B on F, whichever of them lies ahead. */
static void test_inverted_spring(void)
{
  g_autoptr(LashMachine) machine = held_apart("rail.spring", "'c': 10, 'rest': 0.5", "'value': -1, 'x0': 1");
  expect(machine, "part.f", 0, -5);
  expect(machine, "part.length", 2, -1);
  expect(machine, "part.f", 2, 15);
  expect(machine, "wall.f", 2, 15);
  expect(machine, "drive.f", 2, -15);
}

static void test_smooth_friction_peaks_at_breakaway(void)
{
  g_autoptr(LashMachine) machine =
      held_apart("shaft.friction", "'coulomb': 2, 'breakaway': 3, 'law': 'smooth', 'w_breakaway': 0.5, 'engage': 0.5",
                 "'value': 0.5");
  expect(machine, "part.tau", 1, -1.5);
  expect(machine, "part.stuck", 1, 0);
}

/* A falling mass nears √(m·g/k) as tanh, and a rotor coasts down as w0/(1 + k·|w0|·t/J). */
static void test_drag(void)
{
  g_autoptr(LashMachine) machine = lash_test_machine(
      "'settings': {'incline': '90 deg', 'gravity': 10}, 'blocks': [{'id': 'wall', 'kind': 'rail.world'},"
      "{'id': 'air', 'kind': 'rail.drag', 'params': {'k': '0.8 kg/m'}},"
      "{'id': 'load', 'kind': 'rail.mass', 'params': {'m': 2}}, {'id': 'ground', 'kind': 'shaft.world'},"
      "{'id': 'fan', 'kind': 'shaft.drag', 'params': {'k': '0.1 N*m*s^2/rad^2'}},"
      "{'id': 'rotor', 'kind': 'shaft.inertia', 'params': {'J': 0.5, 'w0': 20}}],"
      "'wires': [['wall.R', 'air.B'], ['air.F', 'load.R'], ['ground.R', 'fan.B'], ['fan.F', 'rotor.R']]");
  expect(machine, "load.v", 1, -5 * tanh(2));
  expect(machine, "air.f", 1, 20 * tanh(2) * tanh(2));
  expect(machine, "rotor.w", 1, 4);
  expect(machine, "fan.loss_power", 1, 6.4);
}

/* The three torques on a gearbox sum to zero. */
static void test_gearbox_housing_bears_the_rest(void)
{
  g_autoptr(LashMachine) machine =
      lash_test_machine("'blocks': [{'id': 'motor', 'kind': 'shaft.torque', 'params': {'value': 1}},"
                        "{'id': 'box', 'kind': 'gear.box', 'params': {'ratio': 4}},"
                        "{'id': 'out', 'kind': 'shaft.inertia', 'params': {'J': 2}}, {'id': 'case', 'kind': "
                        "'shaft.inertia', 'params': {'J': 1}}],"
                        "'wires': [['motor.R', 'box.B'], ['box.F', 'out.R'], ['box.housing', 'case.R']]");
  expect(machine, "box.tau", 1, 4);
  expect(machine, "out.w", 1, 2);
  expect(machine, "case.w", 1, -3);
  expect(machine, "motor.w", 1, 17);
}

/* With the error held at 1, f follows the limit of 2 with its lag. */
static void test_servo_limit_and_lag(void)
{
  g_autoptr(LashMachine) machine = lash_test_machine(
      "'blocks': [{'id': 'wall', 'kind': 'rail.world'},"
      "{'id': 'servo', 'kind': 'rail.servo', 'params': {'command': 1, 'kp': 5, 'ki': 1, 'limit': 2, 'lag': 0.5}}],"
      "'wires': [['wall.R', 'servo.R']]");
  expect(machine, "servo.error", 1, 1);
  expect(machine, "servo.f", 1, 2 * (1 - exp(-2)));
}

/* The damper gives off 3 W. */
static void test_thermal_body_cools(void)
{
  g_autoptr(LashMachine) machine = lash_test_machine(
      "'blocks': [{'id': 'wall', 'kind': 'rail.world'}, {'id': 'dash', 'kind': 'rail.damper', 'params': {'d': 3}},"
      "{'id': 'drive', 'kind': 'rail.velocity', 'params': {'value': 1}},"
      "{'id': 'oil', 'kind': 'thermal.body', 'params': {'C': 2, 'G': 0.5, 'ambient': 300}}],"
      "'wires': [['wall.R', 'dash.B'], ['dash.F', 'drive.R'], ['dash.heat', 'oil.heat']]");
  expect(machine, "oil.T", 4, 300 + 6 * (1 - exp(-1)));
}

static void expect_error(const char *blocks, const char *const *words)
{
  g_autoptr(LashDocument) document = lash_test_document("'blocks': [%s]", blocks);
  g_autoptr(LashMachine) machine = lash_machine_new(document);
  g_autoptr(GError) error = NULL;
  g_assert_false(lash_problems_check(machine->problems, &error));
  for (; *words != NULL; words++)
    lash_assert_contains(error->message, *words);
}

static void test_refusals(void)
{
  expect_error("{'id': 'arm', 'kind': 'joint.revolute', 'params': {'axis': [0, 0, 1]}},"
               "{'id': 'sled', 'kind': 'joint.translational', 'params': {'axis': [1, 0, 0], 'housing': 'arm'}}",
               (const char *[]){"arm", "sled", "one-dimensional", NULL});
  expect_error("{'id': 'outer', 'kind': 'joint.revolute', 'params': {'axis': [0, 0, 1]}},"
               "{'id': 'inner', 'kind': 'joint.revolute', 'params': {'axis': [1, 0, 0], 'housing': 'outer'}},"
               "{'id': 'rotor', 'kind': 'joint.revolute', 'params': {'axis': [0, 1, 0], 'housing': 'inner'}}",
               (const char *[]){"outer", "inner", "rotor", "one-dimensional", NULL});
  expect_error("{'id': 'hen', 'kind': 'joint.revolute', 'params': {'axis': [0, 0, 1], 'housing': 'egg'}},"
               "{'id': 'egg', 'kind': 'joint.revolute', 'params': {'axis': [0, 0, 1], 'housing': 'hen'}}",
               (const char *[]){"hen", "egg", "circle", NULL});
  expect_error("{'id': 'rub', 'kind': 'rail.friction', 'params': {'coulomb': 5, 'breakaway': 4}}",
               (const char *[]){"rub.breakaway", "4 N", "5 N", NULL});
  expect_error("{'id': 'k', 'kind': 'rail.curve_spring', 'params': {'points': [[1, 0], [0, 1]]}}",
               (const char *[]){"“k”", "rising", NULL});
}

int main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/kinds/waves", test_waves);
  g_test_add_func("/kinds/forces-on-an-upright-mass", test_forces_on_an_upright_mass);
  g_test_add_func("/kinds/long-mass-slides-down", test_long_mass_slides_down);
  g_test_add_func("/kinds/least-backlash", test_least_backlash);
  g_test_add_func("/kinds/inverted-spring", test_inverted_spring);
  g_test_add_func("/kinds/smooth-friction-peaks-at-breakaway", test_smooth_friction_peaks_at_breakaway);
  g_test_add_func("/kinds/drag", test_drag);
  g_test_add_func("/kinds/gearbox-housing-bears-the-rest", test_gearbox_housing_bears_the_rest);
  g_test_add_func("/kinds/servo-limit-and-lag", test_servo_limit_and_lag);
  g_test_add_func("/kinds/thermal-body-cools", test_thermal_body_cools);
  g_test_add_func("/kinds/refusals", test_refusals);
  return g_test_run();
}
