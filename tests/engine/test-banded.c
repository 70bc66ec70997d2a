/* A banded step against the same series found slice by slice, from the equations of motion and each node's own rule. */
#include "engine/lash-run-private.h"
#include "engine/structure/lash-rounding.h"
#include "lash-trial.h"

#define STEPS 150
/* Of the size of a form's terms. The two round differently, and a long step magnifies that before it cancels. */
#define AGREEMENT 1e-11

static void expand_in_slices(const LashStep *step, LashStep *sliced)
{
  sliced->start = step->start;
  sliced->span = step->span;
  sliced->n = step->n;
  memcpy(sliced->slices, step->slices, step->channels.rate * sizeof(double));
  lash_step_expand_inputs(sliced, step->start, step->n_inputs);
  for (int k = 0; k < step->n; k++) {
    if (k > 0)
      lash_step_integrate(sliced, k);
    lash_dynamics_derive(step->dynamics, lash_step_slice(sliced, k), (LashOrder){k, sliced->slices});
  }
  lash_step_measure(sliced);
  lash_step_cut(sliced, step->reach);
}

static void compare_form(const LashStep *step, const LashStep *sliced, int element, const LashForm *form)
{
  LashPolynomial trace, expected;
  double size;

  lash_step_form(step, element, form, &trace);
  lash_step_form(sliced, element, form, &expected);
  size = lash_form_size(step->dynamics, form, element, step->slices) + lash_polynomial_swing(&expected).size;
  for (int i = 1; i <= 2; i++)
    g_assert_cmpfloat_with_epsilon(lash_polynomial_value(&trace, i / 2.0), lash_polynomial_value(&expected, i / 2.0),
                                   AGREEMENT * size + 1e-20);
}

static void assert_bounded(LashStep *step, int channel)
{
  LashPolynomial trace;

  lash_step_channel(step, channel, &trace);
  g_assert_cmpfloat(lash_polynomial_swing(&trace).size, <=, (1 + 1e-12) * lash_step_spread(step, channel));
}

static void compare_elements(LashStep *step, LashStep *sliced)
{
  const LashSystem *system = step->dynamics->system;

  for (int element = 0; element < system->elements.n; element++) {
    const LashBehaviour *behaviour = &step->dynamics->behaviours[element];

    compare_form(step, sliced, element, &behaviour->force);
    for (const LashGuard *guard = behaviour->guards; guard < behaviour->guards + behaviour->n_guards; guard++) {
      compare_form(step, sliced, element, &guard->form);
      for (int i = 0; i < guard->form.n; i++) {
        assert_bounded(step, guard->form.channel[i]);
        assert_bounded(sliced, guard->form.channel[i]);
      }
    }
  }
  for (int channel = step->channels.state; channel < step->channels.speed; channel++)
    compare_form(step, sliced, 0, &(LashForm){.n = 1, .channel = {channel}, .weight = {1}});
  for (int i = 0; i < system->tape->n_results; i++)
    compare_form(step, sliced, 0, &(LashForm){.n = 1, .channel = {system->tape->results[i].channel}, .weight = {1}});
}

/* Returns how many of its first steps are banded. */
static int compare_run(const LashMachine *machine)
{
  g_autoptr(LashRun) run = lash_run_new(machine->system, &(LashRunOptions){LASH_STEPPER_SERIES});
  LashStep *sliced = lash_step_new(run->dynamics);
  int n_banded = 0;

  for (int i = 0; i < STEPS && !lash_run_covers(run, machine->stop); i++) {
    trial_step(run);
    if (run->transition != NULL || !run->step->is_banded)
      continue;
    expand_in_slices(run->step, sliced);
    compare_elements(run->step, sliced);
    n_banded++;
  }
  lash_step_free(sliced);
  return n_banded;
}

static void test_examples(void)
{
  g_auto(GStrv) paths = lash_test_files("data/examples", ".lash");
  int n_banded = 0;

  for (char **path = paths; *path != NULL; path++) {
    g_autoptr(LashMachine) machine = lash_test_load_machine(*path);

    g_test_message("%s", *path);
    n_banded += compare_run(machine);
  }
  g_assert_cmpint(n_banded, >, 10 * STEPS);
}

/* The second's products fill the first one's instruction, but read sines whose own is made after that. */
static void test_order(void)
{
  g_autoptr(LashMachine) machine =
      lash_test_machine("'settings': {'stop': 5}, 'blocks': ["
                        "{'id': 'first', 'kind': 'signal.formula', 'params': {'formula': 'sin(time)*sin(2*time)'}},"
                        "{'id': 'second', 'kind': 'signal.formula', 'params': {'formula': 'sin(3*time)*sin(4*time)/(2 "
                        "+ sin(5*time))'}}]");

  g_assert_cmpint(compare_run(machine), >, 10);
}

/* A linear sum that is too long for one instruction, and is integrated. */
static void test_long_sum(void)
{
  g_autoptr(GString) blocks = g_string_new(NULL), wires = g_string_new(NULL);

  for (int i = 1; i <= 5; i++) {
    g_string_append_printf(blocks,
                           ", {'id': 'wave%d', 'kind': 'signal.source',"
                           "'params': {'value': {'wave': 'sine', 'amplitude': 1, 'frequency': %d}}}",
                           i, i);
    g_string_append_printf(wires, ", ['wave%d.y', 'sum.u%d']", i, i);
  }

  g_autoptr(LashMachine) machine =
      lash_test_machine("'settings': {'stop': 5}, 'blocks': [{'id': 'integral', 'kind': 'signal.integrator'},"
                        "{'id': 'sum', 'kind': 'signal.sum', 'params': {'weights': [1, 2, 3, 4, 5]}}%s],"
                        "'wires': [['sum.y', 'integral.u']%s]",
                        blocks->str, wires->str);

  g_assert_cmpint(compare_run(machine), >, 10);
}

/* Both of the friction's functions are saturated at first, wake as the wheel turns round, and are saturated again. */
static void test_saturation(void)
{
  g_autoptr(LashMachine) machine = lash_test_machine(
      "'settings': {'stop': 3}, 'blocks': [{'id': 'wheel', 'kind': 'shaft.inertia', 'params': {'J': 1, 'w0': 10}},"
      "{'id': 'brake', 'kind': 'shaft.torque', 'params': {'value': -20}}, {'id': 'ground', 'kind': 'shaft.world'},"
      "{'id': 'seal', 'kind': 'shaft.friction', 'params': {'coulomb': 1, 'breakaway': 2, 'law': 'smooth'}}],"
      "'wires': [['brake.R', 'wheel.R'], ['seal.B', 'ground.R'], ['seal.F', 'wheel.R']]");
  g_autoptr(LashRun) run = lash_run_new(machine->system, &(LashRunOptions){LASH_STEPPER_SERIES});
  const LashTape *tape = machine->system->tape;
  int n_changes = 0;
  bool was_moving = false;

  g_assert_cmpint(compare_run(machine), >, 10);
  while (!lash_run_covers(run, machine->stop)) {
    bool is_moving;

    trial_step(run);
    is_moving = run->step->expansions[tape->results[0].channel].n > 0;
    n_changes += is_moving != was_moving;
    was_moving = is_moving;
  }
  g_assert_cmpint(n_changes, ==, 2);
}

int main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/banded/examples", test_examples);
  g_test_add_func("/banded/order", test_order);
  g_test_add_func("/banded/long-sum", test_long_sum);
  g_test_add_func("/banded/saturation", test_saturation);
  return g_test_run();
}
