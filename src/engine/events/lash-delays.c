#include "engine/events/lash-delays.h"

LashDelayLine **lash_delays_new(const LashSystem *system, double time)
{
  LashDelayLine **delay_lines = system->has_delay ? g_new0(LashDelayLine *, system->inputs.n) : NULL;

  for (int i = 0; i < system->tape->n_elements && system->has_delay; i++) {
    int element = system->tape->elements[i];

    if (system->element[element].delay > 0)
      delay_lines[system->inputs.of_law[system->elements.law[element]]] =
          lash_delay_line_new(time + system->element[element].delay);
  }
  return delay_lines;
}

LashDelayLine **lash_delays_copy(const LashSystem *system, LashDelayLine *const *delay_lines)
{
  LashDelayLine **copies = delay_lines != NULL ? g_new0(LashDelayLine *, system->inputs.n) : NULL;

  for (int i = 0; i < system->inputs.n && delay_lines != NULL; i++)
    copies[i] = delay_lines[i] != NULL ? lash_delay_line_copy(delay_lines[i], 0) : NULL;
  return copies;
}

void lash_delays_free(int n_inputs, LashDelayLine **delay_lines)
{
  for (int i = 0; i < n_inputs && delay_lines != NULL; i++)
    lash_delay_line_free(delay_lines[i]);
  g_free(delay_lines);
}

gsize lash_delays_size(int n_inputs, LashDelayLine *const *delay_lines)
{
  gsize size = 0;

  for (int i = 0; i < n_inputs && delay_lines != NULL; i++)
    size += delay_lines[i] != NULL ? lash_delay_line_size(delay_lines[i]) : 0;
  return size;
}

int lash_delays_record(LashRun *run)
{
  const LashSystem *system = run->system;
  const LashStep *step = run->step;

  for (int i = 0; i < system->inputs.n; i++) {
    int element = system->elements.of_law[system->inputs.law[i]];
    LashForm change;
    LashPolynomial trace;

    if (run->dynamics->delay_lines[i] == NULL)
      continue;
    change = lash_form_of(system->element[element].operands[0], 1);
    lash_form_add(&change, system->element[element].state, -1);
    lash_step_form(step, element, &change, &trace);
    if (!lash_delay_line_add(run->dynamics->delay_lines[i], &trace, lash_step_duration(step),
                             step->end + system->element[element].delay, step->start))
      return system->inputs.law[i];
  }
  return -1;
}

double lash_delays_next_break(const LashRun *run, double time)
{
  double next = INFINITY;

  for (int i = 0; i < run->system->inputs.n && run->dynamics->delay_lines != NULL; i++) {
    if (run->dynamics->delay_lines[i] != NULL)
      next = fmin(next, lash_delay_line_next_break(run->dynamics->delay_lines[i], time));
  }
  return next;
}
