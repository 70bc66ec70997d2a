/* How a rail kind becomes its twin on a shaft. */
#pragma once

#include "blocks/lash-kind.h"

/* What the rail's name of a parameter or signal is on a shaft, and the reverse: "phi" for "x". NULL if it stays. */
const char *lash_twin_name(const char *name);
/* Fills in the twin, whose arrays last as long as the program. */
void lash_twin_derive(const LashKind *rail, LashKind *shaft);
