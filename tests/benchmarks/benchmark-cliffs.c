/* Changes to a model that must not make its run much slower. Each is timed from the document to the end of the run, as
 * an edit is. */
#include "lash-across.h"
#include "lash-solve-time.h"

#define ROUNDS 5

static bool smooth_friction(void)
{
  g_autoptr(LashDocument) servo = lash_test_load("data/examples/hunting-servo.lash");
  g_autoptr(LashDocument) sticking =
      lash_add_across(servo, "shaft", "friction", "{'coulomb': 0.3, 'breakaway': 0.4}", "load.R");
  g_autoptr(LashDocument) smooth =
      lash_add_across(servo, "shaft", "friction", "{'coulomb': 0.3, 'breakaway': 0.4, 'law': 'smooth'}", "load.R");

  return lash_solve_compare("the hunting servo with smooth friction", sticking, smooth, true, ROUNDS, 10);
}

/* The damper takes the fan's torque at the last speed. */
static bool fan(void)
{
  g_autoptr(LashDocument) with_fan = lash_test_load("tests/benchmarks/gearbox-fan.lash");
  g_autoptr(LashDocument) bare = lash_document_copy(with_fan);

  for (int i = 0; i < 2; i++)
    lash_document_remove_wire(bare, lash_document_n_wires(bare) - 1);
  lash_document_remove_block(bare, lash_document_index_of(bare, "fan"));
  g_autoptr(LashDocument) damped = lash_add_across(bare, "shaft", "damper", "{'d': 7}", "j2.R");
  return lash_solve_compare("gearbox-fan", damped, with_fan, true, 3, 3);
}

static LashSolveTime time_chain(int n)
{
  g_autoptr(GString) blocks = g_string_new(NULL), wires = g_string_new(NULL);

  for (int i = 1; i <= n; i++) {
    g_string_append_printf(blocks,
                           ", {'id': 'm%d', 'kind': 'rail.mass_friction', 'params': {'m': 1, 'mu': 0.1}},"
                           "{'id': 'k%d', 'kind': 'rail.spring_damper', 'params': {'c': 1e6, 'd': 10}}",
                           i, i);
    g_string_append_printf(wires, ", ['m%d.R', 'k%d.B'], ['k%d.F', 'm%d.R']", i - 1, i, i, i);
  }
  g_autoptr(LashDocument) chain =
      lash_test_document("'settings': {'stop': 1}, 'blocks': [{'id': 'm0', 'kind': 'rail.world'},"
                         "{'id': 'push', 'kind': 'rail.force', 'params': {'value': {'wave': 'sine', 'amplitude': 1000, "
                         "'frequency': 5}}}%s],"
                         "'wires': [['push.R', 'm%d.R']%s]",
                         blocks->str, n, wires->str);
  return lash_solve_time(chain, false);
}

static bool friction_chain(void)
{
  LashSolveTime few = time_chain(100), many = time_chain(1000);
  double ratio = many.time / many.n_events / (few.time / few.n_events);

  printf("1,000 sliding masses: %.0f ms for %d events against %.0f ms for %d: %.1f times for each (goal 15)\n",
         many.time, many.n_events, few.time, few.n_events, ratio);
  return ratio <= 15;
}

int main(void)
{
  g_autoptr(LashDocument) humming = lash_test_load("tests/benchmarks/undamped-rest.lash");
  LashSolveTime hum = lash_solve_time(humming, false);
  bool holds = smooth_friction();

  printf("undamped-rest: %.0f ms in %d steps\n", hum.time, hum.n_steps);
  holds &= fan();
  holds &= friction_chain();
  return holds ? 0 : 1;
}
