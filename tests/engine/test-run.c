#include "base/lash-error.h"
#include "lash-trial.h"

#define N_STEPS 2500

/* A slow mass on a light one, whose own motion dies away within microseconds. */
#define STIFF                                                                                                          \
  "'blocks': [{'id': 'wall', 'kind': 'rail.world'}, {'id': 'load', 'kind': 'rail.mass', 'params': {'m': 1, 'v0': 1}}," \
  "  {'id': 'tip', 'kind': 'rail.mass', 'params': {'m': 1e-6, 'v0': 1}},"                                              \
  "  {'id': 'soft', 'kind': 'rail.spring', 'params': {'c': 100.0001}},"                                                \
  "  {'id': 'hard', 'kind': 'rail.spring_damper', 'params': {'c': 1e8, 'd': 20}}],"                                    \
  "'wires': [['wall.R', 'soft.B'], ['soft.F', 'load.R'], ['load.R', 'hard.B'], ['hard.F', 'tip.R']]"

static void assert_same_step(LashRun *run, LashRun *other)
{
  double end = lash_run_step_end(run);
  g_autoptr(LashPose) pose = lash_run_pose(run, end);
  g_autoptr(LashPose) other_pose = lash_run_pose(other, end);

  g_assert_cmpfloat(lash_run_step_end(other), ==, end);
  for (int point = 0; point < pose->n_points; point++)
    g_assert_cmpfloat(pose->position[point], ==, other_pose->position[point]);
  for (int law = 0; law < pose->n_laws; law++)
    g_assert_cmpfloat(pose->laws[law].force, ==, other_pose->laws[law].force);
}

/* One run is read at every step. The other is never read between the comparisons, and is restored before each. */
static void replay(const LashMachine *machine, LashStepper stepper)
{
  LashRunOptions options = {stepper};
  g_autoptr(LashRun) run = lash_run_new(machine->system, &options);
  g_autoptr(LashRun) other = lash_run_new(machine->system, &options);
  g_autoptr(LashCheckpoint) checkpoint = lash_run_checkpoint(run);
  int behind = 0;

  for (int i = 0; i < N_STEPS && !lash_run_covers(run, machine->stop); i++) {
    LashCheckpoint *next;

    trial_step(run);
    lash_pose_free(lash_run_pose(run, lash_run_step_start(run)));
    next = ++behind >= 7 ? lash_run_checkpoint(run) : NULL;
    if (next == NULL)
      continue;
    lash_run_restore(other, checkpoint);
    for (; behind > 0; behind--)
      trial_step(other);
    assert_same_step(run, other);
    lash_checkpoint_free(checkpoint);
    checkpoint = next;
  }
}

static void test_checkpoints_replay_bit_for_bit(void)
{
  g_auto(GStrv) paths = lash_test_files("data/examples", ".lash");
  g_autoptr(LashMachine) stiff = lash_test_machine(STIFF);

  g_assert_cmpuint(g_strv_length(paths), >, 0);
  for (GStrv path = paths; *path != NULL; path++) {
    g_autoptr(LashMachine) machine = lash_test_load_machine(*path);

    replay(machine, LASH_STEPPER_AUTO);
    replay(machine, LASH_STEPPER_CVODE);
  }
  replay(stiff, LASH_STEPPER_AUTO);
}

static void assert_pose_is_read(LashRun *run, double time)
{
  g_autoptr(LashPose) pose = lash_run_pose(run, time);
  double largest = 0;

  for (int law = 0; law < pose->n_laws; law++)
    largest = fmax(largest, fabs(pose->laws[law].force));
  for (int law = 0; law < pose->n_laws; law++) {
    const LashProbe gap = lash_probe(law, LASH_ASPECT_GAP), rate = lash_probe(law, LASH_ASPECT_RATE);
    const LashProbe force = lash_probe(law, LASH_ASPECT_FORCE);

    g_assert_cmpfloat_with_epsilon(pose->laws[law].gap, lash_run_read(run, &gap, time), 1e-11);
    g_assert_cmpfloat_with_epsilon(pose->laws[law].rate, lash_run_read(run, &rate, time), 1e-10);
    g_assert_cmpfloat_with_epsilon(pose->laws[law].force, lash_run_read(run, &force, time), 1e-9 * (largest + 1));
  }
}

