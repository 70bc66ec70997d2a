/* Hertzian and Hunt–Crossley contact, mesh excitation and cams, against closed forms. */
#include "blocks/lash-catalogue.h"
#include "engine/lash-linear.h"
#include "support/lash-test.h"

#include <math.h>

#define assert_near(found, wanted, share) g_assert_cmpfloat_with_epsilon(found, wanted, (share)*ABS(wanted))

static double read_in(LashRun *run, const LashMachine *machine, const char *name, double time)
{
  LashSignal signal;
  g_assert_true(lash_machine_find_signal(machine, name, &signal, NULL));
  g_assert_true(lash_run_reach(run, time, NULL));
  return lash_run_read(run, &signal.probe, time);
}

/* In rad/s, with every gap closed. */
static double highest_mode(const LashMachine *machine)
{
  g_autoptr(GArray) modes = lash_linear_modes(machine->system, LASH_LINEAR_CLOSED, NULL);
  return 2 * G_PI * g_array_index(modes, LashNaturalMode, modes->len - 1).frequency;
}

/* The speeds of Hinch and Saint-Jean, which hold for any mass, stiffness and speed. */
static void test_cradle(void)
{
  static const double speeds[] = {-0.071, -0.030, -0.014, 0.127, 0.989};
  g_autoptr(LashMachine) machine = lash_test_load_machine("tests/blocks/cases/contact-hertz-cradle.lash");
  for (LashStepper stepper = LASH_STEPPER_SERIES; stepper <= LASH_STEPPER_CVODE; stepper++) {
    g_autoptr(LashRun) run = lash_run_new(machine->system, &(LashRunOptions){stepper});
    for (int i = 0; i < 5; i++)
      g_assert_cmpfloat_with_epsilon(read_in(run, machine, (char[]){'b', (char)('0' + i), '.', 'v', 0}, 4e-4),
                                     speeds[i], 5e-4);
  }
}

/* The same force, given at depths far above and below those that it reaches. */
static void test_depth_is_only_a_reference(void)
{
  for (int power = -8; power <= 0; power += 4) {
    double depth = pow(10, power), deepest = pow(1.25 * 0.1 / 1e10, 0.4);
    g_autoptr(LashMachine) machine = lash_test_machine(
        "'blocks': [{'id': 'wall', 'kind': 'rail.world'}, {'id': 'ball', 'kind': 'rail.mass', 'params': {'m': 0.1, "
        "'v0': -1}}, {'id': 'stop', 'kind': 'rail.stop', 'params': {'c': 1e%d, 'exponent': 1.5, 'depth': 1e%d}}], "
        "'wires': [['wall.R', 'stop.B'], ['stop.F', 'ball.R']]",
        10 + power / 2, power);
    double half = 0.4 * sqrt(G_PI) * tgamma(0.4) / tgamma(0.9) * deepest;
    assert_near(lash_test_read(machine, "ball.x", half), -deepest, 1e-7);
    assert_near(lash_test_read(machine, "stop.f", half), 1e10 * sqrt(depth) * depth * pow(deepest / depth, 1.5), 1e-7);
    assert_near(lash_test_read(machine, "energy.potential", half), 0.05, 1e-7);
  }
}

/* Without damping, the series for a whole n is all but 0 between the multiples of n + 1. */
static void test_any_exponent(void)
{
  for (int quarters = 5; quarters <= 80; quarters++) {
    g_autoptr(LashMachine) machine = lash_test_machine(
        "'blocks': [{'id': 'wall', 'kind': 'rail.world'}, {'id': 'ball', 'kind': 'rail.mass', 'params': {'m': 1, 'v0': "
        "-1}}, {'id': 'stop', 'kind': 'rail.stop', 'params': {'c': 1e4, 'exponent': '=%d/4', 'depth': 0.01}}], "
        "'wires': "
        "[['wall.R', 'stop.B'], ['stop.F', 'ball.R']]",
        quarters);
    double n = quarters / 4.0, power = 1 / (n + 1), deepest = 0.01 * pow((n + 1) / 2.0, power);
    double duration = 2 * deepest * sqrt(G_PI) * tgamma(1 + power) / tgamma(0.5 + power);
    assert_near(lash_test_read(machine, "ball.x", 0.1), 0.1 - duration, 1e-9);
  }
}

