#include "engine/elements/lash-behaviour.h"

#include "engine/lash-system-private.h"

#include <string.h>

LashBehaviour *lash_behaviours_new(const LashSystem *system)
{
  gsize n = system->elements.n + 1, n_forms = system->tape->n_outputs + system->n_states;
  LashBehaviour *behaviours = g_malloc0(n * sizeof(LashBehaviour) + n_forms * sizeof(LashForm));
  LashForm *outputs = (LashForm *)(behaviours + n), *state_rates = outputs + system->tape->n_outputs;

  for (int i = 0; i < system->elements.n; i++) {
    behaviours[i].outputs = outputs + system->element[i].outputs.begin;
    behaviours[i].state_rates = state_rates + system->element[i].states.begin;
  }
  return behaviours;
}

const LashForm *lash_behaviours_state_rates(const LashSystem *system, const LashBehaviour *behaviours)
{
  return (const LashForm *)(behaviours + system->elements.n + 1) + system->tape->n_outputs;
}

static void clear(LashForm *form)
{
  form->constant = form->gap = form->anchor = form->rate = 0;
  form->n = 0;
}

static void spread_ticks(const LashElement *self, LashBehaviour *behaviour)
{
  for (int i = 0; i < lash_count(self->states); i++) {
    lash_form_add(&behaviour->state_rates[i], self->state + i, -1);
    behaviour->state_rates[i] = lash_form_scaled(behaviour->state_rates[i], 1 / self->period);
  }
}

/* In the order in which the tape has declared them. */
static void fill_readouts(const LashElement *self, LashBehaviour *behaviour)
{
  LashForm *forms = behaviour->outputs + self->first_readout;
  LashProduct product;

  forms[0].constant = behaviour->contact;
  forms[1].constant = behaviour->stuck;
  if (behaviour->quiet_loss || self->readouts[2].weight == 0)
    return;
  forms[2] = behaviour->loss;
  if (self->type->energy != NULL && self->type->energy(self, behaviour, LASH_ASPECT_LOST, &product)) {
    forms[3] = product.first;
    forms[4] = product.second;
  }
}

static void behave_taped(const LashElement *self, LashIdealisation ideal, int mode, LashBehaviour *behaviour)
{
  const LashLawClass *type = self->type;

  memset(behaviour->outputs, 0, lash_count(self->outputs) * sizeof(LashForm));
  memset(behaviour->state_rates, 0, lash_count(self->states) * sizeof(LashForm));
  if (type->behave != NULL && !(type->is_sampled && ideal == 0))
    type->behave(self, ideal, mode, behaviour);
  if (type->is_sampled && ideal != 0 && ideal != LASH_IDEAL_TICK)
    spread_ticks(self, behaviour);
  if (self->first_readout >= 0)
    fill_readouts(self, behaviour);
}

void lash_behave(const LashSystem *system, int element, LashIdealisation ideal, int mode, LashBehaviour *behaviour)
{
  const LashElement *self = &system->element[element];

  behaviour->mode = mode;
  behaviour->n_guards = behaviour->contact = 0;
  clear(&behaviour->force);
  clear(&behaviour->loss);
  clear(&behaviour->spring);
  behaviour->stored = 0;
  behaviour->quiet_loss = behaviour->stuck = behaviour->locked = behaviour->is_struck = false;
  if (self->is_taped)
    behave_taped(self, ideal, mode, behaviour);
  else if (self->type->behave != NULL)
    self->type->behave(self, ideal, mode, behaviour);
  if (self->type->is_source && (ideal & LASH_IDEAL_PASSIVE))
    clear(&behaviour->force);
  /* The dynamics takes a short cut with the forces of all others. */
  g_assert(behaviour->force.n == 0 || lash_element_reads_channels(self));
}

int lash_first_mode(const LashSystem *system, int element, LashIdealisation ideal, const double *values, int direction)
{
  const LashElement *self = &system->element[element];

  return self->type->first_mode != NULL ? self->type->first_mode(self, ideal, values, direction) : 0;
}

LashGap lash_element_direction(const LashSystem *system, int element, const double *values)
{
  const LashElement *self = &system->element[element];

  return self->type->direction != NULL ? self->type->direction(system, self, values) : self->law->gap;
}

int lash_loosest_mode(const LashSystem *system, int element)
{
  const LashElement *self = &system->element[element];

  return self->type->loosest_mode != NULL ? self->type->loosest_mode(self) : 0;
}