/* A pose comes from the values at its instant, and a reading from a polynomial. */
static void test_poses_agree_with_readings(const void *options)
{
  g_auto(GStrv) paths = lash_test_files("data/examples", ".lash");

  for (GStrv path = paths; *path != NULL; path++) {
    g_autoptr(LashMachine) machine = lash_test_load_machine(*path);
    g_autoptr(LashRun) run = lash_run_new(machine->system, options);

    for (int i = 0; i < 200 && !lash_run_covers(run, machine->stop); i++) {
      trial_step(run);
      if (i % 20 == 0)
        assert_pose_is_read(run, 0.3 * lash_run_step_start(run) + 0.7 * lash_run_step_end(run));
    }
  }
}

/* Its teeth are stiff but hardly damped, which keeps CVODE's steps far shorter than those of the series. */
static void test_auto_soon_gives_up_on_cvode(void)
{
  g_autoptr(LashMachine) machine = lash_test_load_machine("data/examples/anti-backlash-gear.lash");
  g_autoptr(LashRun) run = lash_run_new(machine->system, NULL);
  g_autoptr(LashRun) series = lash_run_new(machine->system, &(LashRunOptions){LASH_STEPPER_SERIES});
  int n_steps = 0, n_series_steps = 0;

  for (; !lash_run_covers(run, machine->stop); n_steps++)
    trial_step(run);
  for (; !lash_run_covers(series, machine->stop); n_series_steps++)
    trial_step(series);
  g_assert_cmpint(n_steps, <, 2 * n_series_steps);
}

/* The series alone would need over a million steps. */
static void test_auto_goes_over_to_cvode(void)
{
  g_autoptr(LashMachine) machine = lash_test_machine(STIFF);
  g_autoptr(LashRun) run = lash_run_new(machine->system, NULL);
  int n_steps = 0;

  for (; !lash_run_covers(run, 1); n_steps++)
    trial_step(run);
  g_assert_cmpint(n_steps, <, 20000);
  trial_assert_near(trial_read(machine, run, "load.x", 1), sin(10) / 10, 1e-8);
}

/* Smooth friction is flat to the last bit at speed, so its series gives no warning of the halt. m·v′ = −F·tanh(a·v) has
 * sinh(a·v) = sinh(a·v0)·exp(−a·F·t/m). */
static void test_series_finds_a_steep_rise(void)
{
  g_autoptr(LashMachine) machine = lash_test_machine("'blocks': [{'id': 'sled', 'kind': 'rail.mass_friction', "
                                                     "'params': {'m': 1, 'mu': 1, 'v0': 3, 'law': 'smooth'}}]");
  g_autoptr(LashRun) run = lash_run_new(machine->system, &(LashRunOptions){LASH_STEPPER_SERIES});

  for (int i = 0; i < 8; i++) {
    double time = 0.29 + 0.003 * i;

    trial_assert_near(trial_read(machine, run, "sled.v", time), asinh(exp(300 - 981 * time) / 2) / 100, 1e-9);
  }
}

/* From the middle of the spring, x″ = −x³ has only every fourth power of t. Its energy gives the amplitude ⁴√2, which
 * it reaches after ⁴√2·∫ du/√(1 − u⁴) from 0 to 1, which is half of the lemniscate constant. */
static void test_cubic_spring(const void *options)
{
  g_autoptr(LashMachine) machine =
      lash_test_machine("'blocks': [{'id': 'bob', 'kind': 'rail.mass', 'params': {'m': 1, 'v0': 1}}, {'id': 'pull', "
                        "'kind': 'rail.force'},"
                        "  {'id': 'law', 'kind': 'signal.formula', 'params': {'formula': '-(u1^3)'}}],"
                        "'wires': [['pull.R', 'bob.R'], ['bob.x', 'law.u1'], ['law.y', 'pull.value']]");
  g_autoptr(LashRun) run = lash_run_new(machine->system, options);
  double amplitude = pow(2, 0.25);

  trial_assert_near(trial_read(machine, run, "bob.x", amplitude * 2.6220575542921198 / 2), amplitude, 1e-7);
}

