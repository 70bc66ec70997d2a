#include "engine/tape/lash-tape.h"

#include "engine/elements/lash-branch.h"
#include "engine/lash-system-private.h"
#include "engine/tape/lash-node-term.h"

#include <math.h>

void lash_tape_free(LashTape *tape)
{
  if (tape == NULL)
    return;
  g_free(tape->nodes);
  lash_rows_free(tape->sums);
  g_free(tape->node_of);
  g_free(tape->elements);
  g_free(tape->results);
  g_free(tape->measured);
  g_free(tape->products);
  g_free(tape->flat);
  g_free(tape);
}

bool lash_node_takes_other(const LashSystem *system, const LashNode *node, const LashBehaviour *behaviours,
                           const double *values)
{
  const LashElement *branch = &system->element[node->element];

  if (values == NULL || branch->type != &lash_corner_class)
    return behaviours[node->element].mode == LASH_BRANCH_NEGATIVE;
  return branch->nodes[0].weight * values[branch->nodes[0].column] < 0;
}

static bool begins_pair(const LashNode *node)
{
  return node->type == LASH_NODE_FUNCTION && (node->op == LASH_OP_SIN || node->op == LASH_OP_COS);
}

/* A sine and its cosine follow one another, and cost little more than one. Returns the last node that it has set. */
static const LashNode *find_value(const LashNode *node, double *slice)
{
  double a = slice[node->a];

  if (node->type == LASH_NODE_PRODUCT) {
    slice[node->channel] = a * slice[node->b];
  } else if (node->type == LASH_NODE_QUOTIENT) {
    slice[node->channel] = a / slice[node->b];
  } else if (node->type == LASH_NODE_POWER) {
    slice[node->channel] = a > 0 ? pow(a, node->constant) : 0;
  } else if (begins_pair(node)) {
    sincos(a, &slice[node[node->op != LASH_OP_SIN].channel], &slice[node[node->op == LASH_OP_SIN].channel]);
    return node + 1;
  } else {
    slice[node->channel] = lash_operator_apply(node->op, a, node->constant, 0);
  }
  return node;
}

G_ALWAYS_INLINE static inline void sweep_nodes(const LashSystem *system, const LashBehaviour *behaviours, double *slice,
                                               LashOrder order, LashIndices nodes)
{
  const LashChannels channels = system->channels;
  const LashRows sums = *system->tape->sums;
  const LashNode *node = system->tape->nodes + nodes.begin, *end = system->tape->nodes + nodes.end;
  const double unit = order.order == 0, *tested = order.order == 0 ? order.values : NULL;

  for (; node < end; node++) {
    if (node->type <= LASH_NODE_FORCE) {
      slice[node->channel] = lash_form_value(lash_node_form(node, behaviours), &channels, node->element, slice, unit);
    } else if (node->type <= LASH_NODE_SELECT) {
      bool other = node->type == LASH_NODE_SELECT && lash_node_takes_other(system, node, behaviours, tested);

      slice[node->channel] =
          unit * (other ? node->other_constant : node->constant) + lash_rows_dot(&sums, node->index + other, slice);
    } else if (order.values == NULL || node->type == LASH_NODE_MEASURED) {
      continue;
    } else if (order.order == 0) {
      node = find_value(node, slice);
    } else {
      slice[node->channel] = lash_node_term(node, slice, order, channels.size);
    }
  }
}

void lash_tape_sweep_nodes(const LashSystem *system, const LashBehaviour *behaviours, double *slice, LashOrder order,
                           LashIndices nodes)
{
  /* The first two orders have copies without the tests and the loops that they don't need. */
  if (order.order == 0)
    sweep_nodes(system, behaviours, slice, (LashOrder){0, order.values}, nodes);
  else if (order.order == 1)
    sweep_nodes(system, behaviours, slice, (LashOrder){1, order.values}, nodes);
  else
    sweep_nodes(system, behaviours, slice, order, nodes);
}

G_ALWAYS_INLINE static inline void find_state_rates(const LashSystem *system, const LashForm *rates, double *slice,
                                                    double unit)
{
  const LashChannels channels = system->channels;
  const LashStateSlot *states = system->states;

  for (gsize i = 0, n = system->n_states; i < n; i++)
    slice[channels.state_rate + i] = lash_form_value(&rates[i], &channels, states[i].element, slice, unit);
}

void lash_tape_sweep(const LashSystem *system, const LashBehaviour *behaviours, double *slice, LashOrder order)
{
  const LashForm *rates = lash_behaviours_state_rates(system, behaviours);

  lash_tape_sweep_nodes(system, behaviours, slice, order, (LashIndices){0, system->tape->n_nodes});
  if (order.order == 0)
    find_state_rates(system, rates, slice, 1);
  else
    find_state_rates(system, rates, slice, 0);
}
