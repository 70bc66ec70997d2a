#include "lash-trial.h"

#define IN_A_GAP                                                                                                       \
  "'blocks': [{'id': 'wall', 'kind': 'rail.world'},"                                                                   \
  "           {'id': 'play', 'kind': 'rail.backlash', 'params': {%s}},"                                                \
  "           {'id': 'load', 'kind': 'rail.mass', 'params': {%s}}],"                                                   \
  "'wires': [['wall.R', 'play.B'], ['play.F', 'load.R']]"

/* Each impact takes half a period of the contact spring, and each flight b/v. */
static void test_rattle_keeps_its_energy(void)
{
  g_autoptr(LashMachine) machine = lash_test_machine(IN_A_GAP, "'c': 1e4, 'b': 0.002", "'m': 1, 'v0': 0.47");
  g_autoptr(LashRun) run = lash_run_new(machine->system, NULL);
  double flight = 0.002 / 0.47, now, energy;
  int n_impacts = 100000;

  for (int count = 0; count < n_impacts; count += trial_touches(run))
    trial_step(run);
  now = lash_run_step_start(run);
  energy = trial_read(machine, run, "energy.kinetic", now) + trial_read(machine, run, "energy.potential", now);
  g_test_message("The energy is off by %.1e of itself.", energy / (0.47 * 0.47 / 2) - 1);
  trial_assert_near(energy, 0.47 * 0.47 / 2, 1e-9);
  trial_assert_near(now, flight / 2 + (n_impacts - 1) * (flight + G_PI / 100), 1e-9);
}

static void test_bounces_to_rest(const void *options)
{
  const char *laws[] = {"jump", "continuous"};

  for (gsize i = 0; i < G_N_ELEMENTS(laws); i++) {
    g_autoptr(LashMachine) machine =
        lash_test_machine("'settings': {'incline': '90 deg'},"
                          "'blocks': [{'id': 'floor', 'kind': 'rail.world'},"
                          "           {'id': 'seat', 'kind': 'rail.stop', 'params': {'c': 1e6, 'd': 200, 'law': '%s'}},"
                          "           {'id': 'ball', 'kind': 'rail.mass', 'params': {'m': 2, 'x0': 0.5}}],"
                          "'wires': [['floor.R', 'seat.B'], ['seat.F', 'ball.R']]",
                          laws[i]);
    g_autoptr(LashRun) run = lash_run_new(machine->system, options);

    trial_assert_near(trial_read(machine, run, "seat.f", 20), 2 * 9.81, 1e-8);
    g_assert_cmpfloat_with_epsilon(trial_read(machine, run, "ball.v", 20), 0, 1e-10);
    trial_assert_near(trial_read(machine, run, "energy.lost", 20), 2 * 9.81 * (0.5 + 2 * 9.81 / 2e6), 1e-8);
  }
}

/* Thrown up so that it would pass the flank by 1e-10 m, it touches for 2·√(2·1e-10/g), which is 9 µs. */
static void test_finds_a_brief_graze(const void *options)
{
  char speed[G_ASCII_DTOSTR_BUF_SIZE];
  g_autofree char *load =
      g_strdup_printf("'m': 1, 'v0': %s", g_ascii_dtostr(speed, sizeof speed, sqrt(2 * 9.81 * (0.001 + 1e-10))));
  g_autoptr(LashMachine) machine =
      lash_test_machine("'settings': {'incline': '90 deg'}," IN_A_GAP, "'c': 1e4, 'b': 0.002", load);
  g_autoptr(LashRun) run = lash_run_new(machine->system, options);
  double began;

  do
    trial_step(run);
  while (trial_touches(run) == 0);
  began = lash_run_step_start(run);
  g_assert_cmpfloat_with_epsilon(began, sqrt(2 * 0.001 / 9.81), 1e-5);
  while (trial_read(machine, run, "play.contact", lash_run_step_start(run)) != 0)
    trial_step(run);
  trial_assert_near(lash_run_step_start(run) - began, 2 * sqrt(2e-10 / 9.81), 0.01);
}

/* At rest on a flank, a force that only grows from zero decides at once whether it touches. */
static void test_starts_on_a_flank(const void *options)
{
  for (int sign = -1; sign <= 1; sign += 2) {
    g_autoptr(LashMachine) machine = lash_test_machine(
        "'blocks': [{'id': 'wall', 'kind': 'rail.world'}, {'id': 'seat', 'kind': 'rail.stop', 'params': {'c': 100}},"
        "  {'id': 'load', 'kind': 'rail.mass', 'params': {'m': 1}},"
        "  {'id': 'push', 'kind': 'rail.force', 'params': {'value': {'wave': 'ramp', 'height': %d, 'duration': 1}}}],"
        "'wires': [['wall.R', 'seat.B'], ['seat.F', 'load.R'], ['push.R', 'load.R']]",
        sign);
    g_autoptr(LashRun) run = lash_run_new(machine->system, options);

    g_assert_cmpfloat(trial_read(machine, run, "seat.contact", 0), ==, MIN(sign, 0));
    trial_assert_near(trial_read(machine, run, "load.x", 0.5), sign > 0 ? 0.125 / 6 : (sin(5) / 10 - 0.5) / 100, 1e-8);
  }
}

int main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/contact/rattle-keeps-its-energy", test_rattle_keeps_its_energy);
  trial_add("/contact/bounces-to-rest", test_bounces_to_rest);
  trial_add("/contact/graze", test_finds_a_brief_graze);
  trial_add("/contact/starts-on-a-flank", test_starts_on_a_flank);
  return g_test_run();
}
