/* Short rows of a sparse matrix, laid out for the kernels to sum four at a time. */
#pragma once

#include "engine/numeric/lash-rows.h"

/* Two entries of each of four rows. Where one has no more, it repeats a column with the weight 0. */
typedef struct {
  double weights[2][4];
  int columns[2][4];
  bool goes_on; /* The next stencil is of the same rows. */
} LashStencil;

/* Of n rows: those that `chosen` lists, or the first if it is NULL. Free them with g_free(). */
LashStencil *lash_stencils_new(const LashRows *rows, const int *chosen, int n);
