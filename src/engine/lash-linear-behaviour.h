/* What each link does for small motions about the start. */
#pragma once

#include "engine/lash-behaviour.h"

/* One behaviour for each link, to be freed with g_free(). Contacts are springs if `closed`, and else nothing. Friction
 * is left out, and so are the servos unless `servos`; their limits always are. */
LashBehaviour *lash_linear_behaviours(const LashSystem *system, bool closed, bool servos);
