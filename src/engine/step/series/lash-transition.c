#include "engine/step/series/lash-transition-private.h"

#include "engine/numeric/lash-dot.h"

#include <string.h>

void lash_transition_free(LashTransition *transition)
{
  if (transition == NULL)
    return;
  g_free(transition->n_terms);
  g_free(transition->columns);
  g_array_unref(transition->guards);
  g_array_unref(transition->feeds);
  g_aligned_free(transition->rows);
  g_free(transition);
}

static bool guards_hold(const LashTransition *transition)
{
  const LashGuardRows *guards = (const LashGuardRows *)transition->guards->data;
  const double *terms = transition->rows + transition->first_term;
  const double *margins = transition->rows + transition->first_margin;

  for (guint i = 0; i < transition->guards->len; terms += guards[i++].n) {
    double room = terms[0] - margins[i] - lash_sum_sizes(terms, 1, guards[i].n);

    if (!(guards[i].strict ? room > 0 : room >= 0))
      return false;
  }
  return true;
}

bool lash_transition_try(LashTransition *transition, const LashState *state, double limit)
{
  const LashSystem *system = transition->dynamics->system;
  const int n = transition->n_columns, n_integrated = system->channels.rate;
  double *columns = transition->columns, *terms = columns + n_integrated, size = 0;

  for (int i = 0; i < n_integrated; i++) {
    double value = state->values[i];

    columns[i] = value;
    columns[n + i] = fabs(value);
    size += fabs(value);
  }
  if (!(size < limit))
    return false;
  for (int i = 0; i < system->inputs.n; terms += transition->n_terms[i++]) {
    if (transition->n_terms[i] > 0)
      lash_dynamics_expand_input(transition->dynamics, i, state->time, state->time, transition->span, terms,
                                 transition->n_terms[i]);
  }
  for (int i = n_integrated; i < n; i++)
    columns[n + i] = fabs(columns[i]);
  lash_kernels()->sum_feeds(transition->feeds, columns, transition->rows);
  return guards_hold(transition);
}

void lash_transition_advance(const LashTransition *transition, double *values, double *travel)
{
  const LashSystem *system = transition->dynamics->system;
  const double *restrict before = transition->columns, *restrict changes = transition->rows;
  const int n = system->channels.rate;

  for (int i = 0; i < n; i++)
    values[i] = before[i] + changes[i];
  for (int i = 0; i < system->n_coordinates; i++)
    travel[i] += changes[n + i];
}

double lash_transition_top_speed(const LashTransition *transition)
{
  const LashChannels *channels = &transition->dynamics->system->channels;
  double top = 0;

  for (int i = channels->speed; i < channels->rate; i++)
    top = MAX(top, fabs(transition->columns[i] + transition->rows[i]));
  return top;
}

double lash_transition_sum(const LashTransition *transition, int index)
{
  const double *firsts = transition->rows + transition->first_sample;
  int n = transition->n_products[index];

  for (int i = 0; i < index; i++)
    firsts += 2 * transition->n_products[i];
  return lash_dot(firsts, firsts + n, n);
}

void lash_transition_fill(const LashTransition *transition, const LashState *state, LashStep *step)
{
  step->n = transition->n_slices;
  memcpy(step->slices, state->values, step->channels.rate * sizeof(double));
  lash_step_expand_inputs(step, step->start, LASH_SWINGING_TERMS);
  lash_series_fill(transition->series, step);
}
