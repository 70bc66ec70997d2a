#include "lash-trial.h"

/* 5 N on a spring of 100 N/m would go 50 mm, but meets a flank of 300 N/m after 10 mm. */
static void test_jumps_across_a_gap(const void *options)
{
  g_autoptr(LashMachine) machine = lash_test_machine(
      "'blocks': [{'id': 'wall', 'kind': 'rail.world'}, {'id': 'soft', 'kind': 'rail.spring', 'params': {'c': 100}},"
      "  {'id': 'play', 'kind': 'rail.backlash', 'params': {'c': 300, 'b': 0.02}},"
      "  {'id': 'push', 'kind': 'rail.force', 'params': {'value': {'wave': 'square', 'amplitude': 5, 'frequency': 1,"
      "                                                            'start': 1}}}],"
      "'wires': [['wall.R', 'soft.B'], ['wall.R', 'play.B'], ['soft.F', 'push.R'], ['play.F', 'push.R']]");
  g_autoptr(LashRun) run = lash_run_new(machine->system, options);

  trial_assert_near(trial_read(machine, run, "push.x", 1), 0.02, 1e-12);
  trial_assert_near(trial_read(machine, run, "energy.input", 1.2), 0.1, 1e-12);
  trial_assert_near(trial_read(machine, run, "energy.lost", 1.2), 0.1 - 0.035, 1e-12);
  trial_assert_near(trial_read(machine, run, "push.x", 1.5), -0.02, 1e-12);
  g_assert_cmpfloat(trial_read(machine, run, "play.contact", 1.5), ==, -1);
  g_assert_cmpfloat_with_epsilon(trial_read(machine, run, "energy.error", 3.7), 0, 1e-12);
}

/* A pad that is dragged through a spring holds until 5 N, at 0.5 s, and then springs forward until the force is 3 N. */
static void test_pad_springs_forward(const void *options)
{
  g_autoptr(LashMachine) machine = lash_test_machine(
      "'blocks': [{'id': 'wall', 'kind': 'rail.world'}, {'id': 'rope', 'kind': 'rail.spring', 'params': {'c': 100}},"
      "  {'id': 'pad', 'kind': 'rail.friction', 'params': {'coulomb': 3, 'breakaway': 5}},"
      "  {'id': 'winch', 'kind': 'rail.velocity', 'params': {'value': 0.1}}],"
      "'wires': [['wall.R', 'pad.B'], ['pad.F', 'rope.B'], ['rope.F', 'winch.R']]");
  g_autoptr(LashRun) run = lash_run_new(machine->system, options);

  g_assert_cmpfloat(trial_read(machine, run, "pad.length", 0.499), ==, 0);
  trial_assert_near(trial_read(machine, run, "pad.length", 0.501), 0.0201, 1e-9);
  trial_assert_near(trial_read(machine, run, "winch.f", 2), 3, 1e-9);
  g_assert_cmpfloat_with_epsilon(trial_read(machine, run, "energy.error", 2), 0, 1e-10);
}

/* A pad on a spring of 100 N/m is pushed by a force that rises to 200 N in 1.1 s. */
#define PUSHED_PAD                                                                                                     \
  "'blocks': [{'id': 'wall', 'kind': 'rail.world'}, {'id': 'rope', 'kind': 'rail.spring', 'params': {'c': 100}},"      \
  "  {'id': 'pad', 'kind': 'rail.friction', 'params': {'coulomb': 1, 'breakaway': 2}},"                                \
  "  {'id': 'ram', 'kind': 'rail.force',"                                                                              \
  "   'params': {'value': {'wave': 'sine', 'amplitude': 100, 'frequency': 0.45, 'offset': 100, 'phase': '-90 deg'}}}," \
  "  %s], 'wires': [['wall.R', 'pad.B'], ['wall.R', 'rope.B'], ['rope.F', 'pad.F'], ['pad.F', 'ram.R'], %s]"

