#include "engine/step/series/lash-program.h"

#include <float.h>
#include <math.h>
#include <string.h>

/* The length of the expansion of a gap, a rate or an input that nothing has read yet. */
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
      .expansions = g_new0(LashExpansion, dynamics->system->channels.size),
      .columns = new_list(sizeof(LashChannelColumn)),
      .inputs = new_list(sizeof(LashChannelColumn)),
      .instructions = new_list(sizeof(LashInstruction)),
      .integrated = new_list(sizeof(LashChannelColumn)),
      .integrals = new_list(sizeof(LashFeedQuad)),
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
  g_array_unref(program->integrated);
  g_array_unref(program->integrals);
  g_array_unref(program->nonlinear);
  g_array_unref(program->quads);
}

static void set_length(LashProgram *program, int channel, int n, double value)
{
  program->expansions[channel].n = n;
  program->expansions[channel].value = value;
}

static int add_column(LashProgram *program, bool is_early)
{
  program->is_early[program->n_columns] = is_early;
  return program->n_columns++;
}

static int set_column(LashProgram *program, int channel, int column)
{
  set_length(program, channel, 1, NAN);
  program->expansions[channel].entries[0] = (LashEntry){column, 1};
  g_array_append_vals(program->columns, &(LashChannelColumn){column, channel}, 1);
  return column;
}

static void add_instruction(const LashProgram *program, int target, int base, const LashEntry *terms, int n)
{
  LashInstruction instruction = {target, base, .is_long = n > 2};

  for (int i = 0; i < LASH_SUM_SOURCES; i++) {
    instruction.source[i] = i < n ? terms[i].column : program->zero;
    instruction.weight[i] = i < n ? terms[i].weight : 0;
  }
  g_array_append_val(program->instructions, instruction);
}

/* Returns the first of them. */
static int add_quad(LashProgram *program, bool is_early)
{
  memset(program->is_early + program->n_columns, is_early, 4);
  program->n_columns += 4;
  return program->n_columns - 4;
}

/* Gives a gap or a state its column. */
static void add_integral(LashProgram *program, int channel)
{
  if (program->integrated->len % 4 == 0)
    program->next_integral = add_quad(program, true);
  g_array_append_vals(program->integrated,
                      &(LashChannelColumn){set_column(program, channel, program->next_integral++), channel}, 1);
}

/* A channel's expansion as it grows. One that gets too long is summed in a column, a part at a time. */
typedef struct {
  LashProgram *program;
  int channel;
  double value; /* As that of an expansion. */
  int column;   /* −1 until it is needed. */
  int n;
  LashEntry terms[LASH_SUM_SOURCES];
} Sum;

static Sum begin_sum(LashProgram *program, int channel, double constant)
{
  return (Sum){program, channel, constant, -1};
}

static void store_terms(Sum *sum)
{
  LashProgram *program = sum->program;
  int base = sum->column >= 0 ? sum->column : program->zero;

  if (sum->column < 0)
    sum->column = add_column(program, false);
  add_instruction(program, sum->column, base, sum->terms, sum->n);
  sum->n = 0;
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
  if (sum->n == LASH_SUM_SOURCES)
    store_terms(sum);
  sum->terms[sum->n++] = (LashEntry){column, weight};
}

static void end_sum(Sum *sum)
{
  if (sum->column >= 0 || sum->n > LASH_EXPANSION_ENTRIES) {
    store_terms(sum);
    set_column(sum->program, sum->channel, sum->column);
    return;
  }
  set_length(sum->program, sum->channel, sum->n, sum->value);
  memcpy(sum->program->expansions[sum->channel].entries, sum->terms, LASH_EXPANSION_ENTRIES * sizeof(LashEntry));
}

static void add_rate(LashProgram *program, int element)
{
  const LashDynamics *dynamics = program->dynamics;
  Sum sum = begin_sum(program, dynamics->system->channels.rate + element, 0);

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
    add_integral(program, channel);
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
    g_array_append_vals(program->inputs,
                        &(LashChannelColumn){set_column(program, channel, add_column(program, true)), channel}, 1);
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

/* The slope signature holds the constant of a form only if that is all of it, or is 0. */
static void add_form(LashProgram *program, int channel, const LashElement *element, const LashForm *form)
{
  Sum sum = begin_sum(program, channel, lash_form_is_constant(form) || form->constant == 0 ? form->constant : NAN);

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
  Sum sum = begin_sum(program, node->channel, is_other ? node->other_constant : node->constant);

  LASH_FOR_ENTRIES (entry, system->tape->sums, node->index + is_other)
    add_channel(&sum, entry->column, entry->weight);
  end_sum(&sum);
}

/* Gives the channel a column of its own, unless it is a multiple of one already. */
static LashEntry as_column(LashProgram *program, int channel)
{
  const LashExpansion *terms = expand(program, channel);

  if (terms->n > 1) {
    int column = add_column(program, false);

    add_instruction(program, column, program->zero, terms->entries, terms->n);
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
                             .column = add_quad(program, false),
                             .is_early = is_early};

    *number = (int)program->quads->len;
    g_array_append_val(program->quads, quad);
  }
  term->lane = 4 * *number + quad_of(program, 4 * *number)->n_lanes++;
  return quad_of(program, term->lane)->column + term->lane % 4;
}