/* Through its lag, a servo that sees a ramp moves the load by kp·t⁴/(24·lag·m) at first, which is all that CVODE has to
 * measure its errors against. */
static void test_nonlinear_motion_of_high_order(void)
{
  g_autoptr(LashMachine) machine = lash_test_machine(
      "'blocks': [{'id': 'sled', 'kind': 'rail.mass_friction', 'params': {'m': 1, 'mu': 0.001, 'law': 'smooth'}},"
      "  {'id': 'axis', 'kind': 'rail.servo', 'params': {'kp': 24, 'lag': 1,"
      "                                                  'command': {'wave': 'ramp', 'height': 1, 'duration': 1}}}],"
      "'wires': [['axis.R', 'sled.R']]");

  trial_assert_near(lash_test_read(machine, "sled.x", 1e-3), 1e-12, 1e-3);
}

/* 3·0.1 is not the double nearest to 0.3. */
static void test_sample_on_a_jump_is_after_it(const void *options)
{
  g_autoptr(LashMachine) machine =
      lash_test_machine("'blocks': [{'id': 'load', 'kind': 'rail.mass', 'params': {'m': 1}},"
                        "  {'id': 'push', 'kind': 'rail.force', 'params': {'value': {'wave': 'step', 'height': 2,"
                        "                                                            'start': 0.30000000000000004}}}],"
                        "'wires': [['push.R', 'load.R']]");
  g_autoptr(LashRun) run = lash_run_new(machine->system, options);

  g_assert_cmpfloat(trial_read(machine, run, "load.a", 0.3 - 1e-12), ==, 0);
  g_assert_cmpfloat(trial_read(machine, run, "load.a", 0.3), ==, 2);
}

#define PAIR                                                                                                           \
  "'blocks': [{'id': 'one', 'kind': 'rail.mass', 'params': {'m': 1, 'v0': %d}},"                                       \
  "  {'id': 'two', 'kind': 'rail.mass', 'params': {'m': 3}}, {'id': 'link', %s}],"                                     \
  "'wires': [['one.R', 'link.B'], ['link.F', 'two.R']]"

/* A spacer of 2 m between masses that are 4 m apart keeps their centre and their momentum. */
static void test_carries_into_a_new_constraint(void)
{
  g_autoptr(LashMachine) loose = lash_test_machine(PAIR, -4, "'kind': 'rail.motion_sensor'");
  g_autoptr(LashMachine) tied = lash_test_machine(PAIR, 0, "'kind': 'rail.spacer', 'params': {'length': 2}");
  g_autoptr(LashRun) before = lash_run_new(loose->system, &(LashRunOptions){.ledger = true});
  g_autoptr(LashRun) run = NULL;

  trial_assert_near(trial_read(loose, before, "one.x", 1), -4, 1e-14);
  run = lash_run_new_carried(tied->system, before, 1, 1);
  trial_assert_near(trial_read(tied, run, "one.x", 1), -2.5, 1e-14);
  trial_assert_near(trial_read(tied, run, "two.v", 2), -1, 1e-14);
  trial_assert_near(trial_read(tied, run, "energy.input", 2), 2.0 - 8, 1e-14);
  g_assert_cmpfloat_with_epsilon(trial_read(tied, run, "energy.error", 2), 0, 1e-13);
}

int main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/run/checkpoints", test_checkpoints_replay_bit_for_bit);
  trial_add("/run/poses", test_poses_agree_with_readings);
  g_test_add_func("/run/auto-gives-up", test_auto_soon_gives_up_on_cvode);
  g_test_add_func("/run/auto", test_auto_goes_over_to_cvode);
  g_test_add_func("/run/series-finds-a-steep-rise", test_series_finds_a_steep_rise);
  trial_add("/run/cubic-spring", test_cubic_spring);
  g_test_add_func("/run/high-order", test_nonlinear_motion_of_high_order);
  trial_add("/run/sample-on-a-jump", test_sample_on_a_jump_is_after_it);
  g_test_add_func("/run/carried", test_carries_into_a_new_constraint);
  return g_test_run();
}