/* It breaks away at 0.071 s. A loose tolerance leaves it further off its balance after each step. */
static void assert_pad_keeps_sliding(const LashMachine *machine, const LashRunOptions *options)
{
  for (int digits = 5; digits <= 9; digits += 2) {
    g_autoptr(LashRun) run = lash_run_new(machine->system, &(LashRunOptions){options->stepper, pow(10, -digits)});

    g_assert_cmpfloat(trial_read(machine, run, "pad.stuck", 0.08), ==, 0);
    while (!lash_run_covers(run, 0.95)) {
      trial_step(run);
      g_assert_cmpfloat(trial_read(machine, run, "pad.stuck", lash_run_step_start(run)), ==, 0);
    }
  }
}

static void test_pad_ignores_what_happens_elsewhere(const void *options)
{
  g_autoptr(LashMachine) machine = lash_test_machine(
      PUSHED_PAD,
      "{'id': 'load', 'kind': 'rail.mass', 'params': {'m': 1}},"
      "{'id': 'push', 'kind': 'rail.force', 'params': {'value': {'wave': 'square', 'amplitude': 1, 'frequency': 3}}},"
      "{'id': 'mount', 'kind': 'rail.spring', 'params': {'c': 1}}",
      "['push.R', 'load.R'], ['wall.R', 'mount.B'], ['mount.F', 'load.R']");

  assert_pad_keeps_sliding(machine, options);
}

/* A damped flank halts it for an instant, but the slightest mass would carry it on. */
static void test_pad_slides_on_into_a_flank(const void *options)
{
  for (int i = 0; i < 40; i++) {
    g_autofree char *flank =
        g_strdup_printf("{'id': 'play', 'kind': 'rail.backlash', 'params': {'c': %d, 'd': %d, 'b': '%d mm'}}",
                        100 + 37 * i * i, i % 2 * 9, 300 + 83 * i);
    g_autoptr(LashMachine) machine = lash_test_machine(PUSHED_PAD, flank, "['wall.R', 'play.B'], ['play.F', 'pad.F']");

    assert_pad_keeps_sliding(machine, options);
  }
}

/* Springs of 3e4 and 6e4 N/m in series are one of 2e4 N/m. */
static void test_gap_in_series_with_a_spring(const void *options)
{
  g_autoptr(LashMachine) machine = lash_test_machine(
      "'blocks': [{'id': 'wall', 'kind': 'rail.world'}, {'id': 'mount', 'kind': 'rail.spring', 'params': {'c': 3e4}},"
      "  {'id': 'play', 'kind': 'rail.backlash', 'params': {'c': 6e4, 'b': 0.02}},"
      "  {'id': 'load', 'kind': 'rail.mass', 'params': {'m': 2, 'v0': 1}}],"
      "'wires': [['wall.R', 'mount.B'], ['mount.F', 'play.B'], ['play.F', 'load.R']]");
  g_autoptr(LashRun) run = lash_run_new(machine->system, options);
  double period = 2 * (0.02 + G_PI / 100);

  trial_assert_near(trial_read(machine, run, "play.f", 10 * period + 0.01 + G_PI / 200), -200, 1e-8);
  trial_assert_near(trial_read(machine, run, "load.v", 11 * period), 1, 1e-8);
}

/* A clutch of 1 N closes between a moving mass and a plate that a brake of 3 N holds. Were both to stick at once, they
 * would stop the mass dead. */
