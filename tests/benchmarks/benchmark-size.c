/* The processor time and the memory of "lashline-cli run", which the first argument names, for ten times the wagons. */
#include "lash-cost.h"
#include "support/lash-test.h"

#include <glib/gstdio.h>
#include <stdio.h>

#define GOAL 12

static LashCost measure(const char *program, int n_wagons)
{
  g_autofree char *keys = lash_test_train_keys(n_wagons);
  g_autofree char *text = lash_test_project_text(keys);
  g_autofree char *path = NULL;
  g_assert_true(g_close(g_file_open_tmp("train-XXXXXX.lash", &path, NULL), NULL));
  g_assert_true(g_file_set_contents(path, text, -1, NULL));
  const char *argv[] = {program, "run", path, "--interval", "0.3", "--signals", "w99.v", "--output", "/dev/null", NULL};
  LashCost least = lash_cost_of(argv);
  g_unlink(path);
  printf("A train of %d wagons: %.1f ms, %.1f MB\n", n_wagons, 1e3 * least.seconds, least.megabytes);
  return least;
}

int main(int argc, char **argv)
{
  g_assert_cmpint(argc, ==, 2);
  LashCost small = measure(argv[1], 100);
  LashCost large = measure(argv[1], 1000);
  double time = large.seconds / small.seconds;
  double memory = large.megabytes / small.megabytes;
  printf("Ten times the wagons take %.1f times as long, and %.1f times the memory (goal %d)\n", time, memory, GOAL);
  return time <= GOAL && memory <= GOAL ? 0 : 1;
}
