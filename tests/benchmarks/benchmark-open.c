/* The processor time from a project's text to its first step and its schematic, for 10,000 blocks against 1,000. */
#include "draw/schematic/lash-schematic.h"
#include "engine/lash-run.h"
#include "formats/lash-project-file.h"
#include "support/lash-test.h"

#include <math.h>
#include <stdio.h>
#include <time.h>

#define ROUNDS 5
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

static double time_train(int n_blocks)
{
  g_autofree char *keys = lash_test_train_keys((n_blocks - 2) / 2);
  g_autofree char *text = lash_test_project_text(keys);
  Times best = {INFINITY, INFINITY, INFINITY};
  for (int round = 0; round < ROUNDS; round++)
    time_once(text, &best);
  printf("%d blocks: %.1f ms to open, %.1f ms to start, %.1f ms to lay out\n", n_blocks, best.opening, best.starting,
         best.laying_out);
  return best.opening + best.starting + best.laying_out;
}

int main(void)
{
  double few = time_train(1000);
  double ratio = time_train(10000) / few;
  printf("Ten times the blocks take %.1f times as long (goal %d)\n", ratio, GOAL);
  return ratio <= GOAL ? 0 : 1;
}