static void add_multiple(LashProgram *program, int channel, LashEntry source)
{
  Sum sum = begin_sum(program, channel, 0);

  add_channel(&sum, source.column, source.weight);
  end_sum(&sum);
}

static void add_nonlinear(LashProgram *program, const LashNode *node)
{
  const LashExpansion *a = expand(program, node->a);
  const LashExpansion *b = has_two_arguments(node) ? expand(program, node->b) : a;
  bool is_product = node->type == LASH_NODE_PRODUCT;
  bool is_zero = (is_product || node->type == LASH_NODE_POWER) && (a->value == 0 || b->value == 0);
  bool convolves = b->n != 0 && !(is_product && a->n == 0);
  LashNonlinearTerm term = {node, -1, -1};

  set_length(program, node->channel, 0, is_zero ? 0 : NAN);
  if (is_zero || (a->n == 0 && b->n == 0))
    return;
  if (is_product && (isfinite(a->value) || isfinite(b->value))) {
    add_multiple(program, node->channel,
                 isfinite(a->value) ? (LashEntry){node->b, a->value} : (LashEntry){node->a, b->value});
    return;
  }
  for (int i = 0; i <= has_two_arguments(node); i++)
    term.arguments[i] = as_column(program, i == 0 ? node->a : node->b);

  bool is_early = !has_two_arguments(node) && program->is_early[term.arguments[0].column];
  int column =
      set_column(program, node->channel, convolves ? add_lane(program, &term, is_early) : add_column(program, false));

  if (!is_early) {
    term.instruction = (int)program->instructions->len;
    add_instruction(program, column, convolves ? column : program->zero, term.arguments, 1 + has_two_arguments(node));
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
  quad->rises[term->lane % 4] = !has_two_arguments(node);
  quad->has_extra |= node->type == LASH_NODE_POWER;
  quad->first[term->lane % 4] = node->type == LASH_NODE_QUOTIENT ? own : term->arguments[0].column;
  quad->second[term->lane % 4] = node->type == LASH_NODE_POWER ? own : term->arguments[1].column;
}

static void add_tape(LashProgram *program)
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

static void set_unread(LashProgram *program, int begin, int end)
{
  for (int channel = begin; channel < end; channel++)
    program->expansions[channel].n = UNREAD;
}

void lash_program_begin(LashProgram *program)
{
  const LashSystem *system = program->dynamics->system;
  const LashChannels *channels = &system->channels;
  const LashForm *state_rates = lash_behaviours_state_rates(system, program->dynamics->behaviours);

  program->columns->len = program->inputs->len = program->instructions->len = program->integrated->len = 0;
  program->nonlinear->len = program->quads->len = 0;
  program->open_quads[false] = program->open_quads[true] = -1;
  program->n_columns = lash_step_banded_width(system);
  memset(program->is_early, true, program->n_columns);
  set_unread(program, channels->gap, channels->state);
  set_unread(program, channels->rate, channels->state_rate);
  set_unread(program, channels->input, channels->force);
  for (int i = 0; i < system->n_states; i++) {
    set_length(program, channels->state + i, 0, NAN);
    if (!lash_form_is_zero(&state_rates[i]))
      add_integral(program, channels->state + i);
  }
  program->state_end = lash_step_banded_width(system) + (int)program->integrated->len;
  program->zero = add_column(program, true);
  add_tape(program);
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

  for (int i = 0; i < (int)program->integrated->len; i++) {
    int channel = g_array_index(program->integrated, LashChannelColumn, i).channel;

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
      *row = g_array_index(program->integrated, LashChannelColumn, *row).column;
  }
}

static void weigh_lane(const LashProgram *program, const LashNonlinearTerm *term, const double *values)
{
  const LashNode *node = term->node;
  LashConvolutions *quad = quad_of(program, term->lane);
  double *plain = &quad->plain[term->lane % 4], *rising = &quad->rising[term->lane % 4];

  if (node->type == LASH_NODE_POWER) {
    double extra = values[node->channel] > 0 ? -term->arguments[0].weight / values[node->a] : 0;

    quad->extra[term->lane % 4] = extra;
    *rising = -(node->constant + 1) * extra;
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
