#include "support/lash-test.h"

char *lash_test_train_keys(int n_wagons)
{
  GString *keys = g_string_new(
      "'settings': {'stop': 60}, 'blocks': [{'id': 'wall', 'kind': 'rail.world'},"
      "{'id': 'at', 'kind': 'rail.initial_spacer', 'params': {'length0': 0}},"
      "{'id': 'pull', 'kind': 'rail.force', 'params': {'value': {'wave': 'ramp', 'height': 3e5, 'duration': 2}}}");

  for (int i = 0; i < n_wagons; i++) {
    g_string_append_printf(keys, ",{'id': 'w%d', 'kind': 'rail.mass_length', 'params': {'m': %d, 'length': 15}}", i,
                           60000 + 4000 * (7 * i % 11));
    if (i > 0)
      g_string_append_printf(
          keys, ",{'id': 'c%d', 'kind': 'rail.backlash', 'params': {'c': 2e7, 'd': 6e5, 'b': 0.025, 'rest': 1}}", i);
  }
  g_string_append_printf(keys, "], 'wires': [['wall.R', 'at.B'], ['at.F', 'w0.B'], ['w%d.F', 'pull.R']", n_wagons - 1);
  for (int i = 1; i < n_wagons; i++)
    g_string_append_printf(keys, ",['w%d.F', 'c%d.B'], ['c%d.F', 'w%d.B']", i - 1, i, i, i);
  g_string_append_c(keys, ']');
  return g_string_free(keys, FALSE);
}
