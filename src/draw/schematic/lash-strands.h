/* The second step of the automatic layout: how far along each block stands, and which blocks share a row.
 *
 * A strand is a path of links, with the blocks that stand on its nodes. The longest path is the first strand, and each
 * further one branches off an earlier one, its parent. A strand without a parent begins a cluster. */
#pragma once

#include "draw/schematic/lash-caption.h"
#include "draw/schematic/lash-flow.h"

typedef struct {
  int left, right;
  int risers[2]; /* The x of each wire by which it leaves its row for another. */
  int n_risers;
  int parent;
  int side;        /* -1 if it belongs above its parent, 1 below, or 0. */
  int first_block; /* The list goes on through next_block. */
} LashStrand;

typedef struct {
  GArray *strands;
  int *next_block;
} LashStrands;

/* Gives each of the flow's blocks its x within its cluster, its y from its strand's row, its turn and its flip. */
LashStrands *lash_strands_new(const LashFlow *flow, const LashCaption *captions, LashPlacement *placements);
void lash_strands_free(LashStrands *strands);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(LashStrands, lash_strands_free)
