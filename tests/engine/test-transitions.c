/* Sampled machines that go from tick to tick by a matrix, against closed forms. */
#include "base/lash-error.h"
#include "engine/lash-run-private.h"
#include "lash-trial.h"

#define PERIOD 1e-3
#define N_PERIODS 3000
/* m·v′ = held − d·v + a·sin(ω·t), where a controller holds kp·(1 − x) from tick to tick. */
#define MASS 2.0
#define DAMPING 3.0
#define AMPLITUDE 40.0
#define OMEGA 60.0
#define GAIN 500.0
#define SIMPSON_PARTS 16

typedef struct {
  double x, v;
} Motion;

static LashMachine *new_loop(double gain)
{
  return lash_test_machine(
      "'blocks': [{'id': 'wall', 'kind': 'rail.world'},"
      "  {'id': 'load', 'kind': 'rail.mass', 'params': {'m': %.17g, 'x0': 0}},"
      "  {'id': 'oil', 'kind': 'rail.damper', 'params': {'d': %.17g}},"
      "  {'id': 'shaker', 'kind': 'rail.force',"
      "   'params': {'value': {'wave': 'sine', 'amplitude': %.17g, 'frequency': %.17g}}},"
      "  {'id': 'goal', 'kind': 'signal.source', 'params': {'value': 1}},"
      "  {'id': 'pid', 'kind': 'signal.pid', 'params': {'kp': %.17g, 'period': %.17g}},"
      "  {'id': 'drive', 'kind': 'rail.force'}],"
      "'wires': [['wall.R', 'oil.B'], ['oil.F', 'load.R'], ['shaker.R', 'load.R'], ['drive.R', 'load.R'],"
      "  ['goal.y', 'pid.command'], ['load.x', 'pid.measured'], ['pid.y', 'drive.value']]",
      MASS, DAMPING, AMPLITUDE, OMEGA / (2 * G_PI), gain, PERIOD);
}

/* What the sine alone keeps going. */
static Motion shaken(double time)
{
  double scale = AMPLITUDE / (DAMPING * DAMPING + MASS * MASS * OMEGA * OMEGA), angle = OMEGA * time;

  return (Motion){-scale * (DAMPING * cos(angle) / OMEGA + MASS * sin(angle)),
                  scale * (DAMPING * sin(angle) - MASS * OMEGA * cos(angle))};
}

/* So long after the tick at this time. */
static Motion follow(Motion at_tick, double tick, double since)
{
  Motion before = shaken(tick), after = shaken(tick + since);
  double rate = DAMPING / MASS, steady = GAIN * (1 - at_tick.x) / DAMPING, excess = at_tick.v - before.v - steady;

  return (Motion){at_tick.x + (after.x - before.x) + steady * since - excess * expm1(-rate * since) / rate,
                  at_tick.v + (after.v - before.v) + excess * expm1(-rate * since)};
}

static double lose(Motion at_tick, double tick)
{
  double sum = 0;

  for (int i = 0; i <= SIMPSON_PARTS; i++) {
    double speed = follow(at_tick, tick, PERIOD * i / SIMPSON_PARTS).v;

    sum += (i == 0 || i == SIMPSON_PARTS ? 1 : 2 + 2 * (i % 2)) * DAMPING * speed * speed;
  }
  return sum * PERIOD / SIMPSON_PARTS / 3;
}

/* It is read within every seventh period. */
static void test_loop_follows_its_closed_form(void)
{
  g_autoptr(LashMachine) machine = new_loop(GAIN);
  g_autoptr(LashRun) run = lash_run_new(machine->system, &(LashRunOptions){.ledger = true});
  Motion motion = {0};
  double lost = 0;
  int n_transitions = 0;

  for (int k = 0; k < N_PERIODS; k++) {
    double tick = k * PERIOD, time = tick + 0.37 * PERIOD;

    g_assert_true(lash_run_reach(run, time, NULL));
    n_transitions += run->transition != NULL;
    if (k % 7 == 0) {
      g_assert_cmpfloat_with_epsilon(trial_read(machine, run, "energy.lost", tick), lost, 1e-9);
      g_assert_cmpfloat_with_epsilon(trial_read(machine, run, "energy.error", time), 0, 1e-10);
      g_assert_cmpfloat_with_epsilon(trial_read(machine, run, "load.x", time), follow(motion, tick, time - tick).x,
                                     1e-12);
      g_assert_cmpfloat_with_epsilon(trial_read(machine, run, "load.v", time), follow(motion, tick, time - tick).v,
                                     1e-11);
    }
    lost += lose(motion, tick);
    motion = follow(motion, tick, PERIOD);
  }
  g_assert_cmpint(n_transitions, >, 0.95 * N_PERIODS);
}