static void test_hunt_crossley(void)
{
  static const char *const exponents[] = {"1", "1.5", "3", "20"};
  for (gsize i = 0; i < G_N_ELEMENTS(exponents); i++) {
    g_autoptr(LashMachine) machine = lash_test_machine(
        "'blocks': [{'id': 'wall', 'kind': 'shaft.world'}, {'id': 'rotor', 'kind': 'shaft.inertia', 'params': {'J': "
        "0.01, 'w0': 3}}, {'id': 'play', 'kind': 'shaft.backlash', 'params': {'b': 1, 'c': 1e4, 'exponent': %s, "
        "'depth': '2 mrad', 'law': 'hunt_crossley', 'alpha': '0.5 s/rad'}}], 'wires': [['wall.R', 'play.B'], "
        "['play.F', 'rotor.R']]",
        exponents[i]);
    double e = -lash_test_read(machine, "rotor.w", 0.3) / 3, a = 1.5;
    assert_near(a * (1 + e), log((1 + a) / (1 - a * e)), 1e-9);
    assert_near(lash_test_read(machine, "energy.lost", 0.3), 0.045 * (1 - e * e), 1e-9);
    g_assert_cmpfloat(e, >, 0.4);
    g_assert_cmpint(lash_catalogue_version_needed(machine->document), ==, 2);
  }
}

#define HANGING(start, params)                                                                                         \
  "'settings': {'start': '" start "', 'incline': '90 deg', 'gravity': 10}, 'blocks': [{'id': 'wall', 'kind': "         \
  "'rail.world'}, {'id': 'load', 'kind': 'rail.mass', 'params': {'m': 80}}, {'id': 'play', 'kind': 'rail.backlash', "  \
  "'params': {'b': 0, 'c': 1e6, " params "}}], 'wires': [['wall.R', 'play.B'], ['play.F', 'load.R']]"

/* 800 N are 8 times the force at the reference depth, which takes 4 times that depth. The tangent is 3·c there. */
static void test_loaded_flank(void)
{
  g_autoptr(LashMachine) settled = lash_test_machine(HANGING("settled", "'exponent': 1.5, 'depth': 1e-4"));
  g_autoptr(LashMachine) steady = lash_test_machine(HANGING("steady", "'exponent': 1.5, 'depth': 1e-4"));
  g_autoptr(LashMachine) unloaded = lash_test_machine(HANGING("assembled", "'exponent': 1.5, 'depth': 1e-4"));
  g_autoptr(LashMachine) damped = lash_test_machine(HANGING("settled", "'law': 'hunt_crossley', 'alpha': 2"));
  g_autoptr(GArray) modes = lash_linear_modes(damped->system, LASH_LINEAR_CLOSED, NULL);
  assert_near(lash_test_read(settled, "load.x", 0.1), -4e-4, 1e-9);
  assert_near(lash_test_read(steady, "load.x", 0.1), -4e-4, 1e-9);
  g_assert_cmpfloat(lash_test_read(settled, "play.contact", 0), ==, -1);
  g_assert_cmpfloat(lash_test_read(damped, "play.contact", 0), ==, -1);
  assert_near(highest_mode(settled), sqrt(3e6 / 80), 1e-9);
  assert_near(highest_mode(unloaded), sqrt(1e6 / 80), 1e-9);
  assert_near(g_array_index(modes, LashNaturalMode, 0).damping_ratio, 2 * 800 / (2 * sqrt(1e6 * 80)), 1e-9);
}

#define SPEED(id, value) "{'id': '" id "', 'kind': 'shaft.speed', 'params': {'value': " value "}}, "
#define HARMONICS                                                                                                      \
  "'c': 1e4, 'd': 0.5, 'teeth': 12, 'phase': 0.4, 'lash0': -0.01, 'ripple': [[1, 0.3, 0.2], [3, 0.1, -1]], 'error': "  \
  "[[1, '1 mrad', '30 deg'], [0.25, 2e-3, 0]]"

