/* The third step of the automatic layout: each strand gets a row, as near to its parent's as there is room. */
#pragma once

#include "draw/schematic/lash-strands.h"

/* Completes the placements, each cluster in a frame of its own. Returns the clusters, as GArrays of blocks. */
GPtrArray *lash_rows_stack(const LashNets *nets, const LashStrands *strands, const LashCaption *captions,
                           LashPlacement *placements);

/* The room that a block takes with its caption. */
LashBox lash_block_room(const LashKind *kind, const LashCaption *caption, LashPlacement placement);
