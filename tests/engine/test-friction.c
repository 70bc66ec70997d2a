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

/* A clutch disc has no mass. It holds at first if its damper asks less than the friction gives, and in the end both
 * bodies share the momentum. */
static void test_clutch_disc(const void *options)
{
  for (int speed = 1; speed <= 100; speed += 3) {
    g_autoptr(LashMachine) machine =
        lash_test_machine("'blocks': [{'id': 'a', 'kind': 'rail.mass', 'params': {'m': 1.02, 'v0': '%d cm/s'}},"
                          "  {'id': 'k', 'kind': 'rail.spring_damper', 'params': {'c': 1590, 'd': 28.2}},"
                          "  {'id': 'f', 'kind': 'rail.friction', 'params': {'coulomb': 5.58}},"
                          "  {'id': 'b', 'kind': 'rail.mass', 'params': {'m': 3.52}}],"
                          "'wires': [['a.R', 'k.B'], ['k.F', 'f.B'], ['f.F', 'b.R']]",
                          speed);
    g_autoptr(LashRun) run = lash_run_new(machine->system, options);

    g_assert_cmpfloat(trial_read(machine, run, "b.v", 0), ==, 0);
    trial_assert_near(trial_read(machine, run, "b.a", 0), fmin(0.282 * speed, 5.58) / 3.52, 1e-12);
    trial_assert_near(trial_read(machine, run, "b.v", 1.5), 0.0102 * speed / 4.54, 1e-8);
  }
}

/* The belt slides under the point, with less than the other friction holds. So the mass stays with the point, and they
 * answer a step of 1.44 N as m·x″ + d·x′ + c·x does. The names decide which friction the engine asks first. */
static void test_sticks_beside_a_sliding_one(const void *options)
{
  for (int order = 0; order < 2; order++) {
    const char *grip = order == 0 ? "a" : "z";
    g_autoptr(LashMachine) machine = lash_test_machine(
        "'blocks': [{'id': 'wall', 'kind': 'rail.world'}, {'id': 'load', 'kind': 'rail.mass', 'params': {'m': 0.7}},"
        "  {'id': 'k', 'kind': 'rail.spring_damper', 'params': {'c': 700, 'd': 7}},"
        "  {'id': '%s', 'kind': 'rail.friction', 'params': {'coulomb': 1.25, 'breakaway': 1.75}},"
        "  {'id': 'rub', 'kind': 'rail.friction', 'params': {'coulomb': 1.44, 'breakaway': 2.016}},"
        "  {'id': 'belt', 'kind': 'rail.velocity', 'params': {'value': 0.4}}],"
        "'wires': [['wall.R', 'k.B'], ['load.R', '%s.B'], ['k.F', '%s.F'], ['k.F', 'rub.F'], ['belt.R', 'rub.B']]",
        grip, grip, grip);
    g_autoptr(LashRun) run = lash_run_new(machine->system, options);
    double decay = 5, turn = sqrt(1000 - 25), time = 0.3;

    trial_assert_near(trial_read(machine, run, "load.x", time),
                      1.44 / 700 * (1 - exp(-decay * time) * (cos(turn * time) + decay / turn * sin(turn * time))),
                      1e-9);
  }
}

/* The same among masses: a sudden push tears the upper plate loose, which then drags too little to move the lower. */
static void test_lower_plate_stays(const void *options)
{
  g_autoptr(LashMachine) machine = lash_test_machine(
      "'blocks': [{'id': 'floor', 'kind': 'rail.world'}, {'id': 'push', 'kind': 'rail.force', 'params': {'value': 10}},"
      "  {'id': 'lower', 'kind': 'rail.mass', 'params': {'m': 1}},"
      "  {'id': 'upper', 'kind': 'rail.mass', 'params': {'m': 2}},"
      "  {'id': 'below', 'kind': 'rail.friction', 'params': {'coulomb': 1, 'breakaway': 2.5}},"
      "  {'id': 'between', 'kind': 'rail.friction', 'params': {'coulomb': 2, 'breakaway': 3}}],"
      "'wires': [['floor.R', 'below.B'], ['below.F', 'lower.R'], ['lower.R', 'between.B'], ['between.F', 'upper.R'],"
      "          ['push.R', 'upper.R']]");
  g_autoptr(LashRun) run = lash_run_new(machine->system, options);

  g_assert_cmpfloat(trial_read(machine, run, "lower.x", 1), ==, 0);
  trial_assert_near(trial_read(machine, run, "upper.x", 1), 2, 1e-9);
}