static void test_clutch_onto_a_braked_plate(const void *options)
{
  g_autoptr(LashMachine) machine = lash_test_machine(
      "'blocks': [{'id': 'wall', 'kind': 'rail.world'}, {'id': 'mount', 'kind': 'rail.spring', 'params': {'c': 100}},"
      "  {'id': 'brake', 'kind': 'rail.friction', 'params': {'coulomb': 3}},"
      "  {'id': 'clutch', 'kind': 'rail.friction', 'params': {'coulomb': 1,"
      "                                                       'engage': {'wave': 'step', 'height': 1, 'start': 1}}},"
      "  {'id': 'load', 'kind': 'rail.mass', 'params': {'m': 2, 'v0': -1}}],"
      "'wires': [['wall.R', 'mount.B'], ['wall.R', 'brake.B'], ['mount.F', 'brake.F'], ['brake.F', 'clutch.B'],"
      "          ['clutch.F', 'load.R']]");
  g_autoptr(LashRun) run = lash_run_new(machine->system, options);

  trial_assert_near(trial_read(machine, run, "load.v", 2), -0.5, 1e-9);
  g_assert_cmpfloat(trial_read(machine, run, "brake.length", 2), ==, 0);
  trial_assert_near(trial_read(machine, run, "energy.lost", 4), 1, 1e-9);
}

static double stribeck(double speed)
{
  return 2 + 2 * exp(-speed * speed / 0.01) + 5 * speed;
}

/* By ternary search: the top of sign·friction. */
static double find_turning_speed(double low, double high, int sign)
{
  for (int i = 0; i < 100; i++) {
    double first = (2 * low + high) / 3, second = (low + 2 * high) / 3;

    if (sign * stribeck(first) < sign * stribeck(second))
      low = first;
    else
      high = second;
  }
  return low;
}

/* The winch's speed lies where the friction falls, and the pad cannot stay there. So it creeps up to the top of its
 * curve, leaps ahead, slows down to the bottom, and is caught again. */
static void test_pad_leaps_at_folds(const void *options)
{
  g_autoptr(LashMachine) machine = lash_test_machine(
      "'blocks': [{'id': 'wall', 'kind': 'rail.world'}, {'id': 'rope', 'kind': 'rail.spring', 'params': {'c': 100}},"
      "  {'id': 'winch', 'kind': 'rail.velocity', 'params': {'value': 0.08}},"
      "  {'id': 'pad', 'kind': 'rail.friction',"
      "   'params': {'coulomb': 2, 'breakaway': 4, 'viscous': 5, 'law': 'stribeck', 'v_breakaway': 0.1}}],"
      "'wires': [['wall.R', 'pad.B'], ['pad.F', 'rope.B'], ['rope.F', 'winch.R']]");
  g_autoptr(LashRun) run = lash_run_new(machine->system, options);
  LashProbe probe = trial_probe(machine, "rope.length");
  double least = INFINITY, most = 0;

  for (trial_read(machine, run, "rope.length", 1); !lash_run_covers(run, 2); trial_step(run)) {
    LashPolynomial length;

    lash_run_trace(run, &probe, &length);
    least = fmin(least, lash_polynomial_extrema(&length, 0, 1).min);
    most = fmax(most, lash_polynomial_extrema(&length, 0, 1).max);
  }
  trial_assert_near(100 * most, stribeck(find_turning_speed(0, 0.08, 1)), 1e-8);
  trial_assert_near(100 * least, stribeck(find_turning_speed(0.08, 0.4, -1)), 1e-8);
  g_assert_cmpfloat_with_epsilon(trial_read(machine, run, "energy.error", 2), 0, 1e-8);
}

static double find_leap(const LashMachine *machine, double speed)
{
  g_autoptr(LashRun) run = lash_run_new(machine->system, NULL);

  do
    trial_step(run);
  while (trial_read(machine, run, "pad.v", lash_run_step_start(run)) < speed);
  return lash_run_step_start(run);
}

/* The winch gathers speed at a, and takes a pad of the mass m over the top of its curve. From then on a swing grows as
 * exp(−f″·a·t²/4m), so it must leap by the time that this has made even a rounding large. */
