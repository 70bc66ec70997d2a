/* Where a natural mode keeps its energy, which tells what to change in order to move it. */
#pragma once

#include "engine/lash-linear.h"

typedef struct {
  const char *block; /* NULL if no block holds any. */
  double share;      /* From 0 to 1. */
} LashModeHolder;

/* The body with the most kinetic energy. */
LashModeHolder lash_natural_mode_find_mover(const LashSystem *system, const LashNaturalMode *mode);
/* The spring, or the closed flank, with the most strain energy. */
LashModeHolder lash_natural_mode_find_spring(const LashSystem *system, const LashNaturalMode *mode,
                                             LashLinearFlags flags);
