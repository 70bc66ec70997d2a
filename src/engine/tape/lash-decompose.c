/* Decomposes a tree into nodes. What is linear in it is gathered into sums, so a gain or an offset costs no node of its
 * own, and a formula that is linear between its corners leaves the system linear. */
#include "engine/tape/lash-recording.h"

#include "engine/elements/lash-branch.h"

#include <math.h>

/* A whole power up to this is a chain of products, which has a series where its base is 0. */
#define HIGHEST_WHOLE_POWER 64
/* A sum with more terms becomes a node before it grows. */
#define SUM_TERMS 8

/* constant + Σ weight·channel. */
typedef struct {
  double constant;
  int n;
  LashEntry terms[SUM_TERMS];
} Sum;

static Sum sum_of(int channel, double weight)
{
  return (Sum){0, 1, {{channel, weight}}};
}

static Sum scaled(Sum sum, double factor)
{
  sum.constant *= factor;
  for (int i = 0; i < sum.n; i++)
    sum.terms[i].weight *= factor;
  return sum;
}

static int as_channel(LashDeclaration *declaration, Sum *sum)
{
  if (sum->n != 1 || sum->constant != 0 || sum->terms[0].weight != 1)
    *sum = sum_of(lash_record_sum(declaration, sum->constant, sum->terms, sum->n), 1);
  return sum->terms[0].column;
}

static LashEntry as_entry(LashDeclaration *declaration, Sum *sum)
{
  if (sum->n != 1 || sum->constant != 0)
    as_channel(declaration, sum);
  return sum->terms[0];
}

static Sum add(LashDeclaration *declaration, Sum a, Sum b, double sign)
{
  while (a.n + b.n > SUM_TERMS)
    as_channel(declaration, a.n >= b.n ? &a : &b);
  b = scaled(b, sign);
  a.constant += b.constant;
  for (int i = 0; i < b.n; i++)
    a.terms[a.n++] = b.terms[i];
  return a;
}

static Sum multiply(LashDeclaration *declaration, Sum *a, Sum *b)
{
  LashEntry first, second;

  if (a->n == 0 || b->n == 0)
    return a->n == 0 ? scaled(*b, a->constant) : scaled(*a, b->constant);
  first = as_entry(declaration, a);
  second = as_entry(declaration, b);
  return sum_of(lash_record_node(declaration, (LashNode){LASH_NODE_PRODUCT, .a = first.column, .b = second.column}),
                first.weight * second.weight);
}

static Sum divide(LashDeclaration *declaration, Sum *a, Sum *b)
{
  LashEntry first, second;

  if (b->n == 0)
    return scaled(*a, 1 / b->constant);
  first = as_entry(declaration, a);
  second = as_entry(declaration, b);
  return sum_of(lash_record_node(declaration, (LashNode){LASH_NODE_QUOTIENT, .a = first.column, .b = second.column}),
                first.weight / second.weight);
}

static Sum one_plus_square(LashDeclaration *declaration, Sum x, double sign)
{
  return add(declaration, (Sum){1}, multiply(declaration, &x, &x), sign);
}

/* Returns the node's number, by which it is given its slope once that is known. */
static int record_function(LashDeclaration *declaration, LashOperator op, int argument, double exponent, Sum *result)
{
  *result = sum_of(
      lash_record_node(declaration, (LashNode){LASH_NODE_FUNCTION, .a = argument, .op = op, .constant = exponent}), 1);
  return (int)declaration->nodes->len - 1;
}

static void set_slope(LashDeclaration *declaration, int node, Sum slope)
{
  int channel = as_channel(declaration, &slope);

  g_array_index(declaration->nodes, LashNode, node).b = channel;
}

/* The channel of this function if the element has it already, as it has the cosine of every sine; or −1. */
static int find_function(const LashDeclaration *declaration, LashOperator op, int argument, double exponent)
{
  int first = declaration->system->element[declaration->element].tape_nodes.begin;

  for (int i = (int)declaration->nodes->len - 1; i >= first; i--) {
    const LashNode *node = &g_array_index(declaration->nodes, LashNode, i);

    if (node->type == LASH_NODE_FUNCTION && node->op == op && node->a == argument && node->constant == exponent)
      return node->channel;
  }
  return -1;
}

static Sum apply(LashDeclaration *declaration, LashOperator op, Sum *x, double exponent)
{
  Sum y, slope, one = {1};
  int argument = as_channel(declaration, x), known = find_function(declaration, op, argument, exponent), node;

  if (known >= 0)
    return sum_of(known, 1);
  node = record_function(declaration, op, argument, exponent, &y);
  switch (op) {
  case LASH_OP_EXP:
    slope = y;
    break;
  case LASH_OP_LOG:
    slope = divide(declaration, &one, x);
    break;
  case LASH_OP_SIN:
  case LASH_OP_COS:
    /* sin′ = cos and cos′ = −sin. */
    set_slope(declaration,
              record_function(declaration, op == LASH_OP_SIN ? LASH_OP_COS : LASH_OP_SIN, argument, 0, &slope),
              scaled(y, op == LASH_OP_SIN ? -1 : 1));
    slope = scaled(slope, op == LASH_OP_SIN ? 1 : -1);
    break;
  case LASH_OP_TAN:
  case LASH_OP_TANH:
    slope = one_plus_square(declaration, y, op == LASH_OP_TAN ? 1 : -1);
    break;
  case LASH_OP_ATAN:
    slope = one_plus_square(declaration, *x, 1);
    slope = divide(declaration, &one, &slope);
    break;
  default:
    slope = scaled(divide(declaration, &y, x), exponent);
    break;
  }
  set_slope(declaration, node, slope);
  return y;
}