/* All members are driven in step, so the lash stays what it was. The input turns at 30 rad/s. */
static void test_harmonics(void)
{
  static const char *const trains[] = {
      SPEED("a", "40") SPEED("b", "25")
          SPEED("c", "10") "{'id': 'gear', 'kind': 'gear.box', 'params': {'ratio': 2, " HARMONICS
                           "}}], 'wires': [['a.R', 'gear.B'], ['b.R', 'gear.F'], ['c.R', 'gear.housing']]",
      SPEED("a", "50") SPEED("b", "20")
          SPEED("c", "10") "{'id': 'gear', 'kind': 'gear.planetary', 'params': {'ratio': 3, 'b': 0.004, " HARMONICS
                           "}}], 'wires': [['a.R', 'gear.sun'], ['b.R', 'gear.carrier'], ['c.R', 'gear.ring']]"};
  for (int i = 0; i < 2; i++) {
    g_autoptr(LashMachine) machine = lash_test_machine("'blocks': [%s", trains[i]);
    for (int k = 1; k < 5; k++) {
      double time = 0.037 * k, theta = 360 * time + 0.4;
      double stiffness = 1e4 * (1 + 0.3 * cos(theta + 0.2) + 0.1 * cos(3 * theta - 1));
      double error = 1e-3 * sin(theta + G_PI / 6) + 2e-3 * sin(theta / 4);
      double rate = 360 * (1e-3 * cos(theta + G_PI / 6) + 5e-4 * cos(theta / 4));
      assert_near(lash_test_read(machine, "gear.stiffness", time), stiffness, 1e-10);
      assert_near(lash_test_read(machine, "gear.error", time), error, 1e-9);
      assert_near(lash_test_read(machine, "gear.tau", time), stiffness * (0.01 - 0.002 * i + error) + 0.5 * rate, 1e-9);
      assert_near(lash_test_read(machine, "gear.loss_power", time), 0.5 * rate * rate, 1e-8);
      g_assert_cmpfloat_with_epsilon(lash_test_read(machine, "energy.error", time), 0, 1e-10);
    }
  }
}

/* With a contact ratio of 1.25 the stiffness is 1.6·c and 0.8·c, and each step does the work Δc·lash²/2. */
static void test_contact_ratio(void)
{
  for (int way = -1; way <= 1; way += 2) {
    g_autoptr(LashMachine) machine =
        lash_test_machine("'blocks': [" SPEED("a", "'%d rev/s'")
                              SPEED("b", "'%d rev/s'") "{'id': 'gear', 'kind': 'gear.box', 'params': "
                                                       "{'ratio': 1, 'c': 100, 'lash0': 0.1, 'teeth': 10, 'phase': '36 "
                                                       "deg', 'contact_ratio': 1.25}}], 'wires': "
                                                       "[['a.R', 'gear.B'], ['b.R', 'gear.F']]",
                          way, way);
    for (int k = 0; k < 12; k++) {
      double time = 0.023 * k, turns = 0.1 + 10 * way * time, stiffness = turns - floor(turns) < 0.25 ? 160 : 80;
      assert_near(lash_test_read(machine, "gear.stiffness", time), stiffness, 1e-14);
      assert_near(lash_test_read(machine, "gear.tau", time), -0.1 * stiffness, 1e-10);
      g_assert_cmpfloat_with_epsilon(lash_test_read(machine, "energy.input", time), (stiffness - 160) * 0.005, 1e-10);
    }
  }
}