static void test_light_pad_leaps_in_time(void)
{
  g_autoptr(LashMachine) machine = lash_test_machine(
      "'blocks': [{'id': 'wall', 'kind': 'rail.world'}, {'id': 'rope', 'kind': 'rail.spring', 'params': {'c': 1e4}},"
      "  {'id': 'winch', 'kind': 'rail.velocity', 'params': {'value': {'wave': 'ramp', 'height': 0.02, 'duration': "
      "1}}},"
      "  {'id': 'm', 'kind': 'rail.mass', 'params': {'m': 1e-7}}, {'id': 'pad', 'kind': 'rail.friction',"
      "   'params': {'coulomb': 2, 'breakaway': 4, 'viscous': 5, 'law': 'stribeck', 'v_breakaway': 0.1}}],"
      "'wires': [['wall.R', 'pad.B'], ['pad.F', 'rope.B'], ['pad.F', 'm.R'], ['rope.F', 'winch.R']]");
  const double a = 0.02, m = 1e-7, top = find_turning_speed(0, 0.08, 1), nudge = 1e-4;
  const double bend = (stribeck(top + nudge) - 2 * stribeck(top) + stribeck(top - nudge)) / (nudge * nudge);

  const double leap = find_leap(machine, 2 * top);

  g_assert_cmpfloat(leap, >, top / a);
  g_assert_cmpfloat(leap, <, top / a + sqrt(4 * m * log(DBL_EPSILON) / (bend * a)));
}

/* Each plate has damping enough of its own. But against each other they have their two dampers in series, which are
 * the 5 N·s/m of stribeck(). The slopes that show this are renewed at each change of 2 %. */
static void test_light_plates_leap_apart(void)
{
  g_autoptr(LashMachine) machine = lash_test_machine(
      "'blocks': [{'id': 'wall', 'kind': 'rail.world'},"
      "  {'id': 'mount', 'kind': 'rail.spring_damper', 'params': {'c': 1e4, 'd': 10}},"
      "  {'id': 'rope', 'kind': 'rail.spring_damper', 'params': {'c': 1e4, 'd': 10}},"
      "  {'id': 'winch', 'kind': 'rail.velocity', 'params': {'value': {'wave': 'ramp', 'height': 0.02, 'duration': "
      "1}}},"
      "  {'id': 'lower', 'kind': 'rail.mass', 'params': {'m': 1e-7}}, {'id': 'upper', 'kind': 'rail.mass', 'params': "
      "{'m': 1e-7}},"
      "  {'id': 'pad', 'kind': 'rail.friction', 'params': {'coulomb': 2, 'breakaway': 4, 'law': 'stribeck', "
      "'v_breakaway': 0.1}}],"
      "'wires': [['wall.R', 'mount.B'], ['mount.F', 'lower.R'], ['lower.R', 'pad.B'], ['pad.F', 'upper.R'],"
      "  ['upper.R', 'rope.B'], ['rope.F', 'winch.R']]");
  const double top = find_turning_speed(0, 0.08, 1);

  trial_assert_near(0.02 * find_leap(machine, 0.03), top, 0.03);
}

/* The pad's load swings, so its balance is never quite exact, while another point jumps 40 times a second. */
static void test_pad_ignores_jumps_elsewhere(const void *options)
{
  g_autoptr(LashMachine) machine = lash_test_machine(
      "'blocks': [{'id': 'wall', 'kind': 'rail.world'}, {'id': 'rope', 'kind': 'rail.spring', 'params': {'c': 100}},"
      "  {'id': 'pad', 'kind': 'rail.friction', 'params': {'coulomb': 3, 'breakaway': 5,"
      "   'engage': {'wave': 'sine', 'amplitude': 0.1, 'frequency': 1.3, 'offset': 0.9}}},"
      "  {'id': 'winch', 'kind': 'rail.velocity', 'params': {'value': 0.1}},"
      "  {'id': 'other', 'kind': 'rail.spring', 'params': {'c': 70}},"
      "  {'id': 'push', 'kind': 'rail.force', 'params': {'value': {'wave': 'square', 'amplitude': 5, 'frequency': "
      "20}}}],"
      "'wires': [['wall.R', 'pad.B'], ['pad.F', 'rope.B'], ['rope.F', 'winch.R'], ['wall.R', 'other.B'],"
      "          ['other.F', 'push.R']]");
  g_autoptr(LashRun) run = lash_run_new(machine->system, options);

  for (int i = 0; i < 100; i++) {
    double time = 1.01 + 0.025 * i;

    trial_assert_near(trial_read(machine, run, "rope.length", time), 0.03 * (0.9 + 0.1 * sin(2.6 * G_PI * time)), 1e-8);
  }
}

