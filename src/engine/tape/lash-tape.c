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
  g_free(tape->continuous);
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
                                               LashOrder order, const double *tested, const LashNode *node, int n)
{
  const double unit = order.order == 0;

  for (const LashNode *end = node + n; node < end; node++) {
    if (node->is_short) {
      slice[node->channel] =
          (order.order == 0 ? node->constant : 0) +
          (node->pair[0].weight * slice[node->pair[0].column] + node->pair[1].weight * slice[node->pair[1].column]);
    } else if (node->type <= LASH_NODE_FORCE) {
      slice[node->channel] =
          lash_form_value(lash_node_form(node, behaviours), &system->channels, node->element, slice, unit);
    } else if (node->type <= LASH_NODE_SELECT) {
      bool other = node->type == LASH_NODE_SELECT && lash_node_takes_other(system, node, behaviours, tested);

      slice[node->channel] = unit * (other ? node->other_constant : node->constant) +
                             lash_rows_dot(system->tape->sums, node->index + other, slice);
    } else if (order.values == NULL || node->type == LASH_NODE_MEASURED) {
      continue;
    } else if (order.order == 0) {
      node = find_value(node, slice);
    } else {
      slice[node->channel] = lash_node_term(node, slice, order, system->channels.size);
    }
  }
}

void lash_tape_find_values(const LashSystem *system, const LashBehaviour *behaviours, double *values, LashIndices nodes)
{
  sweep_nodes(system, behaviours, values, (LashOrder){0, values}, values, system->tape->nodes + nodes.begin,
              lash_count(nodes));
}

void lash_tape_find_values_in_modes(const LashSystem *system, const LashBehaviour *behaviours, double *values)
{
  sweep_nodes(system, behaviours, values, (LashOrder){0, values}, NULL, system->tape->continuous,
              system->tape->n_continuous);
}

G_ALWAYS_INLINE static inline void sweep_order(const LashSystem *system, const LashBehaviour *behaviours, double *slice,
                                               LashOrder order, bool is_continuous)
{
  const LashTape *tape = system->tape;
  const LashForm *rates = lash_behaviours_state_rates(system, behaviours);
  const LashChannels channels = system->channels;

  sweep_nodes(system, behaviours, slice, order, order.order == 0 ? order.values : NULL,
              is_continuous ? tape->continuous : tape->nodes, is_continuous ? tape->n_continuous : tape->n_nodes);
  for (gsize i = 0, n = system->n_states; i < n; i++)
    slice[channels.state_rate + i] =
        is_continuous && system->states[i].is_sampled
            ? 0
            : lash_form_value(&rates[i], &channels, system->states[i].element, slice, order.order == 0);
}

/* The first two orders have copies without the tests and the loops that they don't need. */
void lash_tape_sweep_continuous(const LashSystem *system, const LashBehaviour *behaviours, double *slice,
                                LashOrder order)
{
  if (order.order == 0)
    sweep_order(system, behaviours, slice, (LashOrder){0, order.values}, true);
  else if (order.order == 1)
    sweep_order(system, behaviours, slice, (LashOrder){1, order.values}, true);
  else
    sweep_order(system, behaviours, slice, order, true);
}

void lash_tape_sweep(const LashSystem *system, const LashBehaviour *behaviours, double *slice, LashOrder order)
{
  sweep_order(system, behaviours, slice, order, false);
}
