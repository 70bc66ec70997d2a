/* The lists by which a recorded tape is read quickly. */
#include "engine/tape/lash-recording.h"

#include <string.h>

static bool is_flat_in_places(const LashNode *node)
{
  if (node->type == LASH_NODE_POWER)
    return node->constant >= 2;
  return lash_node_saturates(node) || lash_node_raises(node, 0);
}

static void index_nodes(LashTape *tape, const LashChannels *channels)
{
  tape->node_of = g_new(int, channels->size - channels->force + 1);
  memset(tape->node_of, -1, (channels->size - channels->force) * sizeof(int));
  tape->measured = g_new(int, tape->n_results + 1);
  tape->products = g_new(int, tape->n_nodes + 1);
  tape->flat = g_new(int, tape->n_nodes + 1);
  for (int i = 0; i < tape->n_nodes; i++) {
    const LashNode *node = &tape->nodes[i];

    tape->node_of[node->channel - channels->force] = i;
    tape->is_nonlinear |= !lash_node_is_linear(node);
    tape->reads_forces |= node->type == LASH_NODE_FORCE || node->type == LASH_NODE_MEASURED;
    if (node->type == LASH_NODE_PRODUCT)
      tape->products[tape->n_products++] = i;
    if (is_flat_in_places(node))
      tape->flat[tape->n_flat++] = i;
    if (node->type == LASH_NODE_MEASURED) {
      tape->measured[tape->n_measured++] = i;
      tape->lookahead = MAX(tape->lookahead, node->index);
    }
  }
}

/* A weight of 0 is on the first channel, which is never infinite. */
static void shorten_sums(const LashTape *tape)
{
  for (LashNode *node = tape->nodes; node < tape->nodes + tape->n_nodes; node++) {
    const int *first = tape->sums->first + (node->type == LASH_NODE_SUM ? node->index : 0);

    node->is_short = node->type == LASH_NODE_SUM && first[1] - first[0] <= 2;
    for (int i = 0; node->is_short && i < first[1] - first[0]; i++)
      node->pair[i] = tape->sums->entries[first[0] + i];
  }
}

static void list_continuous(const LashSystem *system, LashTape *tape)
{
  tape->continuous = g_new(LashNode, tape->n_nodes + 1);
  for (const LashNode *node = tape->nodes; node < tape->nodes + tape->n_nodes; node++) {
    if (node->type != LASH_NODE_SUM || !system->element[node->element].type->is_sampled)
      tape->continuous[tape->n_continuous++] = *node;
  }
}

void lash_tape_index(LashSystem *system)
{
  index_nodes(system->tape, &system->channels);
  shorten_sums(system->tape);
  list_continuous(system, system->tape);
}
