/* The tape as the banded recurrence runs it: in the current modes, and for the terms from the second on.
 *
 * Those terms are kept in rows of *columns*: the speeds, the states that move, and what else cannot be done without.
 * A linear node, or the force of a locked element, needs no column, since it is a short sum of others, its *expansion*;
 * what is constant or saturated has an empty one. A nonlinear node, or a longer sum, is a lane of an instruction. */
#pragma once

#include "engine/numeric/lash-feeds.h"
#include "engine/step/series/lash-instructions.h"

/* A column that holds the terms of a channel. */
typedef struct {
  int column, channel;
} LashChannelColumn;

typedef struct {
  LashChannelColumn *items;
  int n;
} LashChannelColumns;

typedef struct {
  const LashDynamics *dynamics;
  LashExpansion *expansions; /* For each channel that can be read. */
  LashInstructions instructions;
  int state_end;                 /* The speeds and the states are the columns before this. */
  LashChannelColumns computed;   /* By the instructions. */
  LashChannelColumns inputs;     /* Those that are copied from the slices. */
  LashChannelColumns integrated; /* Those that hold a gap or a state. */
  GArray *integrals;             /* LashFeedQuad: their rates. */
  LashLane *lanes;               /* For each continuous node that is a function with a column. */
} LashProgram;

void lash_program_init(LashProgram *program, const LashDynamics *dynamics);
void lash_program_clear(LashProgram *program);
/* A program is begun, then asked for whatever else is needed of it, and then ended. The builder must be empty, and have
 * a row for each gap and state. Of the values, it only depends on which nodes are saturated. */
void lash_program_begin(LashProgram *program, const double *values);
/* Adds weight times a channel to a row. It may add a column. */
void lash_program_feed(LashProgram *program, LashFeedBuilder *builder, int row, int channel, double weight);
/* The same for an element's rate, which it takes from the speeds. */
void lash_program_feed_rate(LashProgram *program, LashFeedBuilder *builder, int row, int element, double weight);
void lash_program_end(LashProgram *program, LashFeedBuilder *builder);