/* Between 0 and 2 m/s, the table takes away just what the viscous part adds. */
static void test_level_friction_needs_a_mass(void)
{
  g_autoptr(LashDocument) document = lash_test_document(
      "'blocks': [{'id': 'wall', 'kind': 'rail.world'}, {'id': 'rope', 'kind': 'rail.spring', 'params': {'c': 100}},"
      "  {'id': 'winch', 'kind': 'rail.velocity', 'params': {'value': 0.2}},"
      "  {'id': 'pad', 'kind': 'rail.friction', 'params': {'coulomb': 0.2, 'viscous': 0.05, 'points': [[0, 1], [2, "
      "0.5]]}}],"
      "'wires': [['wall.R', 'pad.B'], ['pad.F', 'rope.B'], ['rope.F', 'winch.R']]");
  g_autoptr(LashMachine) machine = lash_machine_new(document);

  g_assert_null(machine->system);
  lash_assert_contains(((const LashProblem *)machine->problems->pdata[0])->message, "mass");
}

/* While a pad creeps far below its breakaway speed, its friction is a damper of 10·coulomb/v_breakaway. These three
 * make 600 N·s/m beside the viscous 0.01, so the rope's force rises with a time constant of 6.0001 s. */
static void test_smooth_frictions_share_a_point(void)
{
  g_autoptr(LashMachine) machine = lash_test_machine(
      "'blocks': [{'id': 'wall', 'kind': 'rail.world'}, {'id': 'rope', 'kind': 'rail.spring', 'params': {'c': 100}},"
      "  {'id': 'pad', 'kind': 'rail.friction', 'params': {'coulomb': 1, 'v_breakaway': 0.1, 'law': 'smooth'}},"
      "  {'id': 'seal', 'kind': 'rail.friction', 'params': {'coulomb': 2, 'v_breakaway': 0.1, 'law': 'smooth'}},"
      "  {'id': 'guide', 'kind': 'rail.friction', 'params': {'coulomb': 3, 'v_breakaway': 0.1, 'law': 'smooth'}},"
      "  {'id': 'oil', 'kind': 'rail.damper', 'params': {'d': 0.01}},"
      "  {'id': 'winch', 'kind': 'rail.velocity', 'params': {'value': 1e-6}}],"
      "'wires': [['wall.R', 'pad.B'], ['wall.R', 'seal.B'], ['wall.R', 'guide.B'], ['wall.R', 'oil.B'],"
      "  ['pad.F', 'rope.B'], ['seal.F', 'rope.B'], ['guide.F', 'rope.B'], ['oil.F', 'rope.B'], ['rope.F', "
      "'winch.R']]");
  g_autoptr(LashRun) run = lash_run_new(machine->system, NULL);
  double speed = 1e-6 * (1 - exp(-3 / 6.0001));

  trial_assert_near(trial_read(machine, run, "pad.f", 3), -100 * speed, 1e-7);
  trial_assert_near(trial_read(machine, run, "guide.f", 3), -300 * speed, 1e-7);
  trial_assert_near(trial_read(machine, run, "oil.v", 3), speed, 1e-7);
}

