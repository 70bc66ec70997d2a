#include "engine/step/series/lash-program.h"

#include <float.h>
#include <math.h>
#include <string.h>

/* The length of the expansion of a gap, a rate or an input that nothing has read yet. */
#define UNREAD (-1)
/* What two weights leave below this share of one of them is their rounding. */
#define CANCELLED (4 * DBL_EPSILON)
/* An instruction adds two arguments. */
#define SUM_TERMS (2 * LASH_EXPANSION_ENTRIES)

void lash_program_init(LashProgram *program, const LashDynamics *dynamics)
{
  const LashSystem *system = dynamics->system;

  *program = (LashProgram){
      .dynamics = dynamics,
      .expansions = g_new0(LashExpansion, system->channels.size),
      .computed = {g_new(LashChannelColumn, system->tape->n_nodes + 2 * system->elements.n + 1)},
      .inputs = {g_new(LashChannelColumn, 3 * system->inputs.n + 1)},
      .integrated = {g_new(LashChannelColumn, system->channels.speed + 1)},
      /* With room for one, it never has NULL for its data. */
      .integrals = g_array_sized_new(FALSE, FALSE, sizeof(LashFeedQuad), 1),
      .lanes = g_new(LashLane, system->tape->n_continuous + 1),
  };
  lash_instructions_init(&program->instructions);
}

void lash_program_clear(LashProgram *program)
{
  g_free(program->expansions);
  lash_instructions_clear(&program->instructions);
  g_free(program->computed.items);
  g_free(program->inputs.items);
  g_free(program->integrated.items);
  g_array_unref(program->integrals);
  g_free(program->lanes);
}

static void set_length(LashProgram *program, int channel, int n, double value)
{
  program->expansions[channel].n = n;
  program->expansions[channel].value = value;
}

static void set_column(LashProgram *program, LashChannelColumns *list, int channel, int column)
{
  set_length(program, channel, 1, NAN);
  program->expansions[channel].entries[0] = (LashEntry){column, 1};
  list->items[list->n++] = (LashChannelColumn){column, channel};
}

/* For a channel that is known when its row begins. Those of one list lie in quads of their own. */
static void add_column(LashProgram *program, LashChannelColumns *list, int channel)
{
  set_column(program, list, channel,
             list->n % 4 == 0 ? lash_instructions_add_quad(&program->instructions)
                              : list->items[list->n - 1].column + 1);
}

/* A channel's expansion as it grows. One that gets too long is summed in a column, a part at a time. */
typedef struct {
  LashProgram *program;
  int channel;
  double value; /* As that of an expansion. */
  bool is_long; /* A part of it is in a column, which has no channel and so no first terms. */
  int n;
  LashEntry terms[SUM_TERMS];
} Sum;

static void begin_sum(Sum *sum, LashProgram *program, int channel, double constant)
{
  sum->program = program;
  sum->channel = channel;
  sum->value = constant;
  sum->is_long = false;
  sum->n = 0;
}

/* Replaces its terms by a column of their sum. */
static void store_terms(Sum *sum)
{
  sum->terms[0] = (LashEntry){lash_instructions_add_sum(&sum->program->instructions, sum->terms, sum->n), 1};
  sum->is_long = true;
  sum->n = 1;
}

static void add_term(Sum *sum, int column, double weight)
{
  sum->value = NAN;
  for (LashEntry *term = sum->terms; term < sum->terms + sum->n; term++) {
    if (term->column == column) {
      term->weight += weight;
      if (fabs(term->weight) <= CANCELLED * fabs(weight))
        *term = sum->terms[--sum->n];
      return;
    }
  }
  if (sum->n == SUM_TERMS)
    store_terms(sum);
  sum->terms[sum->n++] = (LashEntry){column, weight};
}

static void end_sum(Sum *sum)
{
  if (sum->n > LASH_EXPANSION_ENTRIES || sum->is_long) {
    store_terms(sum);
    set_column(sum->program, &sum->program->computed, sum->channel, sum->terms[0].column);
    return;
  }
  set_length(sum->program, sum->channel, sum->n, sum->value);
  memcpy(sum->program->expansions[sum->channel].entries, sum->terms, LASH_EXPANSION_ENTRIES * sizeof(LashEntry));
}

static void add_rate(LashProgram *program, int element)
{
  const LashDynamics *dynamics = program->dynamics;
  Sum sum;

  begin_sum(&sum, program, dynamics->system->channels.rate + element, 0);
  LASH_FOR_ENTRIES (entry, dynamics->regime->laws, dynamics->system->elements.law[element]) {
    if (entry->column < dynamics->regime->driven.end)
      add_term(&sum, entry->column, entry->weight);
  }
  end_sum(&sum);
}

static void add_gap(LashProgram *program, int element)
{
  const LashDynamics *dynamics = program->dynamics;
  int channel = dynamics->system->channels.gap + element;

  if (lash_rows_touch(dynamics->regime->laws, dynamics->system->elements.law[element], 0, dynamics->regime->driven.end))
    add_column(program, &program->integrated, channel);
  else
    set_length(program, channel, 0, NAN);
}

