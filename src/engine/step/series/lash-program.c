#include "engine/step/series/lash-program.h"

#include <float.h>
#include <math.h>
#include <string.h>

/* The length of the expansion of a gap or an input that nothing has read yet, and which so has no column. */
#define UNREAD (-1)
/* What two weights leave below this share of one of them is their rounding. */
#define CANCELLED (4 * DBL_EPSILON)

static GArray *new_list(guint item_size)
{
  /* With room for one, it never has NULL for its data. */
  return g_array_sized_new(FALSE, FALSE, item_size, 1);
}

void lash_program_init(LashProgram *program, const LashDynamics *dynamics)
{
  *program = (LashProgram){
      .dynamics = dynamics,
      .expansions = g_new(LashExpansion, dynamics->system->channels.size),
      .columns = new_list(sizeof(LashChannelColumn)),
      .inputs = new_list(sizeof(LashChannelColumn)),
      .instructions = new_list(sizeof(LashInstruction)),
      .integrals = new_list(sizeof(LashInstruction)),
      .nonlinear = new_list(sizeof(LashNonlinearTerm)),
      .quads = new_list(sizeof(LashConvolutions)),
      .is_early = g_new(bool, lash_step_most_columns(dynamics->system)),
  };
}

void lash_program_clear(LashProgram *program)
{
  g_free(program->expansions);
  g_free(program->is_early);
  g_array_unref(program->columns);
  g_array_unref(program->inputs);
  g_array_unref(program->instructions);
  g_array_unref(program->integrals);
  g_array_unref(program->nonlinear);
  g_array_unref(program->quads);
}

static void set_length(LashProgram *program, int channel, int n, bool is_zero)
{
  program->expansions[channel].n = n;
  program->expansions[channel].is_zero = is_zero;
}

static int add_column(LashProgram *program, bool is_early)
{
  program->is_early[program->n_columns] = is_early;
  return program->n_columns++;
}

static int set_column(LashProgram *program, int channel, int column)
{
  set_length(program, channel, 1, false);
  program->expansions[channel].entries[0] = (LashEntry){column, 1};
  g_array_append_vals(program->columns, &(LashChannelColumn){column, channel}, 1);
  return column;
}

static void add_instruction(const LashProgram *program, GArray *list, int target, int base, const LashEntry *terms,
                            int n)
{
  LashInstruction instruction = {target, base, .is_long = n > 2};

  for (int i = 0; i < LASH_SUM_SOURCES; i++) {
    instruction.source[i] = i < n ? terms[i].column : program->zero;
    instruction.weight[i] = i < n ? terms[i].weight : 0;
  }
  g_array_append_val(list, instruction);
}

/* Of a gap or a state that has a column. */
static void add_integral(LashProgram *program, int channel)
{
  const LashExpansion *rate = &program->expansions[program->dynamics->system->channels.rate + channel];

  add_instruction(program, program->integrals, program->expansions[channel].entries[0].column, program->zero,
                  rate->entries, rate->n);
}

const LashExpansion *lash_program_expand(LashProgram *program, int channel)
{
  if (program->expansions[channel].n == UNREAD) {
    LashChannelColumn column = {set_column(program, channel, add_column(program, true)), channel};

    if (channel < program->dynamics->system->channels.state)
      add_integral(program, channel);
    else
      g_array_append_val(program->inputs, column);
  }
  return &program->expansions[channel];
}

/* A channel's expansion as it grows. One that gets too long is summed in a column, a part at a time. */
typedef struct {
  LashProgram *program;
  int channel;
  bool is_zero;
  int column; /* −1 until it is needed. */
  int n;
  LashEntry terms[LASH_SUM_SOURCES];
} Sum;

static Sum begin_sum(LashProgram *program, int channel, bool is_zero)
{
  return (Sum){program, channel, is_zero, -1};
}

static void store_terms(Sum *sum)
{
  LashProgram *program = sum->program;
  int base = sum->column >= 0 ? sum->column : program->zero;

  if (sum->column < 0)
    sum->column = add_column(program, false);
  add_instruction(program, program->instructions, sum->column, base, sum->terms, sum->n);
  sum->n = 0;
}

static void add_term(Sum *sum, int column, double weight)
{
  sum->is_zero = false;
  for (LashEntry *term = sum->terms; term < sum->terms + sum->n; term++) {
    if (term->column == column) {
      term->weight += weight;
      if (fabs(term->weight) <= CANCELLED * fabs(weight))
        *term = sum->terms[--sum->n];
      return;
    }
  }
  if (sum->n == LASH_SUM_SOURCES)
    store_terms(sum);
  sum->terms[sum->n++] = (LashEntry){column, weight};
}

static void add_channel(Sum *sum, int channel, double weight)
{
  if (weight == 0)
    return;

  const LashExpansion *terms = lash_program_expand(sum->program, channel);

  sum->is_zero &= terms->is_zero;
  for (int i = 0; i < terms->n; i++)
    add_term(sum, terms->entries[i].column, weight * terms->entries[i].weight);
}