/* A rounding short of a whole turn, it is in the stretch with two pairs that begins there. */
static void test_phase_of_whole_turns(void)
{
  g_autoptr(LashMachine) machine =
      lash_test_machine("'blocks': [{'id': 'a', 'kind': 'shaft.inertia', 'params': {'J': 1, 'w0': 1}}, {'id': 'b', "
                        "'kind': 'shaft.inertia', 'params': {'J': 1, 'w0': 1}},"
                        "{'id': 'gear', 'kind': 'gear.box', 'params': {'ratio': 1, 'c': 100, 'teeth': 10, 'phase': "
                        "-100.53096491487345, 'contact_ratio': 1.25}}],"
                        "'wires': [['a.R', 'gear.B'], ['b.R', 'gear.F']]");
  g_assert_cmpfloat_with_epsilon(lash_test_read(machine, "gear.stiffness", 0), 160, 1e-12);
}

#define HOIST(start, params)                                                                                           \
  "'settings': {'start': '" start "'}, 'blocks': [" SPEED(                                                             \
      "motor",                                                                                                         \
      "0") "{'id': 'gear', 'kind': 'gear.box', "                                                                       \
           "'params': {'ratio': 2, 'c': 1e4, 'b': 0.002" params                                                        \
           "}}, {'id': 'drum', 'kind': 'shaft.inertia', 'params': {'J': "                                              \
           "4}}, {'id': 'load', 'kind': 'shaft.torque', 'params': {'value': 50}}], 'wires': [['motor.R', 'gear.B'], "  \
           "['gear.F', 'drum.R'], ['drum.R', 'load.R']]"
#define UNEVEN ", 'teeth': 20, 'ripple': [[1, 0.25, 0]], 'error': [[1, 3e-4, '90 deg']]"

static void test_mean_values(void)
{
  g_autoptr(LashMachine) steady = lash_test_machine(HOIST("steady", UNEVEN));
  g_autoptr(LashMachine) settled = lash_test_machine(HOIST("settled", UNEVEN));
  g_autoptr(LashMachine) even = lash_test_machine(HOIST("settled", ""));
  assert_near(lash_test_read(steady, "gear.lash", 0), 0.001 + 50 / 1e4, 1e-10);
  assert_near(lash_test_read(settled, "gear.lash", 0.1), 0.001 + 3e-4 + 50 / 1.25e4, 1e-10);
  assert_near(highest_mode(settled), 50, 1e-10);
  g_assert_cmpfloat(lash_test_read(even, "gear.stiffness", 0.1), ==, 1e4);
  g_assert_cmpfloat(lash_test_read(even, "gear.error", 0.1), ==, 0);
  g_assert_cmpint(lash_catalogue_version_needed(even->document), ==, 1);
}

#define PRESS(start, lift)                                                                                             \
  "'settings': {'start': '" start "'}, 'blocks': [{'id': 'wheel', 'kind': 'shaft.inertia', 'params': {'J': 0.002, "    \
  "'phi0': '60 deg', 'w0': 10}}, {'id': 'cam', 'kind': 'gear.cam', 'params': {'c': 1e8, 'd': 1e4, 'lift': " lift       \
  "}}, {'id': 'ram', 'kind': 'rail.mass', 'params': {'m': 3, 'x0': 0.2}}, {'id': 'drive', 'kind': 'shaft.torque', "    \
  "'params': {'value': 0.5}}], 'wires': [['wheel.R', 'cam.B'], ['cam.F', 'ram.R'], ['drive.R', 'wheel.R']]"

/* For the start and for small motions, it is a gear whose ratio is its slope: 20 mm/rad. */
static void test_cam_as_gear(void)
{
  g_autoptr(LashMachine) machine = lash_test_machine(PRESS("steady", "'0.04*sin(phi)'"));
  g_autoptr(GArray) modes = lash_linear_modes(machine->system, LASH_LINEAR_CLOSED, NULL);
  double force = 3 * 0.02 * 0.5 / (0.002 + 3 * 0.02 * 0.02);
  assert_near(lash_test_read(machine, "ram.v", 0), 0.2, 1e-9);
  assert_near(lash_test_read(machine, "cam.lash", 0), -force / 1e8, 1e-5);
  assert_near(lash_test_read(machine, "cam.tau", 0), -0.02 * lash_test_read(machine, "cam.f", 0), 1e-5);
  assert_near(highest_mode(machine), sqrt(1e8 * (1.0 / 3 + 0.02 * 0.02 / 0.002)), 1e-5);
  g_assert_cmpfloat(g_array_index(modes, LashNaturalMode, 0).frequency, ==, 0);
}

