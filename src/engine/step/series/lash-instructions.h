/* What a program does within a row of terms. An instruction works on four nodes of one type, one in each lane, and
 * sets a quad of columns. Each argument is a sum of at most two columns. */
#pragma once

#include "engine/step/lash-step.h"

/* One argument of four nodes. An entry that a lane lacks has the weight 0, on the first column. */
typedef struct {
  double weights[LASH_EXPANSION_ENTRIES][4];
  int columns[LASH_EXPANSION_ENTRIES][4];
  int n;           /* The most entries that any lane has. */
  int channels[4]; /* Their first two terms are in the slices. */
} LashArguments;

typedef struct {
  LashNodeType type; /* That of a sum gives a + b. */
  int column;        /* The first that it sets. */
  int level;         /* It reads only the columns of lower ones, but for the slopes of its functions. */
  int n_lanes;
  LashArguments a, b;
  int channels[4];     /* Of the nodes. */
  double exponents[4]; /* Of powers. */
} LashInstruction;

/* The instructions of a program, and the columns that they and the rest of it take up. */
typedef struct {
  GArray *list;   /* LashInstruction. */
  GArray *levels; /* For each quad of columns: that of the instruction which sets it, or 0. */
} LashInstructions;

/* One lane of an instruction. */
typedef struct {
  int instruction, lane, column;
} LashLane;

void lash_instructions_init(LashInstructions *instructions);
void lash_instructions_clear(LashInstructions *instructions);
/* Leaves none, and so many columns that are known when a row begins. */
void lash_instructions_begin(LashInstructions *instructions, int n_columns);
/* Adds a quad of such columns, and returns the first. */
int lash_instructions_add_quad(LashInstructions *instructions);

static inline int lash_instructions_width(const LashInstructions *instructions)
{
  return 4 * (int)instructions->levels->len;
}

/* Returns the column of a sum of up to twice LASH_EXPANSION_ENTRIES others. */
int lash_instructions_add_sum(LashInstructions *instructions, const LashEntry *entries, int n);
/* For a nonlinear node. b is NULL for a power, and for a function, which must be given its slope later. */
LashLane lash_instructions_add_node(LashInstructions *instructions, const LashNode *node, const LashExpansion *a,
                                    const LashExpansion *b);
void lash_instructions_set_slope(LashInstructions *instructions, LashLane lane, const LashExpansion *slope);
/* Puts them in the order in which they run. No lane is valid after that. */
void lash_instructions_end(LashInstructions *instructions);