/* It may add a column. */
static const LashExpansion *expand(LashProgram *program, int channel)
{
  const LashChannels *channels = &program->dynamics->system->channels;

  if (program->expansions[channel].n != UNREAD)
    return &program->expansions[channel];
  if (channel < channels->state)
    add_gap(program, channel - channels->gap);
  else if (channel < channels->state_rate)
    add_rate(program, channel - channels->rate);
  else
    add_column(program, &program->inputs, channel);
  return &program->expansions[channel];
}

static void add_channel(Sum *sum, int channel, double weight)
{
  if (weight == 0)
    return;

  const LashExpansion *terms = expand(sum->program, channel);

  sum->value += weight * terms->value;
  for (int i = 0; i < terms->n; i++)
    add_term(sum, terms->entries[i].column, weight * terms->entries[i].weight);
}

static void add_form_terms(Sum *sum, const LashElement *element, const LashForm *form, double weight)
{
  add_channel(sum, element->gap, weight * form->gap);
  add_channel(sum, element->rate, weight * form->rate);
  for (int i = 0; i < form->n; i++)
    add_channel(sum, form->channel[i], weight * form->weight[i]);
}

/* The slope signature holds the constant of a form only if that is all of it, or is 0. */
static void add_form(LashProgram *program, int channel, const LashElement *element, const LashForm *form)
{
  Sum sum;

  begin_sum(&sum, program, channel, lash_form_is_constant(form) || form->constant == 0 ? form->constant : NAN);
  add_form_terms(&sum, element, form, 1);
  end_sum(&sum);
}

static void add_row(LashProgram *program, const LashNode *node)
{
  const LashSystem *system = program->dynamics->system;
  bool is_other =
      node->type == LASH_NODE_SELECT && lash_node_takes_other(system, node, program->dynamics->behaviours, NULL);
  Sum sum;

  begin_sum(&sum, program, node->channel, is_other ? node->other_constant : node->constant);
  LASH_FOR_ENTRIES (entry, system->tape->sums, node->index + is_other)
    add_channel(&sum, entry->column, entry->weight);
  end_sum(&sum);
}

/* Gives the channel a column of its own, unless it is a multiple of one already. */
static void make_column(LashProgram *program, int channel)
{
  const LashExpansion *terms = expand(program, channel);

  if (terms->n > 1)
    set_column(program, &program->computed, channel,
               lash_instructions_add_sum(&program->instructions, terms->entries, terms->n));
}

static bool has_two_arguments(const LashNode *node)
{
  return node->type == LASH_NODE_PRODUCT || node->type == LASH_NODE_QUOTIENT;
}

static void add_multiple(LashProgram *program, int channel, LashEntry source)
{
  Sum sum;

  begin_sum(&sum, program, channel, 0);
  add_channel(&sum, source.column, source.weight);
  end_sum(&sum);
}

static void add_nonlinear(LashProgram *program, const LashNode *node, LashLane *lane)
{
  const LashExpansion *a = expand(program, node->a);
  const LashExpansion *b = has_two_arguments(node) ? expand(program, node->b) : a;
  bool is_product = node->type == LASH_NODE_PRODUCT;
  bool is_zero = (is_product || node->type == LASH_NODE_POWER) && (a->value == 0 || b->value == 0);

  set_length(program, node->channel, 0, is_zero ? 0 : NAN);
  if (is_zero || (a->n == 0 && b->n == 0))
    return;
  if (is_product && (isfinite(a->value) || isfinite(b->value))) {
    add_multiple(program, node->channel,
                 isfinite(a->value) ? (LashEntry){node->b, a->value} : (LashEntry){node->a, b->value});
    return;
  }
  *lane = lash_instructions_add_node(&program->instructions, node, a, has_two_arguments(node) ? b : NULL);
  set_column(program, &program->computed, node->channel, lane->column);
}

/* Its argument is still needed, to keep the step within its flat range. A tanh may be on either side. */
static void add_saturated(LashProgram *program, const LashNode *node)
{
  expand(program, node->a);
  set_length(program, node->channel, 0, node->op == LASH_OP_EXP ? 0 : NAN);
}

/* Once all nodes are known, since a function's slope may stand after it. */
static void add_slopes(LashProgram *program)
{
  const LashTape *tape = program->dynamics->system->tape;

  for (int i = 0; i < tape->n_continuous; i++) {
    const LashNode *node = &tape->continuous[i];

    if (node->type == LASH_NODE_FUNCTION && program->expansions[node->channel].n > 0)
      lash_instructions_set_slope(&program->instructions, program->lanes[i], expand(program, node->b));
  }
}

