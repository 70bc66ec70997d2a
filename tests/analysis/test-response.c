#include "analysis/lash-response.h"
#include "analysis/lash-rigs.h"

#include <complex.h>

#define FREQUENCY 7.0
#define S (2 * G_PI * FREQUENCY * I)

static const LashResponsePoint *point_at(const LashResponse *response, guint index)
{
  return &g_array_index(response->points, LashResponsePoint, index);
}

static void test_antiresonance_and_resonance(void)
{
  g_autoptr(LashMachine) machine = lash_test_machine(RIG_TWO_INERTIAS);
  LashResponsePlan plan = {"drive", "motor.w", LASH_LINEAR_CLOSED, {10, 100, 100, true}, .resolves_peaks = true};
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
  LashResponsePlan plan = {"push", "load.x", LASH_LINEAR_CLOSED, {1, 300, 300}};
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

  check_refused(machine, (LashResponsePlan){"psuh", "load.x", LASH_LINEAR_CLOSED, {1, 2, 2}}, "“push”");
  check_refused(machine, (LashResponsePlan){"load", "load.x", LASH_LINEAR_CLOSED, {1, 2, 2}}, "no source");
  check_refused(machine, (LashResponsePlan){"push", "lod.x", LASH_LINEAR_CLOSED, {1, 2, 2}}, "load");
  check_refused(machine, (LashResponsePlan){"push", "energy.lost", LASH_LINEAR_CLOSED, {1, 2, 2}}, "Only positions");
  check_refused(machine, (LashResponsePlan){"push", "load.x", LASH_LINEAR_CLOSED, {0, 2, 2}}, "above 0");
}

static void check_gain(const LashMachine *machine, const char *source, const char *signal, double complex expected)
{
  LashResponsePlan plan = {source, signal, LASH_LINEAR_CLOSED | LASH_LINEAR_FRICTION, {FREQUENCY, FREQUENCY, 1}};
  g_autoptr(GError) error = NULL;
  g_autoptr(LashResponse) response = lash_response_new(machine, &plan, NULL, &error);

  g_assert_no_error(error);

  double complex gain = point_at(response, 0)->magnitude * cexp(I * point_at(response, 0)->phase * G_PI / 180);

  g_assert_cmpfloat(cabs(gain - expected), <=, 1e-11 * cabs(expected));
}

/* A shaker of 3 kg moves 2 kg through a force sensor, a spring and a damper in series. */
static void test_prescribed_motion(void)
{
  double complex link = 1 / (1.0 / 5000 + 1 / (60 * S));

  for (int is_speed = 0; is_speed < 2; is_speed++) {
    g_autoptr(LashMachine) machine = lash_test_machine(
        "'blocks': [{'id': 'shaker', 'kind': 'rail.%s', 'params': {'value': 0}},"
        "{'id': 'table', 'kind': 'rail.mass', 'params': {'m': 3}}, {'id': 'cell', 'kind': 'rail.force_sensor'},"
        "{'id': 'k', 'kind': 'rail.spring', 'params': {'c': 5000}}, {'id': 'oil', 'kind': 'rail.damper', 'params': "
        "{'d': 60}},"
        "{'id': 'load', 'kind': 'rail.mass', 'params': {'m': 2}}], 'wires': [['shaker.R', 'table.R'],"
        "['table.R', 'cell.B'], ['cell.F', 'k.B'], ['k.F', 'oil.B'], ['oil.F', 'load.R']]",
        is_speed ? "velocity" : "position");
    double complex table = is_speed ? 1 / S : 1;
    double complex load = table * link / (link + 2 * S * S);

    check_gain(machine, "shaker", "load.x", load);
    check_gain(machine, "shaker", "load.a", S * S * load);
    check_gain(machine, "shaker", "load.f", 2 * S * S * load);
    check_gain(machine, "shaker", "cell.f", 2 * S * S * load);
    check_gain(machine, "shaker", "shaker.f", S * S * (2 * load + 3 * table));
  }
}

/* A lagging PID servo on a motor, which measures the load beyond a rigid 4:1 gearbox. */
static void test_servo(void)
{
  g_autoptr(LashMachine) machine = lash_test_machine(
      "'blocks': [{'id': 'servo', 'kind': 'shaft.servo', 'params': {'command': 0, 'kp': 90, 'ki': 300, 'kd': 0.5,"
      "'lag': 0.004, 'limit': 0.001}}, {'id': 'motor', 'kind': 'shaft.inertia', 'params': {'J': 0.01}},"
      "{'id': 'box', 'kind': 'gear.box', 'params': {'ratio': 4}}, {'id': 'load', 'kind': 'shaft.inertia', 'params': "
      "{'J': 0.16}},"
      "{'id': 'gust', 'kind': 'shaft.torque', 'params': {'value': 0}}], 'wires': [['servo.R', 'motor.R'],"
      "['motor.R', 'box.B'], ['box.F', 'load.R'], ['load.R', 'servo.sense'], ['load.R', 'gust.R']]");
  double complex lag = 1 / (1 + 0.004 * S);
  double complex control = (90 + 300 / S) * lag;
  /* The torque on the motor for each radian of the load. */
  double complex loop = 4 * (0.02 * S * S + 0.5 * S * lag) + control;
  double complex load = control / loop;

  check_gain(machine, "servo", "load.phi", load);
  check_gain(machine, "servo", "servo.error", 1 - load);
  check_gain(machine, "servo", "servo.tau", 4 * 0.02 * S * S * load);
  check_gain(machine, "servo", "box.tau", 0.16 * S * S * load);
  check_gain(machine, "gust", "servo.error", -0.25 / loop);
}

static void test_friction(void)
{
  g_autoptr(LashMachine) held = lash_test_machine(RIG_CLUTCH, 0.0);
  g_autoptr(LashMachine) slipping = lash_test_machine(RIG_CLUTCH, 5.0);
  double complex together = 1 / (4 * S * S + 400);
  double complex drag = 2 * S, hub = S * S + 400;

  check_gain(held, "drive", "hub.phi", together);
  check_gain(held, "drive", "clutch.tau", hub * together);
  check_gain(slipping, "drive", "hub.phi", drag / ((3 * S * S + drag) * (hub + drag) - drag * drag));
}

int main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/response/antiresonance-and-resonance", test_antiresonance_and_resonance);
  g_test_add_func("/response/oscillator", test_oscillator);
  g_test_add_func("/response/prescribed-motion", test_prescribed_motion);
  g_test_add_func("/response/servo", test_servo);
  g_test_add_func("/response/friction", test_friction);
  g_test_add_func("/response/refusals", test_refusals);
  return g_test_run();
}
