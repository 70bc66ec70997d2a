/* MotionSolve's XML decks, in and out. docs/exchange.md says exactly what is read and written.
 * What is skipped or left out is added to notes, a list of problems, as warnings; notes may be NULL. */
#pragma once

#include "blocks/lash-machine.h"

/* Refuses, by element and id, whatever would change the motion and cannot be held in one dimension. The blocks are not
 * placed. */
LashDocument *lash_motionsolve_read(GBytes *bytes, GPtrArray *notes, GError **error);
/* Fails if the machine has an error, or no joint. */
GBytes *lash_motionsolve_write(const LashMachine *machine, GPtrArray *notes, GError **error);
