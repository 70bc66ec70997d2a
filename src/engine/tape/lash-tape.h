/* The tape: every signal and every nonlinear term of a system, as a list of nodes in which each reads only what stands
 * before it. A node gives the k-th term of its Taylor series from the terms up to the k-th of its arguments. */
#pragma once

#include "engine/elements/lash-law-class.h"

typedef enum {
  /* In each set of modes, these are linear. */
  LASH_NODE_OUTPUT, /* The output number `index` of the element. */
  LASH_NODE_FORCE,  /* The element's force, where another reads it. */
  LASH_NODE_SUM,    /* constant + the row `index` of the tape's sums. */
  LASH_NODE_SELECT, /* That row, or the next while the element, a branch, is negative; each with its constant. */
  /* These are not. */
  LASH_NODE_PRODUCT,  /* a·b. */
  LASH_NODE_QUOTIENT, /* a/b. */
  /* op(a), or a^constant. b is its slope, and the only argument that may stand after it. A sine and a cosine come as a
   * pair. */
  LASH_NODE_FUNCTION,
  LASH_NODE_POWER, /* max(a, 0)^constant, which needs no slope. */
  /* The dynamics finds this, and a sweep leaves it as it is: the derivative of the order `index` of the channel a, or
   * with the index −1 the reaction of the constraint whose law is a. It has no slopes. */
  LASH_NODE_MEASURED
} LashNodeType;

typedef struct {
  LashNodeType type;
  int channel, element, index;
  int a, b; /* Channels. */
  LashOperator op;
  LashEntry pair[2]; /* The whole row of a sum that `is_short`; any second entry that it lacks has the weight 0. */
  bool is_short;
  double constant, other_constant;
} LashNode;

/* What a formula comes to, or one of its tests: a series that must converge, as those of the state must. */
typedef struct {
  int channel, element;
  bool is_test; /* It may have no value, in a branch that is not taken. */
} LashResult;

typedef struct {
  LashNode *nodes;
  int n_nodes, n_outputs;
  int first_late_node; /* From it on stand the operands of the elements that have no feedthrough. */
  /* A copy of all but the sums of sampled elements, which nothing reads between their ticks. */
  LashNode *continuous;
  int n_continuous;
  LashRows *sums;
  int *node_of;  /* For each channel from the forces on: its node, or −1. */
  int *elements; /* Those that are taped, in the order of their nodes. */
  int n_elements;
  LashResult *results; /* Those that depend on a nonlinear node. */
  int n_results;
  int first_argument; /* From it on they are those of abrupt functions, which count as tests in a series. */
  int *measured;      /* The nodes of that type. */
  int n_measured;
  int lookahead;     /* The highest derivative among them. */
  bool reads_forces; /* It has such a node, or a force. */
  /* The nodes that are products; and those of functions and powers that are flat in places (lash-flatness.h). */
  int *products, *flat;
  int n_products, n_flat;
  bool is_nonlinear;
} LashTape;

void lash_tape_free(LashTape *tape);

static inline bool lash_node_is_linear(const LashNode *node)
{
  return node->type < LASH_NODE_PRODUCT;
}

/* Whether its slope is made of its own value, and is 0 to the last bit far from 0. */
static inline bool lash_node_saturates(const LashNode *node)
{
  return node->type == LASH_NODE_FUNCTION && (node->op == LASH_OP_EXP || node->op == LASH_OP_TANH);
}

/* Then all its later terms are 0, whatever its argument does. */
static inline bool lash_node_is_saturated(const LashNode *node, const double *values)
{
  return lash_node_saturates(node) && values[node->b] == 0;
}

/* A function that is its argument to more than this power. */
static inline bool lash_node_raises(const LashNode *node, double exponent)
{
  return node->type == LASH_NODE_FUNCTION && node->op == LASH_OP_POWER && node->constant > exponent;
}

/* Beyond this exponent, a power of a small base may not show in the terms of a short series. */
#define LASH_ABRUPT_EXPONENT 16

/* Whether it may rise out of nothing, so that only its argument tells when. */
static inline bool lash_node_is_abrupt(const LashNode *node)
{
  return lash_node_saturates(node) || lash_node_raises(node, LASH_ABRUPT_EXPONENT);
}

/* What a slice holds, and so how its nonlinear nodes are found. */
typedef struct {
  int order;            /* 0 for values. 1 also serves for small changes. */
  const double *values; /* The slice of order 0, which those up to order − 1 follow. NULL if the nodes are given. */
} LashOrder;

/* Values, or a later term or a small change, whose nonlinear nodes are in the slice already. */
#define LASH_GIVEN_VALUES ((LashOrder){0, NULL})
#define LASH_GIVEN_CHANGES ((LashOrder){1, NULL})

/* From the gaps, rates, states and inputs of a slice: its nodes, and the rates of its states. Among values, a formula
 * that is continuous takes the branch that its test shows, even where the mode still says the other. */
void lash_tape_sweep(const LashSystem *system, const LashBehaviour *behaviours, double *slice, LashOrder order);
/* The same with only the continuous nodes, for the behaviours of a run. */
void lash_tape_sweep_continuous(const LashSystem *system, const LashBehaviour *behaviours, double *slice,
                                LashOrder order);
/* The values of the nodes from `begin` up to `end` alone. */
void lash_tape_find_values(const LashSystem *system, const LashBehaviour *behaviours, double *values, LashIndices nodes)
    __attribute__((nonnull));
/* Those of the continuous nodes, with each branch as its mode has it. That is how a series goes on past a corner. */
void lash_tape_find_values_in_modes(const LashSystem *system, const LashBehaviour *behaviours, double *values)
    __attribute__((nonnull));

/* The form of an output or a force; NULL for other nodes. */
static inline const LashForm *lash_node_form(const LashNode *node, const LashBehaviour *behaviours)
{
  if (node->type == LASH_NODE_OUTPUT)
    return &behaviours[node->element].outputs[node->index];
  return node->type == LASH_NODE_FORCE ? &behaviours[node->element].force : NULL;
}

/* Whether a select takes its second row. values is NULL to go by the mode alone. */
bool lash_node_takes_other(const LashSystem *system, const LashNode *node, const LashBehaviour *behaviours,
                           const double *values);

/* Of a nonlinear node at these values: its derivative by each of its arguments. Returns their number. */
static inline int lash_node_slopes(const LashNode *node, const double *values, LashEntry slopes[2])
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
