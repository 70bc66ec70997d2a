/* A tape while it is being written. */
#pragma once

#include "engine/lash-system-private.h"

struct LashDeclaration {
  LashSystem *system;
  int element;          /* The one that is declaring. */
  int n_branches;       /* They follow the laws' own elements. */
  GArray *nodes;        /* LashNode. */
  GArray *results;      /* LashResult. */
  GArray *states;       /* LashStateSlot. */
  GArray *is_nonlinear; /* A bool for each channel of a node. */
  LashRows *sums;
  int n_outputs, first_late_node;
  bool is_trial; /* It only counts, since no channel can be placed before the states and branches are known. */
};

/* These return the node's channel. The first gives it a new one, unless it is a force. */
int lash_record_node(LashDeclaration *declaration, LashNode node);
int lash_record_sum(LashDeclaration *declaration, double constant, const LashEntry *terms, int n);
/* Adds an element to the declaring one's law, and returns its number. */
int lash_record_branch(LashDeclaration *declaration, const LashLawClass *type, LashEntry test);
bool lash_record_is_nonlinear(const LashDeclaration *declaration, int channel);
/* Unless it is linear, or only found at ticks. */
void lash_record_result(LashDeclaration *declaration, LashResult result);

/* Gives a system whose laws are sorted its elements, states, channels and tape. Returns false, with an error among the
 * problems, if its signals form a loop with no state in it. */
bool lash_tape_record(LashSystem *system, GPtrArray *problems);
/* Once the system's tape has all its nodes. */
void lash_tape_index(LashSystem *system);