static void test_ledger_and_reading_change_nothing(void)
{
  g_autoptr(LashMachine) machine = lash_test_load_machine("data/examples/servo-axis.lash");
  g_autoptr(LashRun) read = lash_run_new(machine->system, &(LashRunOptions){.ledger = true});
  g_autoptr(LashRun) bare = lash_run_new(machine->system, NULL);
  int n_transitions = 0;

  for (int i = 0; i < N_PERIODS; i++) {
    trial_step(read);
    trial_step(bare);
    trial_read(machine, read, "energy.error", lash_run_step_start(read));
    n_transitions += bare->transition != NULL;
  }
  g_assert_cmpint(n_transitions, >, N_PERIODS / 2);
  g_assert_cmpmem(read->state->values, machine->system->channels.rate * sizeof(double), bare->state->values,
                  machine->system->channels.rate * sizeof(double));
}

/* x = 0.1·cos(ω·t), with a stop that is too soft to matter just short of its far end, and a clock. */
static LashMachine *new_grazing(double omega)
{
  return lash_test_machine(
      "'blocks': [{'id': 'wall', 'kind': 'rail.world'}, {'id': 'load', 'kind': 'rail.mass', 'params': {'m': 1, 'x0': "
      "0.1}},"
      "  {'id': 'spring', 'kind': 'rail.spring', 'params': {'c': %.17g}},"
      "  {'id': 'end', 'kind': 'rail.stop', 'params': {'c': 1e-9, 'rest': -0.099999999}},"
      "  {'id': 'sensor', 'kind': 'signal.sample', 'params': {'period': %.17g}}],"
      "'wires': [['wall.R', 'spring.B'], ['spring.F', 'load.R'], ['wall.R', 'end.B'], ['end.F', 'load.R'],"
      "  ['load.x', 'sensor.u']]",
      omega * omega, PERIOD);
}

/* Each touch lasts a few thousandths of a period. The fastest motion is too fast for any transition. */
static void test_touches_between_ticks_are_found(void)
{
  static const double omegas[] = {100, 400, 9000};

  for (gsize i = 0; i < G_N_ELEMENTS(omegas); i++) {
    g_autoptr(LashMachine) machine = new_grazing(omegas[i]);
    g_autoptr(LashRun) run = lash_run_new(machine->system, NULL);
    int n_touches = 0, n_transitions = 0;

    while (!lash_run_covers(run, 1)) {
      trial_step(run);
      n_touches += trial_touches(run);
      n_transitions += run->transition != NULL;
    }
    g_assert_cmpint(n_touches, ==, (int)(omegas[i] / (2 * G_PI) + 0.5));
    g_assert_cmpint(n_transitions > 0, ==, omegas[i] * PERIOD < 1);
    g_assert_cmpfloat_with_epsilon(trial_read(machine, run, "load.x", 1), 0.1 * cos(omegas[i]), 1e-11);
  }
}

/* A sine that turns by 3 rad in a period sets in at 1 s, and v = (1 − cos(ω·(t − 1)))·a/(m·ω). */
static void test_quick_waveform_is_left_to_the_series(void)
{
  const double omega = 3 / PERIOD;
  g_autoptr(LashMachine) machine =
      lash_test_machine("'blocks': [{'id': 'load', 'kind': 'rail.mass', 'params': {'m': 1}},"
                        "  {'id': 'shaker', 'kind': 'rail.force',"
                        "   'params': {'value': {'wave': 'sine', 'amplitude': %.17g, 'frequency': %.17g, 'start': 1}}},"
                        "  {'id': 'sensor', 'kind': 'signal.sample', 'params': {'period': %.17g}}],"
                        "'wires': [['shaker.R', 'load.R'], ['load.x', 'sensor.u']]",
                        omega, omega / (2 * G_PI), PERIOD);
  g_autoptr(LashRun) run = lash_run_new(machine->system, NULL);

  g_assert_true(lash_run_reach(run, 0.9, NULL));
  g_assert_nonnull(run->transition);
  g_assert_cmpfloat_with_epsilon(trial_read(machine, run, "load.v", 2), 1 - cos(omega), 1e-10);
}

