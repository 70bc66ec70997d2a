/* Lets a worker's thread wake the main loop. */
#pragma once

#include "live/lash-worker.h"

/* The main loop calls `answer` once for any number of rings. */
LashBell lash_bell_new(GSourceFunc answer, gpointer data);
/* Whatever rings it must be gone. */
void lash_bell_clear(LashBell *bell);