/* The forces on the pad cancel but for their rounding, which is no motion to follow. */
static void test_settled_pad_stays_at_rest(void)
{
  for (int push = 3; push <= 9; push++) {
    g_autoptr(LashMachine) machine = lash_test_machine(
        "'settings': {'start': 'settled'},"
        "'blocks': [{'id': 'wall', 'kind': 'rail.world'},"
        "  {'id': 'mount', 'kind': 'rail.curve_spring',"
        "   'params': {'points': [[-0.1, 20], [0, 0], [0.05, -2], [0.1, -20]], 'd': 1}},"
        "  {'id': 'pad', 'kind': 'rail.friction', 'params': {'coulomb': 2, 'viscous': 0.1, 'law': 'smooth'}},"
        "  {'id': 'rope', 'kind': 'rail.spring_damper', 'params': {'c': 10, 'd': 5}},"
        "  {'id': 'load', 'kind': 'rail.mass', 'params': {'m': 2}},"
        "  {'id': 'push', 'kind': 'rail.servo', 'params': {'command': -2, 'kp': 20, 'kd': 2, 'limit': %d}}],"
        "'wires': [['wall.R', 'pad.B'], ['wall.R', 'mount.B'], ['mount.F', 'pad.F'], ['pad.F', 'rope.F'],"
        "  ['rope.B', 'load.R'], ['push.R', 'load.R']]",
        push);
    g_autoptr(LashRun) run = lash_run_new(machine->system, NULL);

    for (int steps = 0; !lash_run_covers(run, 10); steps++) {
      g_assert_cmpint(steps, <, 1000);
      trial_step(run);
    }
    trial_assert_near(trial_read(machine, run, "load.x", 10), -push / 200.0 - push / 10.0, 1e-12);
  }
}

/* A step of 12 N moves a point on a spring of 2000 N/m at once. A servo's derivative gain, through its lag, then
 * resists like a spring of kd/lag = 1000 N/m; but not if it has a limit, which that infinite speed drives it into. */
static void test_servo_feels_a_jump(const void *options)
{
  for (int is_limited = 0; is_limited <= 1; is_limited++) {
    g_autoptr(LashMachine) machine = lash_test_machine(
        "'blocks': [{'id': 'wall', 'kind': 'rail.world'}, {'id': 'rope', 'kind': 'rail.spring', 'params': {'c': 2000}},"
        "  {'id': 'servo', 'kind': 'rail.servo', 'params': {'command': 0, 'kp': 500, 'kd': 20, 'lag': 0.02%s}},"
        "  {'id': 'push', 'kind': 'rail.force', 'params': {'value': {'wave': 'step', 'height': 12, 'start': 0.1}}}],"
        "'wires': [['wall.R', 'rope.B'], ['rope.F', 'servo.R'], ['rope.F', 'push.R']]",
        is_limited ? ", 'limit': 100" : "");
    g_autoptr(LashRun) run = lash_run_new(machine->system, options);

    trial_assert_near(trial_read(machine, run, "servo.x", 0.1), is_limited ? 0.006 : 0.004, 1e-12);
    trial_assert_near(trial_read(machine, run, "servo.x", 2), 12.0 / 2500, 1e-9);
  }
}

int main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  trial_add("/massless/jumps-across-a-gap", test_jumps_across_a_gap);
  trial_add("/massless/pad", test_pad_springs_forward);
  trial_add("/massless/pad-undisturbed", test_pad_ignores_what_happens_elsewhere);
  trial_add("/massless/pad-and-flank", test_pad_slides_on_into_a_flank);
  trial_add("/massless/gap-and-spring", test_gap_in_series_with_a_spring);
  trial_add("/massless/clutch-and-brake", test_clutch_onto_a_braked_plate);
  trial_add("/massless/pad-and-jumps", test_pad_ignores_jumps_elsewhere);
  trial_add("/massless/folds", test_pad_leaps_at_folds);
  g_test_add_func("/massless/light-pad-leaps-in-time", test_light_pad_leaps_in_time);
  g_test_add_func("/massless/light-plates-leap-apart", test_light_plates_leap_apart);
  g_test_add_func("/massless/level-friction", test_level_friction_needs_a_mass);
  g_test_add_func("/massless/shared-point", test_smooth_frictions_share_a_point);
  g_test_add_func("/massless/settled-pad", test_settled_pad_stays_at_rest);
  trial_add("/massless/servo-feels-a-jump", test_servo_feels_a_jump);
  return g_test_run();
}
