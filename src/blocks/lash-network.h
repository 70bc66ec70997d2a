/* Private to this folder: joins ports into points, and points into circuits. */
#pragma once

#include "blocks/lash-machine.h"

/* The index of the block at one end of a wire, or −1. *port is what follows the dot, and empty if there is none. */
int lash_network_find_end(const LashDocument *document, const char *end, const char **port);

/* Fills in the machine's points and circuits and each part's points, and names the points in the laws. Numbers are
 * handed out as the parts come in `order`. Each rail circuit is like `rail`.
 * Returns, for each part, a number below n_parts that all parts whose heat ports are joined share; −1 for none. */
int *lash_network_build(LashMachine *machine, const int *order, LashCircuit rail, LashLaws *laws);