static Sum raise_whole(LashDeclaration *declaration, Sum base, int exponent)
{
  Sum power = {1}, one = {1};

  for (int left = ABS(exponent); left > 0; left /= 2) {
    if (left % 2 == 1)
      power = multiply(declaration, &power, &base);
    if (left > 1)
      base = multiply(declaration, &base, &base);
  }
  return exponent < 0 ? divide(declaration, &one, &power) : power;
}

static Sum raise_to(LashDeclaration *declaration, Sum *base, Sum *exponent)
{
  Sum logarithm;

  if (exponent->n == 0 && exponent->constant == round(exponent->constant) &&
      fabs(exponent->constant) <= HIGHEST_WHOLE_POWER)
    return raise_whole(declaration, *base, (int)exponent->constant);
  if (exponent->n == 0)
    return apply(declaration, LASH_OP_POWER, base, exponent->constant);
  logarithm = base->n == 0 ? (Sum){log(base->constant)} : apply(declaration, LASH_OP_LOG, base, 0);
  logarithm = multiply(declaration, exponent, &logarithm);
  return apply(declaration, LASH_OP_EXP, &logarithm, 0);
}

static Sum branch(LashDeclaration *declaration, const LashLawClass *type, Sum test, Sum then, Sum otherwise)
{
  LashEntry entry = as_entry(declaration, &test);
  LashNode node = {LASH_NODE_SELECT, .element = lash_record_branch(declaration, type, entry),
                   .index = declaration->sums->n, .constant = then.constant, .other_constant = otherwise.constant};

  lash_record_result(declaration, (LashResult){entry.column, declaration->element, true});
  lash_rows_append(declaration->sums, then.terms, then.n);
  lash_rows_append(declaration->sums, otherwise.terms, otherwise.n);
  return sum_of(lash_record_node(declaration, node), 1);
}

static Sum decompose(LashDeclaration *declaration, const LashTreeNode *node, Sum *a, Sum *b, const Sum *c)
{
  switch (node->op) {
  case LASH_OP_ADD:
  case LASH_OP_SUBTRACT:
    return add(declaration, *a, *b, node->op == LASH_OP_ADD ? 1 : -1);
  case LASH_OP_NEGATE:
    return scaled(*a, -1);
  case LASH_OP_MULTIPLY:
    return multiply(declaration, a, b);
  case LASH_OP_DIVIDE:
    return divide(declaration, a, b);
  case LASH_OP_POWER:
    return raise_to(declaration, a, b);
  case LASH_OP_SQRT:
    return apply(declaration, LASH_OP_POWER, a, 0.5);
  case LASH_OP_ABS:
    return branch(declaration, &lash_corner_class, *a, *a, scaled(*a, -1));
  case LASH_OP_MIN:
    return branch(declaration, &lash_corner_class, add(declaration, *b, *a, -1), *a, *b);
  case LASH_OP_MAX:
    return branch(declaration, &lash_corner_class, add(declaration, *a, *b, -1), *a, *b);
  case LASH_OP_IF:
    return branch(declaration, &lash_jump_class, *a, *b, *c);
  default:
    return apply(declaration, node->op, a, 0);
  }
}

static bool *find_used_by_any(const LashTree *tree, const int *roots, int n)
{
  bool *used = g_new0(bool, tree->nodes->len);

  for (int k = 0; k < n; k++) {
    g_autofree bool *own = lash_tree_find_used(&(LashTree){tree->nodes, roots[k]});

    for (int i = 0; i <= roots[k]; i++)
      used[i] |= own[i];
  }
  return used;
}

void lash_declare_roots(LashDeclaration *declaration, const LashTree *tree, const LashEntry *variables,
                        const int *roots, int n, LashEntry *results)
{
  g_autofree bool *used = find_used_by_any(tree, roots, n);
  g_autofree Sum *room = g_new0(Sum, tree->nodes->len + 1);
  Sum *sums = room + 1; /* An argument that is −1 is 0. */

  for (int i = 0; i < (int)tree->nodes->len; i++) {
    const LashTreeNode *node = lash_tree_node(tree, i);

    if (!used[i])
      continue;
    if (node->op == LASH_OP_CONSTANT)
      sums[i] = (Sum){node->value};
    else if (node->op != LASH_OP_VARIABLE)
      sums[i] = decompose(declaration, node, &sums[node->a], &sums[node->b], &sums[node->c]);
    else if (variables[node->a].weight != 0)
      sums[i] = sum_of(variables[node->a].column, variables[node->a].weight);
  }
  for (int k = 0; k < n; k++) {
    results[k] = as_entry(declaration, &sums[roots[k]]);
    lash_record_result(declaration, (LashResult){results[k].column, declaration->element, false});
  }
}

LashEntry lash_declare_tree(LashDeclaration *declaration, const LashTree *tree, const LashEntry *variables)
{
  LashEntry result;

  lash_declare_roots(declaration, tree, variables, &tree->root, 1, &result);
  return result;
}

LashEntry lash_declare_power(LashDeclaration *declaration, LashEntry base, double exponent)
{
  int channel = lash_record_node(declaration, (LashNode){LASH_NODE_POWER, .a = base.column, .constant = exponent});

  lash_record_result(declaration, (LashResult){channel, declaration->element, false});
  return (LashEntry){channel, 1};
}