static void end_sum(Sum *sum)
{
  if (sum->column >= 0 || sum->n > LASH_EXPANSION_ENTRIES) {
    store_terms(sum);
    set_column(sum->program, sum->channel, sum->column);
    return;
  }
  set_length(sum->program, sum->channel, sum->n, sum->is_zero);
  memcpy(sum->program->expansions[sum->channel].entries, sum->terms, LASH_EXPANSION_ENTRIES * sizeof(LashEntry));
}

static void add_form(LashProgram *program, int channel, const LashElement *element, const LashForm *form)
{
  Sum sum = begin_sum(program, channel, form->constant == 0);

  add_channel(&sum, element->gap, form->gap);
  add_channel(&sum, element->rate, form->rate);
  for (int i = 0; i < form->n; i++)
    add_channel(&sum, form->channel[i], form->weight[i]);
  end_sum(&sum);
}

static void add_row(LashProgram *program, const LashNode *node)
{
  const LashSystem *system = program->dynamics->system;
  bool is_other =
      node->type == LASH_NODE_SELECT && lash_node_takes_other(system, node, program->dynamics->behaviours, NULL);
  Sum sum = begin_sum(program, node->channel, false);

  LASH_FOR_ENTRIES (entry, system->tape->sums, node->index + is_other)
    add_channel(&sum, entry->column, entry->weight);
  end_sum(&sum);
}

static void add_rate(LashProgram *program, int element)
{
  const LashDynamics *dynamics = program->dynamics;
  const LashElement *self = &dynamics->system->element[element];
  Sum sum = begin_sum(program, self->rate, true);

  LASH_FOR_ENTRIES (entry, dynamics->regime->laws, dynamics->system->elements.law[element]) {
    if (entry->column < dynamics->regime->driven.end)
      add_term(&sum, entry->column, entry->weight);
  }
  end_sum(&sum);
  set_length(program, self->gap, program->expansions[self->rate].n > 0 ? UNREAD : 0, false);
}

/* Gives the channel a column of its own, unless it is a multiple of one already. */
static LashEntry as_column(LashProgram *program, int channel)
{
  const LashExpansion *terms = lash_program_expand(program, channel);

  if (terms->n > 1) {
    int column = add_column(program, false);

    add_instruction(program, program->instructions, column, program->zero, terms->entries, terms->n);
    set_column(program, channel, column);
  }
  return terms->n > 0 ? terms->entries[0] : (LashEntry){program->zero, 0};
}

static bool has_two_arguments(const LashNode *node)
{
  return node->type == LASH_NODE_PRODUCT || node->type == LASH_NODE_QUOTIENT;
}

static LashConvolutions *quad_of(const LashProgram *program, int lane)
{
  return &g_array_index(program->quads, LashConvolutions, lane / 4);
}

/* Returns its column. */
static int add_lane(LashProgram *program, LashNonlinearTerm *term, bool is_early)
{
  int zero = program->zero, *number = &program->open_quads[is_early];

  if (*number < 0 || quad_of(program, 4 * *number)->n_lanes == 4) {
    LashConvolutions quad = {.first = {zero, zero, zero, zero},
                             .second = {zero, zero, zero, zero},
                             .column = program->n_columns,
                             .is_early = is_early};

    *number = (int)program->quads->len;
    g_array_append_val(program->quads, quad);
    for (int i = 0; i < 4; i++)
      add_column(program, false);
  }
  term->lane = 4 * *number + quad_of(program, 4 * *number)->n_lanes++;
  return quad_of(program, term->lane)->column + term->lane % 4;
}

static void add_nonlinear(LashProgram *program, const LashNode *node)
{
  const LashExpansion *a = &program->expansions[node->a];
  const LashExpansion *b = has_two_arguments(node) ? &program->expansions[node->b] : a;
  bool is_product = node->type == LASH_NODE_PRODUCT;
  bool is_zero = (is_product || node->type == LASH_NODE_POWER) && (a->is_zero || b->is_zero);
  bool convolves = b->n != 0 && !(is_product && a->n == 0);
  LashNonlinearTerm term = {node, -1, -1};

  set_length(program, node->channel, 0, is_zero);
  if (is_zero || (a->n == 0 && b->n == 0))
    return;
  for (int i = 0; i <= has_two_arguments(node); i++)
    term.arguments[i] = as_column(program, i == 0 ? node->a : node->b);

  bool is_early = !has_two_arguments(node) && program->is_early[term.arguments[0].column];
  int column =
      set_column(program, node->channel, convolves ? add_lane(program, &term, is_early) : add_column(program, false));

  if (!is_early) {
    term.instruction = (int)program->instructions->len;
    add_instruction(program, program->instructions, column, convolves ? column : program->zero, term.arguments,
                    1 + has_two_arguments(node));
  }
  g_array_append_val(program->nonlinear, term);
}

