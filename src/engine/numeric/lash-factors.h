/* The factors of a sparse square matrix, by KLU. Only one thread at a time may solve with them. */
#pragma once

#include "engine/numeric/lash-rows.h"

/* A matrix is a GArray of these, in any order; those at one place add up. */
typedef struct {
  int row, column;
  double value;
} LashTriplet;

GArray *lash_triplets_new(void);
void lash_triplets_add(GArray *triplets, int row, int column, double value);
/* Adds factor·rowᵀ·row. */
void lash_triplets_add_square(GArray *triplets, const LashRows *rows, int row, double factor);

typedef struct LashFactors LashFactors;

/* Of the block whose rows and columns go from `from` up to `to`; other triplets are ignored. NULL if it is singular. */
LashFactors *lash_factors_new(const GArray *triplets, int from, int to);
void lash_factors_free(LashFactors *factors);
/* Solves in place, on the entries of the vector from `from` up to `to`. */
void lash_factors_solve(LashFactors *factors, double *vector);
/* If the block is diagonal, the inverse of each entry, counted from `from`; else NULL. */
const double *lash_factors_inverse_diagonal(const LashFactors *factors);
bool lash_factors_have_negative_determinant(const LashFactors *factors);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(LashFactors, lash_factors_free)
