/* The tape as the banded recurrence runs it: in the current modes, and for the terms from the second on.
 *
 * Those terms are kept in rows of *columns*: the speeds, the states that move, and what else cannot be done without.
 * A linear node needs no column, since it is a short sum of others, its *expansion*; what is constant has an empty one.
 *
 * The term yₖ of a nonlinear node is linear in its arguments' terms of that order, by its slopes, but for a convolution
 * of earlier terms (lash-node-term.h). The convolutions of all nodes need nothing of each other, and so are made side
 * by side, one in each lane. All that is left is a list of short sums. */
#pragma once

#include "engine/numeric/lash-feeds.h"
#include "engine/step/lash-step.h"

#define LASH_SUM_SOURCES 4

/* target = base + Σ weight·source, all of them columns. One that isn't long has two sources. */
typedef struct {
  int target, base, source[LASH_SUM_SOURCES];
  bool is_long;
  double weight[LASH_SUM_SOURCES];
} LashInstruction;

/* Four convolutions, Σ (plain + rising·j/k)·firstⱼ·secondₖ₋ⱼ for j = 1 … k − 1. Each goes to its node's column, of
 * which this is the first. In an *early* quad, the term slope·firstₖ is known by then, and completes the node. In
 * others, the convolution is the base of the node's instruction.
 *
 * A lane has one sum, whose first factors are times j where `rises` is 1. A power needs both parts, so its plain one is
 * a second sum, with the weight `extra`. */
typedef struct {
  double plain[4], rising[4], rises[4], extra[4], slope[4];
  int first[4], second[4];
  int column, n_lanes;
  bool is_early, has_extra;
} LashConvolutions;

/* What a quad keeps of one power: its factors, and in place of those of the power 0, the sums that it carries over. */
typedef struct {
  double firsts[2][4], second[4];
} LashFactorTerms;

typedef struct {
  const LashNode *node;
  int instruction;        /* −1 in an early quad. */
  int lane;               /* −1 if an argument is constant, so that it needs no convolution. */
  LashEntry arguments[2]; /* The columns of a and b. */
} LashNonlinearTerm;

/* A column that holds the terms of a channel. */
typedef struct {
  int column, channel;
} LashChannelColumn;

typedef struct {
  const LashDynamics *dynamics;
  LashExpansion *expansions; /* For each channel that can be read. */
  int n_columns;
  int zero;             /* A column of zeros. */
  int state_end;        /* The speeds and the states are the columns before this. */
  GArray *columns;      /* LashChannelColumn: all but the speeds. */
  GArray *inputs;       /* Those of them that are copied from the slices. */
  GArray *instructions; /* Within a row. */
  GArray *integrated;   /* Those of the columns that hold a gap or a state. They lie in quads of their own. */
  GArray *integrals;    /* LashFeedQuad: their rates. */
  GArray *nonlinear;    /* LashNonlinearTerm. */
  GArray *quads;        /* LashConvolutions. */
  int next_integral;    /* The column for the next gap, unless that begins a quad. */
  int open_quads[2];    /* The last of the late ones, and of the early ones; or −1. */
  bool *is_early;       /* For each column: whether it is known before any node is. */
} LashProgram;

void lash_program_init(LashProgram *program, const LashDynamics *dynamics);
void lash_program_clear(LashProgram *program);
/* A program is begun, then asked for whatever else is needed of it, and then ended. The builder must be empty, and have
 * a row for each column. */
void lash_program_begin(LashProgram *program);
/* Adds weight times a channel to a row. It may add a column. */
void lash_program_feed(LashProgram *program, LashFeedBuilder *builder, int row, int channel, double weight);
/* The same for an element's rate, which it takes from the speeds. */
void lash_program_feed_rate(LashProgram *program, LashFeedBuilder *builder, int row, int element, double weight);
void lash_program_end(LashProgram *program, LashFeedBuilder *builder);
/* For each step, once its values are known. Fails where a slope is infinite, as that of a root is at 0. */
bool lash_program_take_slopes(LashProgram *program, const double *values);