/* It takes both rails to hold the lower plate. */
static void test_lower_plate_stays_on_two_rails(const void *options)
{
  g_autoptr(LashMachine) machine = lash_test_machine(
      "'blocks': [{'id': 'floor', 'kind': 'rail.world'}, {'id': 'push', 'kind': 'rail.force', 'params': {'value': 10}},"
      "  {'id': 'lower', 'kind': 'rail.mass', 'params': {'m': 1}},"
      "  {'id': 'upper', 'kind': 'rail.mass', 'params': {'m': 2}},"
      "  {'id': 'left', 'kind': 'rail.friction', 'params': {'coulomb': 0.5, 'breakaway': 1.25}},"
      "  {'id': 'right', 'kind': 'rail.friction', 'params': {'coulomb': 0.5, 'breakaway': 1.25}},"
      "  {'id': 'between', 'kind': 'rail.friction', 'params': {'coulomb': 2, 'breakaway': 3}}],"
      "'wires': [['floor.R', 'left.B'], ['left.F', 'lower.R'], ['floor.R', 'right.F'], ['right.B', 'lower.R'],"
      "          ['lower.R', 'between.B'], ['between.F', 'upper.R'], ['push.R', 'upper.R']]");
  g_autoptr(LashRun) run = lash_run_new(machine->system, options);

  g_assert_cmpfloat(trial_read(machine, run, "lower.x", 1), ==, 0);
  trial_assert_near(trial_read(machine, run, "left.f", 1), -1, 1e-9);
}

/* A belt that sets out as 1 − cos has no speed at first, but for the rounding of π. It asks at most 4.93 N of its load.
 */
static void test_sticks_to_a_belt_that_starts_gently(const void *options)
{
  for (int phase = -90; phase <= 270; phase += 180) {
    g_autoptr(LashMachine) machine = lash_test_machine(
        "'blocks': [{'id': 'load', 'kind': 'rail.mass', 'params': {'m': 1}},"
        "  {'id': 'grip', 'kind': 'rail.friction', 'params': {'coulomb': 3, 'breakaway': 6}},"
        "  {'id': 'belt', 'kind': 'rail.position',"
        "   'params': {'value': {'wave': 'sine', 'amplitude': 0.125, 'frequency': 1, 'phase': '%d deg'}}}],"
        "'wires': [['belt.R', 'grip.B'], ['grip.F', 'load.R']]",
        phase);
    g_autoptr(LashRun) run = lash_run_new(machine->system, options);

    g_assert_cmpfloat(trial_read(machine, run, "grip.stuck", 0.1), ==, 1);
  }
}

/* A push of 3 N makes an overdamped slider creep up to (3 − 1)/c. By 1 s that has long ended, so 0.3 N more is held. */
static void test_sticks_once_creep_has_died_away(const void *options)
{
  const char *sliders[] = {"'kind': 'rail.force', 'params': {'value': 0}",
                           "'kind': 'rail.mass', 'params': {'m': 0.01}"};

  for (gsize i = 0; i < G_N_ELEMENTS(sliders); i++) {
    g_autoptr(LashMachine) machine = lash_test_machine(
        "'blocks': [{'id': 'wall', 'kind': 'rail.world'}, {'id': 'slider', %s},"
        "  {'id': 'k', 'kind': 'rail.spring_damper', 'params': {'c': 5000, 'd': 20}},"
        "  {'id': 'f', 'kind': 'rail.friction', 'params': {'coulomb': 1, 'breakaway': 1.5}},"
        "  {'id': 'push', 'kind': 'rail.force',"
        "   'params': {'value': {'wave': 'step', 'offset': 3, 'height': 0.3, 'start': 1}}}],"
        "'wires': [['wall.R', 'k.B'], ['wall.R', 'f.B'], ['k.F', 'f.F'], ['k.F', 'push.R'], ['k.F', 'slider.R']]",
        sliders[i]);
    g_autoptr(LashRun) run = lash_run_new(machine->system, options);

    g_assert_cmpfloat(trial_read(machine, run, "f.stuck", 0.05), ==, 0);
    g_assert_cmpfloat(trial_read(machine, run, "f.stuck", 0.9), ==, 1);
    trial_assert_near(trial_read(machine, run, "slider.x", 1.5), 2.0 / 5000, 1e-9);
  }
}