/* A spring on the follower rolls a free cam to its least lift, where the follower is at rest. */
static void test_cam_rolls_to_its_start(void)
{
  g_autoptr(LashMachine) machine = lash_test_machine("'settings': {'start': 'steady'}, 'blocks': [{'id': 'wheel', "
                                                     "'kind': 'shaft.inertia', 'params': {'J': 0.01, 'phi0': "
                                                     "1, 'w0': 30}}, {'id': 'cam', 'kind': 'gear.cam', 'params': {'c': "
                                                     "1e6, 'd': 100, 'lift': '-0.01*cos(phi)'}}, {'id': "
                                                     "'ram', 'kind': 'rail.mass', 'params': {'m': 1, 'x0': 0}}, {'id': "
                                                     "'spring', 'kind': 'rail.spring', 'params': {'c': "
                                                     "1e4, 'rest': -0.02}}, {'id': 'wall', 'kind': 'rail.world'}], "
                                                     "'wires': [['wheel.R', 'cam.B'], ['cam.F', 'ram.R'], "
                                                     "['wall.R', 'spring.B'], ['spring.F', 'ram.R']]");
  g_assert_cmpfloat_with_epsilon(lash_test_read(machine, "wheel.phi", 0), 0, 1e-9);
  g_assert_cmpfloat_with_epsilon(lash_test_read(machine, "ram.v", 0), 0, 1e-9);
  assert_near(lash_test_read(machine, "cam.f", 0), (0.02 - 0.01 * (1 - cos(1))) / (1e-4 + 1e-6), 1e-9);
}

/* The periodic spline through 0, h, 0, −h at quarter turns is h·(3u − u³)/2 in the first, with u = 2φ/π. */
static void test_spline(void)
{
  static const char *const ends[] = {"", ", ['270 deg', -0.01]"};
  for (int i = 0; i < 4; i++) {
    double speed = i < 2 ? 10 : -10;
    g_autoptr(LashMachine) machine = lash_test_machine(
        "'blocks': [" SPEED("shaft",
                            "%d") "{'id': 'cam', 'kind': 'gear.cam', 'params': {'c': 100, 'lift': [['-90 deg', "
                                  "-0.01], [0, 0], ['90 deg', '10 mm'], ['180 deg', 0]%s]}}, {'id': 'wall', 'kind': "
                                  "'rail.world'}], 'wires': "
                                  "[['shaft.R', 'cam.B'], ['cam.F', 'wall.R']]",
        (int)speed, ends[i % 2]);
    for (int half_turns = 0; half_turns < 7; half_turns += 3) {
      double u = 0.4, time = (u / 2 + half_turns) * G_PI / 10, sign = half_turns % 2 == 0 ? 1 : -1;
      double lift = sign * copysign(0.005 * (3 * u - u * u * u), speed), slope = sign * 0.03 / G_PI * (1 - u * u);
      assert_near(lash_test_read(machine, "cam.lash", time), -lift, 1e-10);
      assert_near(lash_test_read(machine, "cam.v", time), -slope * speed, 1e-10);
      assert_near(lash_test_read(machine, "cam.tau", time), -100 * lift * slope, 1e-10);
    }
  }
}

