#include "engine/lash-ties.h"

#include "engine/lash-elimination.h"
#include "engine/lash-factors.h"

#include <math.h>
#include <string.h>

/* The independent ties and their pivots form a square, regular system. */
struct LashTies {
  int n, rank;
  int *tie, *pivot; /* For each independent tie. */
  int *place;       /* For each point, its index among the pivots, or −1. */
  LashFactors *balance;
  LashRows *loops;
  LashFactors *overlaps; /* Of the loops with each other; made when first needed. */
  double *work;
};

static void factor_balance(LashTies *ties, const GPtrArray *gaps)
{
  g_autoptr(GArray) triplets = lash_triplets_new();

  for (int i = 0; i < ties->rank; i++) {
    const LashGap *gap = gaps->pdata[ties->tie[i]];

    for (int k = 0; k < gap->n; k++)
      lash_triplets_add(triplets, ties->place[gap->point[k]], i, gap->weight[k]);
  }
  ties->balance = lash_factors_new(triplets, 0, ties->rank);
}

/* Solves in ties->work. The system is singular only where weights overflow, and the forces are then unknown. */
static void balance(LashTies *ties)
{
  if (ties->balance != NULL) {
    lash_factors_solve(ties->balance, ties->work);
    return;
  }
  for (int i = 0; i < ties->rank; i++)
    ties->work[i] = NAN;
}

static void add_loop(LashTies *ties, int index, const LashGap *gap)
{
  double largest = 1;

  memset(ties->work, 0, ties->rank * sizeof(double));
  for (int k = 0; k < gap->n; k++) {
    if (ties->place[gap->point[k]] >= 0)
      ties->work[ties->place[gap->point[k]]] = -gap->weight[k];
  }
  balance(ties);
  for (int i = 0; i < ties->rank; i++)
    largest = MAX(largest, fabs(ties->work[i]));
  lash_rows_add(ties->loops, index, 1);
  for (int i = 0; i < ties->rank; i++) {
    if (fabs(ties->work[i]) > 1e-13 * largest)
      lash_rows_add(ties->loops, ties->tie[i], ties->work[i]);
  }
  lash_rows_end(ties->loops);
}

LashTies *lash_ties_new(int n_points, const GPtrArray *gaps)
{
  LashTies *ties = g_new0(LashTies, 1);
  g_autoptr(LashElimination) elimination = lash_elimination_new(n_points);

  ties->n = (int)gaps->len;
  ties->tie = g_new(int, ties->n + 1);
  ties->pivot = g_new(int, ties->n + 1);
  ties->place = g_new(int, n_points + 1);
  ties->work = g_new(double, ties->n + 1);
  ties->loops = lash_rows_new();
  memset(ties->place, -1, n_points * sizeof(int));
  for (int i = 0; i < ties->n; i++) {
    int pivot = lash_elimination_fix(elimination, gaps->pdata[i]);

    if (pivot >= 0) {
      ties->place[pivot] = ties->rank;
      ties->tie[ties->rank] = i;
      ties->pivot[ties->rank++] = pivot;
    }
  }
  factor_balance(ties, gaps);
  for (int i = 0, independent = 0; i < ties->n; i++) {
    if (independent < ties->rank && ties->tie[independent] == i)
      independent++;
    else
      add_loop(ties, i, gaps->pdata[i]);
  }
  return ties;
}

void lash_ties_free(LashTies *ties)
{
  if (ties == NULL)
    return;
  g_free(ties->tie);
  g_free(ties->pivot);
  g_free(ties->place);
  g_free(ties->work);
  lash_factors_free(ties->balance);
  lash_factors_free(ties->overlaps);
  lash_rows_free(ties->loops);
  g_free(ties);
}

const LashRows *lash_ties_loops(const LashTies *ties)
{
  return ties->loops;
}

/* With the loops as the rows of N, the least forces f are those with N·f = 0 that differ from given ones g by Nᵀ·y.
 * The system [1 Nᵀ; N 0]·[f; y] = [g; 0] stays sparse even where every loop passes through one tie. */
static void share(LashTies *ties, double *forces)
{
  int size = ties->n + ties->loops->n;
  g_autofree double *vector = g_new0(double, size);

  if (ties->overlaps == NULL) {
    g_autoptr(GArray) triplets = lash_triplets_new();

    for (int i = 0; i < ties->n; i++)
      lash_triplets_add(triplets, i, i, 1);
    for (int loop = 0; loop < ties->loops->n; loop++) {
      LASH_FOR_ENTRIES (entry, ties->loops, loop) {
        lash_triplets_add(triplets, entry->column, ties->n + loop, entry->weight);
        lash_triplets_add(triplets, ties->n + loop, entry->column, entry->weight);
      }
    }
    ties->overlaps = lash_factors_new(triplets, 0, size);
  }
  memcpy(vector, forces, ties->n * sizeof(double));
  if (ties->overlaps != NULL)
    lash_factors_solve(ties->overlaps, vector);
  memcpy(forces, vector, ties->n * sizeof(double));
}

void lash_ties_forces(LashTies *ties, const double *loads, double *forces)
{
  for (int i = 0; i < ties->rank; i++)
    ties->work[i] = -loads[ties->pivot[i]];
  balance(ties);
  memset(forces, 0, ties->n * sizeof(double));
  for (int i = 0; i < ties->rank; i++)
    forces[ties->tie[i]] = ties->work[i];
  if (ties->loops->n > 0)
    share(ties, forces);
}
