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
  g_free(tape);
}

const LashForm *lash_node_form(const LashNode *node, const LashBehaviour *behaviours)
{
  if (node->type == LASH_NODE_OUTPUT)
    return &behaviours[node->element].outputs[node->index];
  return node->type == LASH_NODE_FORCE ? &behaviours[node->element].force : NULL;
}

bool lash_node_takes_other(const LashSystem *system, const LashNode *node, const LashBehaviour *behaviours,
                           const double *values)
{
  const LashElement *branch = &system->element[node->element];

  if (values == NULL || branch->type != &lash_corner_class)
    return behaviours[node->element].mode == LASH_BRANCH_NEGATIVE;
  return branch->nodes[0].weight * values[branch->nodes[0].column] < 0;
}

int lash_node_slopes(const LashNode *node, const double *values, LashEntry slopes[2])
{
  if (node->type == LASH_NODE_MEASURED)
    return 0;
  if (node->type == LASH_NODE_POWER) {
    slopes[0] =
        (LashEntry){node->a, values[node->a] > 0 ? node->constant * values[node->channel] / values[node->a] : 0};
    return 1;
  }
  if (node->type == LASH_NODE_QUOTIENT) {
    slopes[0] = (LashEntry){node->a, 1 / values[node->b]};
    slopes[1] = (LashEntry){node->b, -values[node->channel] / values[node->b]};
    return 2;
  }
  slopes[0] = (LashEntry){node->a, values[node->b]};
  slopes[1] = (LashEntry){node->b, values[node->a]};
  return node->type == LASH_NODE_PRODUCT ? 2 : 1;
}

static double find_value(const LashNode *node, const double *slice)
{
  if (node->type == LASH_NODE_POWER)
    return slice[node->a] > 0 ? pow(slice[node->a], node->constant) : 0;
  if (node->type == LASH_NODE_FUNCTION)
    return lash_operator_apply(node->op, slice[node->a], node->constant, 0);
  return node->type == LASH_NODE_PRODUCT ? slice[node->a] * slice[node->b] : slice[node->a] / slice[node->b];
}

void lash_tape_sweep_nodes(const LashSystem *system, const LashBehaviour *behaviours, double *slice, LashOrder order,
                           LashIndices nodes)
{
  const LashTape *tape = system->tape;
  const double unit = order.order == 0, *tested = order.order == 0 ? order.values : NULL;

  for (const LashNode *node = tape->nodes + nodes.begin; node < tape->nodes + nodes.end; node++) {
    if (node->type <= LASH_NODE_FORCE) {
      slice[node->channel] =
          lash_form_value(lash_node_form(node, behaviours), &system->channels, node->element, slice, unit);
    } else if (node->type <= LASH_NODE_SELECT) {
      bool other = node->type == LASH_NODE_SELECT && lash_node_takes_other(system, node, behaviours, tested);

      slice[node->channel] = unit * (other ? node->other_constant : node->constant) +
                             lash_rows_dot(tape->sums, node->index + other, slice);
    } else if (order.values != NULL && node->type != LASH_NODE_MEASURED) {
      slice[node->channel] =
          order.order == 0 ? find_value(node, slice) : lash_node_term(node, slice, order, system->channels.size);
    }
  }
}

void lash_tape_sweep(const LashSystem *system, const LashBehaviour *behaviours, double *slice, LashOrder order)
{
  const LashForm *rates = lash_behaviours_state_rates(system, behaviours);
  double *state_rates = slice + system->channels.state_rate, unit = order.order == 0;

  lash_tape_sweep_nodes(system, behaviours, slice, order, (LashIndices){0, system->tape->n_nodes});
  for (int i = 0, n = system->n_states; i < n; i++)
    state_rates[i] = lash_form_is_zero(&rates[i])
                         ? 0
                         : lash_form_value(&rates[i], &system->channels, system->states[i].element, slice, unit);
}