static void test_divergence_is_reported(void)
{
  g_autoptr(LashMachine) machine = new_loop(1e5);
  g_autoptr(LashRun) run = lash_run_new(machine->system, NULL);
  g_autoptr(GError) error = NULL;

  g_assert_false(lash_run_reach(run, 100, &error));
  g_assert_error(error, LASH_ERROR, LASH_ERROR_RUN);
  /* It grows as e^(11.5·t), and so comes to 1e30 within 6 s. */
  g_assert_cmpfloat(lash_run_step_start(run), <, 7);
}

/* Each tick makes it 1.1 times as large, and it moves nothing. */
static void test_diverging_signal_is_reported(void)
{
  g_autoptr(LashMachine) machine = lash_test_machine(
      "'blocks': [{'id': 'one', 'kind': 'signal.source', 'params': {'value': 1}}, {'id': 'filter', 'kind': "
      "'signal.transfer',"
      "  'params': {'numerator': [1], 'denominator': [1, -1.1], 'period': 1}}], 'wires': [['one.y', 'filter.u']]");
  g_autoptr(LashRun) run = lash_run_new(machine->system, NULL);

  g_assert_false(lash_run_reach(run, 1e4, NULL));
  g_assert_cmpfloat_with_epsilon(lash_run_step_start(run), log(1e29) / log(1.1), 10);
}

/* The path acts only at the ticks, and so is no part of a step until that is read. */
static void test_sampled_source_is_read_between_ticks(const void *options)
{
  g_autoptr(LashMachine) machine = lash_test_machine(
      "'blocks': [{'id': 'path', 'kind': 'signal.source',"
      "   'params': {'value': {'wave': 'sine', 'amplitude': 2, 'frequency': 1}}},"
      "  {'id': 'hold', 'kind': 'signal.sample', 'params': {'period': 0.01}},"
      "  {'id': 'load', 'kind': 'rail.mass', 'params': {'m': 1}}, {'id': 'drive', 'kind': 'rail.force'}],"
      "'wires': [['path.y', 'hold.u'], ['hold.y', 'drive.value'], ['drive.R', 'load.R']]");
  g_autoptr(LashRun) run = lash_run_new(machine->system, options);
  int path = trial_probe(machine, "path.y").term[0].law;

  for (int tick = 0; tick < 200; tick++) {
    double time = 0.01 * tick + 0.007, angle = 2 * G_PI * time;

    g_assert_cmpfloat_with_epsilon(trial_read(machine, run, "hold.y", time), 2 * sin(2 * G_PI * 0.01 * tick), 1e-13);
    if (tick % 2 == 0) {
      g_autoptr(LashPose) pose = lash_run_pose(run, time);

      g_assert_cmpfloat_with_epsilon(pose->laws[path].waveform, 2 * sin(angle), 1e-12);
    }
    g_assert_cmpfloat_with_epsilon(trial_read(machine, run, "path.dy", time), 4 * G_PI * cos(angle), 1e-11);
  }
}

int main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/transitions/closed-form", test_loop_follows_its_closed_form);
  g_test_add_func("/transitions/reading", test_ledger_and_reading_change_nothing);
  g_test_add_func("/transitions/touches", test_touches_between_ticks_are_found);
  g_test_add_func("/transitions/quick-waveform", test_quick_waveform_is_left_to_the_series);
  g_test_add_func("/transitions/divergence", test_divergence_is_reported);
  g_test_add_func("/transitions/diverging-signal", test_diverging_signal_is_reported);
  trial_add("/transitions/sampled-source", test_sampled_source_is_read_between_ticks);
  return g_test_run();
}