static void add_tape(LashProgram *program, const double *values)
{
  const LashDynamics *dynamics = program->dynamics;
  const LashSystem *system = dynamics->system;
  const LashTape *tape = system->tape;

  for (const LashNode *node = tape->continuous; node < tape->continuous + tape->n_continuous; node++) {
    const LashForm *form = lash_node_form(node, dynamics->behaviours);

    if (form != NULL)
      add_form(program, node->channel, &system->element[node->element], form);
    else if (lash_node_is_linear(node))
      add_row(program, node);
    else if (lash_node_is_saturated(node, values))
      add_saturated(program, node);
    else
      add_nonlinear(program, node, &program->lanes[node - tape->continuous]);
  }
  add_slopes(program);
  /* The sizes of its parts would overstate that of a result, and so loosen its tolerance. */
  for (int i = 0; i < tape->n_results; i++)
    make_column(program, tape->results[i].channel);
}

/* It is what is left of the loads on a locked coordinate. */
static void add_holding_force(LashProgram *program, int coordinate)
{
  const LashDynamics *dynamics = program->dynamics;
  const LashSystem *system = dynamics->system;
  Sum sum;

  begin_sum(&sum, program, system->channels.force + system->elements.of_law[dynamics->regime->origin[coordinate]], NAN);
  LASH_FOR_ENTRIES (load, dynamics->regime->loads, coordinate)
    add_form_terms(&sum, &system->element[load->column], &dynamics->behaviours[load->column].force, -load->weight);
  end_sum(&sum);
}

static void set_unread(LashProgram *program, int begin, int end)
{
  for (int channel = begin; channel < end; channel++)
    program->expansions[channel].n = UNREAD;
}

void lash_program_begin(LashProgram *program, const double *values)
{
  const LashSystem *system = program->dynamics->system;
  const LashChannels *channels = &system->channels;
  const LashForm *state_rates = lash_behaviours_state_rates(system, program->dynamics->behaviours);

  program->computed.n = program->inputs.n = program->integrated.n = 0;
  lash_instructions_begin(&program->instructions, lash_step_banded_width(system));
  set_unread(program, channels->gap, channels->state);
  set_unread(program, channels->rate, channels->state_rate);
  set_unread(program, channels->input, channels->force);
  for (int i = 0; i < system->n_states; i++) {
    set_length(program, channels->state + i, 0, NAN);
    if (!lash_form_is_zero(&state_rates[i]))
      add_column(program, &program->integrated, channels->state + i);
  }
  program->state_end = lash_step_banded_width(system) + program->integrated.n;
  /* A friction that sticks where others already hold has no coordinate, and bears nothing. */
  for (int channel = lash_step_first_measured_force(program->dynamics); channel < channels->node; channel++)
    set_length(program, channel, 0, NAN);
  add_tape(program, values);
  for (int i = program->dynamics->regime->locked.begin; i < program->dynamics->regime->locked.end; i++)
    add_holding_force(program, i);
}

void lash_program_feed(LashProgram *program, LashFeedBuilder *builder, int row, int channel, double weight)
{
  if (weight == 0)
    return;

  const LashExpansion *terms = expand(program, channel);

  for (int i = 0; i < terms->n; i++)
    lash_feed_builder_add(builder, row, (LashEntry){terms->entries[i].column, weight * terms->entries[i].weight});
}

void lash_program_feed_rate(LashProgram *program, LashFeedBuilder *builder, int row, int element, double weight)
{
  const LashDynamics *dynamics = program->dynamics;

  LASH_FOR_ENTRIES (entry, dynamics->regime->laws, dynamics->system->elements.law[element]) {
    if (entry->column < dynamics->regime->driven.end && weight != 0)
      lash_feed_builder_add(builder, row, (LashEntry){entry->column, weight * entry->weight});
  }
}

static void feed_state(LashProgram *program, LashFeedBuilder *builder, int row, int state)
{
  const LashSystem *system = program->dynamics->system;
  const LashForm *rate = &lash_behaviours_state_rates(system, program->dynamics->behaviours)[state];
  int element = system->states[state].element;

  lash_program_feed(program, builder, row, system->channels.gap + element, rate->gap);
  lash_program_feed_rate(program, builder, row, element, rate->rate);
  for (int i = 0; i < rate->n; i++)
    lash_program_feed(program, builder, row, rate->channel[i], rate->weight[i]);
}

/* The rate of a state may add a gap to the list. The builder's rows count along that list. */
void lash_program_end(LashProgram *program, LashFeedBuilder *builder)
{
  const LashChannels *channels = &program->dynamics->system->channels;

  for (int i = 0; i < program->integrated.n; i++) {
    int channel = program->integrated.items[i].channel;

    if (channel < channels->state)
      lash_program_feed_rate(program, builder, i, channel - channels->gap, 1);
    else
      feed_state(program, builder, i, channel - channels->state);
    /* States whose rates are constant need a feed too, which gives them their zeros. */
    if (!lash_feed_builder_has(builder, i))
      lash_feed_builder_add(builder, i, (LashEntry){0, 0});
  }
  lash_feed_builder_take(builder, program->integrals);
  for (guint i = 0; i < program->integrals->len; i++) {
    int *row = &g_array_index(program->integrals, LashFeedQuad, i).row;

    if (*row >= 0)
      *row = program->integrated.items[*row].column;
  }
  lash_instructions_end(&program->instructions);
}