/* A belt drags a point to where its spring balances the friction, and stops. The friction sticks then and there. */
static void test_sticks_when_the_belt_stops(const void *options)
{
  g_autoptr(LashMachine) machine = lash_test_machine(
      "'blocks': [{'id': 'wall', 'kind': 'rail.world'},"
      "  {'id': 'k', 'kind': 'rail.spring_damper', 'params': {'c': 5000, 'd': 20}},"
      "  {'id': 'f', 'kind': 'rail.friction', 'params': {'coulomb': 1, 'breakaway': 1.5}},"
      "  {'id': 'belt', 'kind': 'rail.position', 'params': {'value': {'wave': 'ramp', 'height': 0.01, 'duration': "
      "0.2}}},"
      "  {'id': 'push', 'kind': 'rail.force', 'params': {'value': {'wave': 'step', 'height': -0.3, 'start': 0.205}}}],"
      "'wires': [['wall.R', 'k.B'], ['belt.R', 'f.B'], ['k.F', 'f.F'], ['k.F', 'push.R']]");
  g_autoptr(LashRun) run = lash_run_new(machine->system, options);

  trial_assert_near(trial_read(machine, run, "k.length", 0.3), 1.0 / 5000, 1e-9);
}

/* The speed comes to 0 at the end of each period, where the force steps too, but 3·0.2 is not 0.6. Each period moves
 * the mass by the area of its triangle. */
static void test_breaks_that_coincide(const void *options)
{
  for (int period = 10; period <= 300; period += period < 100 ? 30 : 100) {
    for (int turns = 1; turns < 10; turns++) {
      g_autoptr(LashMachine) machine = lash_test_machine(
          "'blocks': [{'id': 'wall', 'kind': 'rail.world'}, {'id': 'a', 'kind': 'rail.mass', 'params': {'m': 1}},"
          "  {'id': 'f', 'kind': 'rail.friction', 'params': {'coulomb': 5}},"
          "  {'id': 'P', 'kind': 'rail.velocity',"
          "   'params': {'value': {'wave': 'table', 'points': [[0, 0], [%de-3, 0.1], [%de-3, 0]], 'repeat': true}}},"
          "  {'id': 'F', 'kind': 'rail.force', 'params': {'value': {'wave': 'step', 'height': 10, 'start': %de-3}}}],"
          "'wires': [['P.R', 'a.R'], ['wall.R', 'f.B'], ['P.R', 'f.F'], ['P.R', 'F.R']]",
          period / 2, period, turns * period);
      g_autoptr(LashRun) run = lash_run_new(machine->system, options);

      trial_assert_near(trial_read(machine, run, "a.x", period / 100.0), 0.05 * period / 100, 1e-9);
    }
  }
}

/* It slows down evenly until the last 10 mm/s, where its friction doubles. The way is ∫ v/force dv, by Simpson's rule.
 */
static void test_stribeck_peak_is_felt(const void *options)
{
  g_autoptr(LashMachine) machine =
      lash_test_machine("'blocks': [{'id': 'wall', 'kind': 'rail.world'}, {'id': 'sled', 'kind': 'rail.mass', "
                        "'params': {'m': 1, 'v0': 1}},"
                        "  {'id': 'pad', 'kind': 'rail.friction',"
                        "   'params': {'coulomb': 2, 'breakaway': 4, 'law': 'stribeck', 'v_breakaway': 0.005}}],"
                        "'wires': [['wall.R', 'pad.B'], ['pad.F', 'sled.R']]");
  g_autoptr(LashRun) run = lash_run_new(machine->system, options);
  const int n = 20000;
  double way = 0;

  for (int i = 1; i <= n; i++) {
    double speed = (double)i / n;

    way += (i == n ? 1 : 2 + 2 * (i % 2)) * speed / (2 + 2 * exp(-speed * speed / 25e-6)) / (3 * n);
  }
  trial_assert_near(trial_read(machine, run, "sled.x", 1), way, 1e-8);
}

/* The push is the breakaway force but for rounding, and then rises by 0.1·t². So from the start it has 5 N to spare. */
static void test_breaks_away_at_once(const void *options)
{
  g_autoptr(LashMachine) machine = lash_test_machine(
      "'blocks': [{'id': 'wall', 'kind': 'rail.world'}, {'id': 'sled', 'kind': 'rail.mass', 'params': {'m': 1}},"
      "  {'id': 'pad', 'kind': 'rail.friction', 'params': {'coulomb': 5, 'breakaway': 10}},"
      "  {'id': 'push', 'kind': 'rail.force',"
      "   'params': {'value': {'wave': 'bump', 'height': 1, 'duration': 10, 'offset': 9.9999999999997}}}],"
      "'wires': [['wall.R', 'pad.B'], ['pad.F', 'sled.R'], ['push.R', 'sled.R']]");
  g_autoptr(LashRun) run = lash_run_new(machine->system, options);

  trial_assert_near(trial_read(machine, run, "sled.v", 1e-3), 5e-3, 1e-7);
}

