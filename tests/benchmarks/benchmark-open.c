/* The processor time from a project's text to its first step and its schematic, for 10,000 blocks against 1,000. */
#include "draw/schematic/lash-schematic.h"
#include "engine/lash-run.h"
#include "formats/lash-project-file.h"
#include "support/lash-test.h"

#include <math.h>
#include <stdio.h>
#include <time.h>

#define ROUNDS 9
#define GOAL 15

typedef struct {
  double opening, starting, laying_out; /* In ms. */
} Times;

static double lap(clock_t *began)
{
  clock_t before = *began;
  *began = clock();
  return 1e3 * (double)(*began - before) / CLOCKS_PER_SEC;
}

static void time_once(const char *text, Times *best)
{
  clock_t began = clock();
  g_autoptr(LashDocument) document = lash_project_file_read(text, -1, NULL);
  best->opening = fmin(best->opening, lap(&began));
  g_autoptr(LashMachine) machine = lash_machine_new(document);
  g_autoptr(LashRun) run = lash_run_new(machine->system, NULL);
  g_assert_true(lash_run_step(run, NULL));
  best->starting = fmin(best->starting, lap(&began));
  g_autoptr(LashSchematic) schematic = lash_schematic_new(document);
  best->laying_out = fmin(best->laying_out, lap(&began));
}

static char *train_keys(int n_blocks)
{
  return lash_test_train_keys((n_blocks - 2) / 2);
}

/* Each mass hangs by a spring from one before it, and bears so many in its turn. */
static char *tree_keys(int n_blocks, int branches)
{
  GString *keys = g_string_new("'blocks': [{'id': 'm0', 'kind': 'rail.mass', 'params': {'m': 1, 'v0': 1}}");
  for (int i = 1; i < n_blocks / 2; i++)
    g_string_append_printf(keys,
                           ",{'id': 'm%d', 'kind': 'rail.mass', 'params': {'m': 1}},"
                           "{'id': 's%d', 'kind': 'rail.spring', 'params': {'c': 1000}}",
                           i, i);
  g_string_append(keys, "], 'wires': [");
  for (int i = 1; i < n_blocks / 2; i++)
    g_string_append_printf(keys, "%s['m%d.R', 's%d.B'], ['s%d.F', 'm%d.R']", i > 1 ? "," : "", (i - 1) / branches, i, i,
                           i);
  g_string_append(keys, "]");
  return g_string_free(keys, FALSE);
}

static char *forked_keys(int n_blocks)
{
  return tree_keys(n_blocks, 2);
}

static char *bushy_keys(int n_blocks)
{
  return tree_keys(n_blocks, 8);
}

static char *make_text(char *(*make_keys)(int n_blocks), int n_blocks)
{
  g_autofree char *keys = make_keys(n_blocks);
  return lash_test_project_text(keys);
}

static double report(int n_blocks, Times best)
{
  printf("%d blocks: %.1f ms to open, %.1f ms to start, %.1f ms to lay out\n", n_blocks, best.opening, best.starting,
         best.laying_out);
  return best.opening + best.starting + best.laying_out;
}

/* The sizes take turns, so that a slow spell of the machine meets both. */
static bool compare_sizes(const char *name, char *(*make_keys)(int n_blocks))
{
  g_autofree char *small = make_text(make_keys, 1000), *large = make_text(make_keys, 10000);
  Times few = {INFINITY, INFINITY, INFINITY}, many = few;
  for (int round = 0; round < ROUNDS; round++) {
    time_once(small, &few);
    time_once(large, &many);
  }
  printf("%s\n", name);
  double base = report(1000, few), ratio = report(10000, many) / base;
  printf("Ten times the blocks take %.1f times as long (goal %d)\n", ratio, GOAL);
  return ratio <= GOAL;
}

int main(void)
{
  bool met = compare_sizes("A train", train_keys);
  met &= compare_sizes("A tree of two branches at each mass", forked_keys);
  met &= compare_sizes("A tree of eight branches at each mass", bushy_keys);
  return met ? 0 : 1;
}