/* A follower that only its weight holds down flies off where the cam slows faster than that: at cos φ = −g/(r·ω²). */
static void test_follower_jumps(void)
{
  g_autoptr(LashMachine) machine =
      lash_test_machine("'settings': {'start': 'settled', 'incline': '90 deg', 'gravity': 10}, 'blocks': [" SPEED(
          "shaft", "20") "{'id': "
                         "'cam', 'kind': 'gear.cam', 'params': {'c': 1e8, 'd': 1e4, 'one_sided': true, 'lash0': 0.001, "
                         "'lift': '0.05*(1 - "
                         "cos(phi))'}}, {'id': 'ram', 'kind': 'rail.mass', 'params': {'m': 1, 'x0': 0}}], 'wires': "
                         "[['shaft.R', 'cam.B'], "
                         "['cam.F', 'ram.R']]");
  double parting = 2 * G_PI / 3 / 20;
  assert_near(lash_test_read(machine, "ram.x", 0), -0.001 - 1e-7, 1e-10);
  assert_near(lash_test_read(machine, "cam.f", parting / 2), 20, 1e-3);
  assert_near(lash_test_read(machine, "ram.v", parting + 0.05), sqrt(3) / 2 - 0.5, 1e-4);
  g_assert_cmpfloat(lash_test_read(machine, "cam.contact", parting + 0.05), ==, 0);
}

/* An edit in Live mode leaves a cam its lash, and a mesh its angle. */
static void test_carrying_over(void)
{
  g_autoptr(LashMachine) before = lash_test_machine(PRESS("steady", "'0.04*sin(phi)'"));
  g_autoptr(LashMachine) after = lash_test_machine(PRESS("steady", "[[0, 0.1], [2, 0.13], [4, 0.09]]"));
  g_autoptr(LashRun) run = lash_run_new(before->system, NULL);
  double lash = read_in(run, before, "cam.lash", 0.05);
  g_autoptr(LashRun) carried = lash_run_new_carried(after->system, run, 0.05, 0.05);
  assert_near(read_in(carried, after, "cam.lash", 0.05), lash, 1e-8);

  g_autoptr(LashMachine) mesh = lash_test_load_machine("tests/blocks/cases/gear-contact-ratio.lash");
  g_autoptr(LashRun) whole = lash_run_new(mesh->system, &(LashRunOptions){.ledger = true});
  g_assert_true(lash_run_reach(whole, 0.003, NULL));
  g_autoptr(LashRun) rest = lash_run_new_carried(mesh->system, whole, 0.003, 0.003);
  assert_near(read_in(rest, mesh, "mesh.f", 0.005), read_in(whole, mesh, "mesh.f", 0.005), 1e-8);
  assert_near(read_in(rest, mesh, "energy.input", 0.005), read_in(whole, mesh, "energy.input", 0.005), 1e-10);
}

static void test_refusals(void)
{
  static const struct {
    const char *kind, *params, *words;
  } faults[] = {
      {"rack", "'radius': 1, 'c': 1, 'exponent': 0.5, 'depth': 1", "from 1 to"},
      {"rack", "'radius': 1, 'c': 1, 'exponent': 100, 'depth': 1", "from 1 to"},
      {"rack", "'radius': 1, 'c': 1, 'exponent': 2", "“depth”"},
      {"rack", "'radius': 1, 'c': 1, 'contact_ratio': 1.5", "“teeth”"},
      {"rack", "'radius': 1, 'teeth': 9, 'error': [[1, 1e-5, 0]]", "rigid teeth"},
      {"rack", "'radius': 1, 'c': 1, 'teeth': 9, 'contact_ratio': 0.8", "no teeth"},
      {"rack", "'radius': 1, 'c': 1, 'teeth': 9, 'contact_ratio': 1.5, 'ripple': [[1, 0.1, 0]]", "both"},
      {"rack", "'radius': 1, 'c': 1, 'teeth': 9, 'ripple': [[1, 0.6, 0], [2, 0.6, 3]]", "down to 0"},
      {"rack", "'radius': 1, 'c': 1, 'teeth': 9, 'ripple': [[0, 0.1, 0]]", "above 0"},
      {"rack", "'radius': 1, 'c': 1, 'teeth': 9, 'error': [[1, '2 deg', 0]]", "error.0.1"},
      {"rack", "'radius': 1, 'c': 1, 'teeth': 9, 'error': [[1, 0]]", "three"},
      {"cam", "'c': 1, 'lift': 'sin(time)'", "time"},
      {"cam", "'c': 1, 'lift': 'sqrt(phi - 1)'", "no value"},
      {"cam", "'c': 1, 'lift': [[0, 0], [90, 1]]", "more than one turn"},
      {"cam", "'c': 1, 'lift': [[1, 0], [1, 1]]", "must rise"},
      {"cam", "'c': 1, 'lift': [[0, 0], [1, 1], ['360 deg', 1]]", "where it began"},
      {"cam", "'c': 1, 'lift': 0, 'one_sided': true, 'b': 1", "one-sided"},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(faults); i++) {
    g_autoptr(LashDocument) document = lash_test_document(
        "'blocks': [" SPEED(
            "shaft",
            "1") "{'id': 'teeth', 'kind': 'gear.%s', 'params': {%s}}, {'id': 'ram', 'kind': "
                 "'rail.mass', 'params': {'m': 1, 'x0': 0}}], 'wires': [['shaft.R', 'teeth.B'], ['teeth.F', 'ram.R']]",
        faults[i].kind, faults[i].params);
    g_autoptr(LashMachine) machine = lash_machine_new(document);
    g_assert_null(machine->system);
    lash_assert_contains(((LashProblem *)machine->problems->pdata[0])->message, "“teeth");
    lash_assert_contains(((LashProblem *)machine->problems->pdata[0])->message, faults[i].words);
  }
}