/* Once all nodes are known, since a function's slope may stand after it. */
static void connect_lane(LashProgram *program, LashNonlinearTerm *term)
{
  const LashNode *node = term->node;
  LashConvolutions *quad = quad_of(program, term->lane);
  int own = quad->column + term->lane % 4;

  if (node->type == LASH_NODE_FUNCTION)
    term->arguments[1] = as_column(program, node->b);
  quad->first[term->lane % 4] = node->type == LASH_NODE_QUOTIENT ? own : term->arguments[0].column;
  quad->second[term->lane % 4] = node->type == LASH_NODE_POWER ? own : term->arguments[1].column;
}

static void add_tape(LashProgram *program)
{
  const LashDynamics *dynamics = program->dynamics;
  const LashSystem *system = dynamics->system;
  const LashTape *tape = system->tape;

  program->zero = add_column(program, true);
  for (int i = 0; i < tape->n_elements; i++)
    add_rate(program, tape->elements[i]);
  for (const LashNode *node = tape->nodes; node < tape->nodes + tape->n_nodes; node++) {
    const LashForm *form = lash_node_form(node, dynamics->behaviours);

    if (form != NULL)
      add_form(program, node->channel, &system->element[node->element], form);
    else if (lash_node_is_linear(node))
      add_row(program, node);
    else
      add_nonlinear(program, node);
  }
  for (guint i = 0; i < program->nonlinear->len; i++) {
    if (g_array_index(program->nonlinear, LashNonlinearTerm, i).lane >= 0)
      connect_lane(program, &g_array_index(program->nonlinear, LashNonlinearTerm, i));
  }
  /* The sizes of its parts would overstate that of a result, and so loosen its tolerance. */
  for (int i = 0; i < tape->n_results; i++)
    as_column(program, tape->results[i].channel);
}

void lash_program_compile(LashProgram *program)
{
  const LashSystem *system = program->dynamics->system;
  const LashChannels *channels = &system->channels;
  const LashForm *state_rates = lash_behaviours_state_rates(system, program->dynamics->behaviours);

  program->columns->len = program->inputs->len = program->instructions->len = program->integrals->len = 0;
  program->nonlinear->len = program->quads->len = 0;
  program->open_quads[false] = program->open_quads[true] = -1;
  program->n_columns = lash_step_banded_width(system);
  memset(program->is_early, true, program->n_columns);
  for (int channel = channels->input; channel < channels->force; channel++)
    set_length(program, channel, UNREAD, false);
  for (int i = 0; i < system->n_states; i++) {
    set_length(program, channels->state + i, 0, false);
    if (!lash_form_is_zero(&state_rates[i]))
      set_column(program, channels->state + i, add_column(program, true));
  }
  program->state_end = program->n_columns;
  if (lash_system_has_tape(system))
    add_tape(program);
  for (int i = 0; i < system->n_states; i++) {
    add_form(program, channels->state_rate + i, &system->element[system->states[i].element], &state_rates[i]);
    if (program->expansions[channels->state + i].n > 0)
      add_integral(program, channels->state + i);
  }
}

static void weigh_lane(const LashProgram *program, const LashNonlinearTerm *term, const double *values)
{
  const LashNode *node = term->node;
  LashConvolutions *quad = quad_of(program, term->lane);
  double *plain = &quad->plain[term->lane % 4], *rising = &quad->rising[term->lane % 4];

  if (node->type == LASH_NODE_POWER) {
    *plain = values[node->channel] > 0 ? -term->arguments[0].weight / values[node->a] : 0;
    *rising = -(node->constant + 1) * *plain;
  } else if (node->type == LASH_NODE_QUOTIENT) {
    *plain = -term->arguments[1].weight / values[node->b];
  } else {
    *(node->type == LASH_NODE_PRODUCT ? plain : rising) = term->arguments[0].weight * term->arguments[1].weight;
  }
}

bool lash_program_take_slopes(LashProgram *program, const double *values)
{
  double size = 0;

  for (guint i = 0; i < program->nonlinear->len; i++) {
    const LashNonlinearTerm *term = &g_array_index(program->nonlinear, LashNonlinearTerm, i);
    double *weights = term->instruction < 0
                          ? &quad_of(program, term->lane)->slope[term->lane % 4]
                          : g_array_index(program->instructions, LashInstruction, term->instruction).weight;
    LashEntry slopes[2];

    for (int k = lash_node_slopes(term->node, values, slopes) - 1; k >= 0; k--) {
      weights[k] = slopes[k].weight * term->arguments[k].weight;
      size += fabs(weights[k]);
    }
    if (term->lane >= 0)
      weigh_lane(program, term, values);
  }
  return isfinite(size);
}
