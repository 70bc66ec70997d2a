/* Chains of every length up to several quads, whose names say nothing of their order. */
#include "engine/structure/lash-regime.h"
#include "lash-trial.h"

#define LONGEST 18
#define STIFFNESS 400.0
#define DAMPING 0.25

static int name_of(int place)
{
  return 7 * (place + 3) % 19;
}

/* In the normal mode with this many radians from each mass to the next. */
static double shape(int place, double angle)
{
  return cos(angle * (place + 0.5));
}

static LashMachine *new_chain(int n, bool is_ring, double angle, double damping)
{
  g_autoptr(GString) blocks = g_string_new("{'id': 'wall', 'kind': 'rail.world'}");
  g_autoptr(GString) wires = g_string_new(NULL);

  for (int i = 0; i < n; i++)
    g_string_append_printf(blocks, ", {'id': 'm%d', 'kind': 'rail.mass', 'params': {'m': 1, 'x0': 0, 'v0': %.17g}}",
                           name_of(i), shape(i, angle));
  for (int i = 0; i < n - !is_ring; i++) {
    g_string_append_printf(blocks, ", {'id': 'k%d', 'kind': 'rail.spring_damper', 'params': {'c': %g, 'd': %g}}",
                           name_of(i), STIFFNESS, damping);
    g_string_append_printf(wires, "%s['m%d.R', 'k%d.B'], ['k%d.F', 'm%d.R']", i > 0 ? ", " : "", name_of(i), name_of(i),
                           name_of(i), name_of((i + 1) % n));
  }
  return lash_test_machine("'blocks': [%s], 'wires': [%s]", blocks->str, wires->str);
}

static void test_neighbours_follow_one_another(void)
{
  for (int n = 2; n <= LONGEST; n++) {
    g_autoptr(LashMachine) machine = new_chain(n, false, 0, DAMPING);

    g_assert_cmpint(machine->system->elements.n, ==, n - 1);
    for (int element = 0; element < n - 1; element++) {
      const LashRows *laws = machine->system->loosest->laws;
      const int *first = laws->first + machine->system->elements.law[element];
      const LashEntry *ends = laws->entries + first[0];

      g_assert_cmpint(first[1] - first[0], ==, 2);
      g_assert_cmpint(ABS(ends[0].column - ends[1].column), ==, 1);
    }
  }
}

static void assert_normal_mode(int n, bool is_ring, double angle)
{
  g_autoptr(LashMachine) machine = new_chain(n, is_ring, angle, DAMPING);
  double share = 2 - 2 * cos(angle), decay = share * DAMPING / 2, omega = sqrt(share * STIFFNESS - decay * decay);
  double time = 1.7, speed = exp(-decay * time) * (cos(omega * time) - decay / omega * sin(omega * time));

  for (int i = 0; i < n; i++) {
    g_autofree char *signal = g_strdup_printf("m%d.v", name_of(i));

    g_assert_cmpfloat_with_epsilon(lash_test_read(machine, signal, time), speed * shape(i, angle), 1e-12);
  }
}

static void test_chains_keep_their_highest_mode(void)
{
  for (int n = 2; n <= LONGEST; n++)
    assert_normal_mode(n, false, G_PI * (n - 1) / n);
}

/* One element of a ring joins coordinates that are far apart. */
static void test_rings_keep_their_lowest_mode(void)
{
  for (int n = 3; n <= LONGEST; n++)
    assert_normal_mode(n, true, 2 * G_PI / n);
}

/* Only rounding excites the highest mode, so the steps grow until their series can hardly follow that. One that went
 * further would magnify it. */
static void test_long_steps_keep_rounding_small(void)
{
  for (int n = 2; n <= LONGEST; n++) {
    double angle = G_PI / n, omega = 2 * sqrt(STIFFNESS) * sin(angle / 2);
    g_autoptr(LashMachine) machine = new_chain(n, false, angle, 0);
    g_autoptr(LashRun) run = lash_run_new(machine->system, &(LashRunOptions){LASH_STEPPER_SERIES});
    g_autofree char *signal = g_strdup_printf("m%d.v", name_of(0));

    for (int time = 1; time <= 100; time++)
      g_assert_cmpfloat_with_epsilon(trial_read(machine, run, signal, time), cos(omega * time) * shape(0, angle),
                                     1e-11);
  }
}

int main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/chain/neighbours", test_neighbours_follow_one_another);
  g_test_add_func("/chain/highest-mode", test_chains_keep_their_highest_mode);
  g_test_add_func("/chain/ring", test_rings_keep_their_lowest_mode);
  g_test_add_func("/chain/long-steps", test_long_steps_keep_rounding_small);
  return g_test_run();
}