/* The freewheel would pull, so it is free, but the friction holds it still. A bead on the mount is far too stiff for
 * the series, which would take millions of steps. */
static void test_held_freewheel_lets_cvode_stride(void)
{
  g_autoptr(LashMachine) machine = lash_test_machine(
      "'blocks': [{'id': 'wall', 'kind': 'rail.world'}, {'id': 'sled', 'kind': 'rail.mass', 'params': {'m': 1}},"
      "  {'id': 'catch', 'kind': 'rail.freewheel'}, {'id': 'pad', 'kind': 'rail.friction', 'params': {'coulomb': 5}},"
      "  {'id': 'mount', 'kind': 'rail.spring_damper', 'params': {'c': 2000, 'd': 50}},"
      "  {'id': 'bead', 'kind': 'rail.mass', 'params': {'m': 1e-6}}, {'id': 'push', 'kind': 'rail.force', 'params': "
      "{'value': 1}}],"
      "'wires': [['wall.R', 'pad.B'], ['pad.F', 'sled.R'], ['wall.R', 'catch.B'], ['catch.F', 'sled.R'],"
      "          ['sled.R', 'mount.B'], ['mount.F', 'bead.R'], ['push.R', 'bead.R']]");
  g_autoptr(LashRun) run = lash_run_new(machine->system, NULL);

  for (int steps = 0; !lash_run_covers(run, 0.1); steps++) {
    g_assert_cmpint(steps, <, 10000);
    trial_step(run);
  }
  trial_assert_near(trial_read(machine, run, "bead.x", 0.1), (1 - exp(-4)) / 2000, 1e-5);
}

/* From one row to the next, only the damping changes: v′ = 2 − 4·v down to v = 1, and then v′ = −1 − v. */
static void test_slows_along_a_table(const void *options)
{
  g_autoptr(LashMachine) machine = lash_test_machine(
      "'blocks': [{'id': 'wall', 'kind': 'rail.world'}, {'id': 'm', 'kind': 'rail.mass', 'params': {'m': 1, 'v0': 2}},"
      "  {'id': 'pad', 'kind': 'rail.friction', 'params': {'coulomb': 1, 'points': [[0, 1], [1, 2], [3, 10]]}}],"
      "'wires': [['wall.R', 'pad.B'], ['pad.F', 'm.R']]");
  g_autoptr(LashRun) run = lash_run_new(machine->system, options);

  trial_assert_near(trial_read(machine, run, "m.v", 0.2), 0.5 + 1.5 * exp(-0.8), 1e-9);
  trial_assert_near(trial_read(machine, run, "m.v", log(3) / 4 + 0.5), 2 * exp(-0.5) - 1, 1e-9);
}

int main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  trial_add("/friction/shares", test_shares_and_breaks_away_together);
  trial_add("/friction/stribeck-peak", test_stribeck_peak_is_felt);
  trial_add("/friction/at-once", test_breaks_away_at_once);
  g_test_add_func("/friction/held-freewheel", test_held_freewheel_lets_cvode_stride);
  trial_add("/friction/passes-no-impulse", test_passes_no_impulse);
  trial_add("/friction/twins", test_twins_stick_at_one_instant);
  trial_add("/friction/prescribed", test_under_prescribed_motion);
  trial_add("/friction/clutch-disc", test_clutch_disc);
  trial_add("/friction/beside-a-sliding-one", test_sticks_beside_a_sliding_one);
  trial_add("/friction/lower-plate-stays", test_lower_plate_stays);
  trial_add("/friction/two-rails", test_lower_plate_stays_on_two_rails);
  trial_add("/friction/gentle-belt", test_sticks_to_a_belt_that_starts_gently);
  trial_add("/friction/creep-dies-away", test_sticks_once_creep_has_died_away);
  trial_add("/friction/belt-stops", test_sticks_when_the_belt_stops);
  trial_add("/friction/breaks-coincide", test_breaks_that_coincide);
  trial_add("/friction/slows-along-a-table", test_slows_along_a_table);
  g_test_add_func("/friction/engagement-touches-zero", test_engagement_touches_zero);
  return g_test_run();
}