/* After a tenth of a turn, the stiffness jumps from 667 to 1,333 N·m/rad, and the teeth's torque from 419 to 838 N·m.
 * Any torque between those comes to rest there. */
static void test_rests_on_a_jump_of_stiffness(void)
{
  static const char *const bodies[] = {"'kind': 'shaft.inertia', 'params': {'J': 0.01}",
                                       "'kind': 'shaft.torque', 'params': {'value': 0}"};

  for (gsize i = 0; i < G_N_ELEMENTS(bodies); i++) {
    g_autoptr(LashMachine) machine = lash_test_machine(
        "'blocks': [{'id': 'frame', 'kind': 'shaft.world'}, {'id': 'pinion', %s},"
        "  {'id': 'oil', 'kind': 'shaft.damper', 'params': {'d': 10}},"
        "  {'id': 'drive', 'kind': 'shaft.torque', 'params': {'value': 600}},"
        "  {'id': 'box', 'kind': 'gear.box', 'params': {'ratio': 1, 'c': 1000, 'teeth': 10, 'contact_ratio': 1.5}}],"
        "'wires': [['drive.R', 'pinion.R'], ['drive.R', 'box.B'], ['box.F', 'frame.R'], ['frame.R', 'oil.B'],"
        "          ['oil.F', 'drive.R']]",
        bodies[i]);

    g_assert_cmpfloat_with_epsilon(lash_test_read(machine, "drive.phi", 0.5), G_PI / 5, 1e-7);
  }
}

int main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/flanks/cradle", test_cradle);
  g_test_add_func("/flanks/depth-is-only-a-reference", test_depth_is_only_a_reference);
  g_test_add_func("/flanks/jump-of-stiffness", test_rests_on_a_jump_of_stiffness);
  g_test_add_func("/flanks/any-exponent", test_any_exponent);
  g_test_add_func("/flanks/hunt-crossley", test_hunt_crossley);
  g_test_add_func("/flanks/loaded-flank", test_loaded_flank);
  g_test_add_func("/flanks/harmonics", test_harmonics);
  g_test_add_func("/flanks/contact-ratio", test_contact_ratio);
  g_test_add_func("/flanks/phase-of-whole-turns", test_phase_of_whole_turns);
  g_test_add_func("/flanks/mean-values", test_mean_values);
  g_test_add_func("/flanks/cam-as-gear", test_cam_as_gear);
  g_test_add_func("/flanks/cam-rolls-to-its-start", test_cam_rolls_to_its_start);
  g_test_add_func("/flanks/spline", test_spline);
  g_test_add_func("/flanks/follower-jumps", test_follower_jumps);
  g_test_add_func("/flanks/carrying-over", test_carrying_over);
  g_test_add_func("/flanks/refusals", test_refusals);
  return g_test_run();
}
