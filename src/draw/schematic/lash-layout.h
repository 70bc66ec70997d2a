/* Where blocks stand on the schematic. It takes nearly linear time. */
#pragma once

#include "draw/schematic/lash-caption.h"

/* For each block: its own place, on the grid, or else one found for it beside the blocks that it is wired to. */
LashPlacement *lash_layout_place(const LashNets *nets, const LashCaption *captions);

/* These two change a document that is not yet shared. */
/* Writes those places into it, so that nothing else moves when it is edited. */
void lash_layout_pin(LashDocument *document);
/* Lays all of it out anew, in physical order, with its notes underneath. */
void lash_layout_tidy(LashDocument *document);
