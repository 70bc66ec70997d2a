/* Keeps the sines and square waves of a live run in step when their frequencies change.
 *
 * A wave counts its cycles from its start, so late in a run the least change of frequency would make it jump. Each wave
 * instead gets a lead that makes up for all such changes, as the dial of a signal generator would. */
#pragma once

#include "blocks/lash-machine.h"

/* From a wave's address to its lead. */
GHashTable *lash_phases_new(void);
/* At that time, one machine takes over from the other. */
void lash_phases_carry(GHashTable *leads, const LashMachine *before, const LashMachine *after, double time);
/* The machine to run from that time on, with its waves advanced by their leads; the machine itself if they have none.
 */
LashMachine *lash_phases_apply(GHashTable *leads, LashMachine *machine, double time);
