#include "engine/step/series/lash-instructions.h"

/* A free lane is looked for among the last so many instructions. */
#define RECENT_INSTRUCTIONS 16

void lash_instructions_init(LashInstructions *instructions)
{
  /* With room for one, a list never has NULL for its data. */
  *instructions = (LashInstructions){g_array_sized_new(FALSE, FALSE, sizeof(LashInstruction), 1),
                                     g_array_new(FALSE, TRUE, sizeof(int))};
}

void lash_instructions_clear(LashInstructions *instructions)
{
  g_array_unref(instructions->list);
  g_array_unref(instructions->levels);
}

void lash_instructions_begin(LashInstructions *instructions, int n_columns)
{
  instructions->list->len = instructions->levels->len = 0;
  g_array_set_size(instructions->levels, n_columns / 4);
}

static int add_quad(LashInstructions *instructions, int level)
{
  g_array_append_val(instructions->levels, level);
  return lash_instructions_width(instructions) - 4;
}

int lash_instructions_add_quad(LashInstructions *instructions)
{
  return add_quad(instructions, 0);
}

static LashInstruction *instruction_at(const LashInstructions *instructions, int index)
{
  return &g_array_index(instructions->list, LashInstruction, index);
}

/* The lowest that can read these columns. */
static int find_level(const LashInstructions *instructions, const LashEntry *entries, int n)
{
  int level = 0;

  for (int i = 0; i < n; i++)
    level = MAX(level, g_array_index(instructions->levels, int, entries[i].column / 4));
  return level + 1;
}

/* In an instruction of at least this level. */
static LashLane take_lane(LashInstructions *instructions, LashNodeType type, int level)
{
  int n = (int)instructions->list->len, best = -1;
  LashInstruction *own;

  for (int i = MAX(n - RECENT_INSTRUCTIONS, 0); i < n; i++) {
    own = instruction_at(instructions, i);
    if (own->n_lanes < 4 && own->type == type && own->level >= level &&
        (best < 0 || own->level < instruction_at(instructions, best)->level))
      best = i;
  }
  if (best < 0) {
    g_array_append_vals(instructions->list, &(LashInstruction){type, add_quad(instructions, level), level}, 1);
    best = n;
  }
  own = instruction_at(instructions, best);
  own->n_lanes++;
  return (LashLane){best, own->n_lanes - 1, own->column + own->n_lanes - 1};
}

static void set_entries(LashArguments *arguments, int lane, const LashEntry *entries, int n)
{
  for (int i = 0; i < n; i++) {
    arguments->weights[i][lane] = entries[i].weight;
    arguments->columns[i][lane] = entries[i].column;
  }
  arguments->n = MAX(arguments->n, n);
}

int lash_instructions_add_sum(LashInstructions *instructions, const LashEntry *entries, int n)
{
  LashLane lane = take_lane(instructions, LASH_NODE_SUM, find_level(instructions, entries, n));
  LashInstruction *own = instruction_at(instructions, lane.instruction);
  int n_first = MIN(n, LASH_EXPANSION_ENTRIES);

  set_entries(&own->a, lane.lane, entries, n_first);
  set_entries(&own->b, lane.lane, entries + n_first, n - n_first);
  return lane.column;
}

LashLane lash_instructions_add_node(LashInstructions *instructions, const LashNode *node, const LashExpansion *a,
                                    const LashExpansion *b)
{
  int level = find_level(instructions, a->entries, a->n);
  int other_level = b != NULL ? find_level(instructions, b->entries, b->n) : level;
  LashLane lane = take_lane(instructions, node->type, MAX(level, other_level));
  LashInstruction *own = instruction_at(instructions, lane.instruction);

  set_entries(&own->a, lane.lane, a->entries, a->n);
  if (b != NULL)
    set_entries(&own->b, lane.lane, b->entries, b->n);
  /* The lanes that are still free begin as this one does, so that they stay finite. */
  for (int i = lane.lane; i < 4; i++) {
    own->a.channels[i] = node->a;
    own->b.channels[i] = node->b;
    own->channels[i] = node->channel;
    own->exponents[i] = node->constant;
  }
  return lane;
}

void lash_instructions_set_slope(LashInstructions *instructions, LashLane lane, const LashExpansion *slope)
{
  set_entries(&instruction_at(instructions, lane.instruction)->b, lane.lane, slope->entries, slope->n);
}

static int compare_levels(gconstpointer first, gconstpointer second)
{
  return ((const LashInstruction *)first)->level - ((const LashInstruction *)second)->level;
}

void lash_instructions_end(LashInstructions *instructions)
{
  g_array_sort(instructions->list, compare_levels);
}
