#include "engine/start/lash-wired-start.h"

#include "engine/start/lash-start.h"
#include "engine/tape/lash-operating-point.h"

#include <string.h>

/* A signal may read the machine, and so another such motion. Each round places one more link of that chain. */
static int count_wired(const LashSystem *system)
{
  int n = 0;

  for (int i = 0; i < system->constraints.n; i++)
    n += lash_subset_law(system, &system->constraints, i)->operands != NULL;
  return n;
}

static double *find_slopes(const LashOperatingPoint *point)
{
  const LashChannels *channels = &point->system->channels;
  double *slopes = g_new0(double, channels->size);

  memcpy(slopes, point->values + channels->rate, channels->speed * sizeof(double));
  for (int i = channels->input; i < channels->force; i += 3)
    memcpy(slopes + i, point->values + i + 1, 2 * sizeof(double));
  lash_tape_sweep(point->system, point->behaviours, slopes, (LashOrder){1, point->values});
  return slopes;
}

static void draw_lines(LashSystem *system, const double *states)
{
  g_autoptr(LashOperatingPoint) point = lash_operating_point_new(system, 0, system->start, states);
  g_autofree double *slopes = find_slopes(point);

  for (int i = 0; i < system->constraints.n; i++) {
    LashLaw *law = &g_array_index(system->laws->laws, LashLaw, system->constraints.law[i]);
    LashEntry operand;

    if (law->operands == NULL)
      continue;
    operand = system->element[system->elements.of_law[system->constraints.law[i]]].operands[0];
    lash_waveform_free(law->waveform);
    law->waveform = lash_waveform_new(operand.weight * point->values[operand.column]);
    system->input[system->inputs.of_law[system->constraints.law[i]]].waveform = law->waveform;
    if (lash_motion_order(law) > 0)
      lash_waveform_add_ramp(law->waveform, 0, operand.weight * slopes[operand.column], 1);
  }
}

void lash_start_follow_signals(LashSystem *system)
{
  int n = count_wired(system);
  g_autofree double *states = n > 0 ? g_new(double, system->n_states + 1) : NULL;

  for (int i = 0; i < system->n_states && n > 0; i++)
    states[i] = system->states[i].info.initial;
  for (int round = 0; round <= n && n > 0; round++) {
    g_autoptr(GPtrArray) problems = lash_problems_new();

    if (round > 0 && lash_start_place(system, problems))
      lash_start_launch(system, problems);
    g_clear_pointer(&system->start_states, g_free);
    draw_lines(system, states);
  }
}
