#include "engine/numeric/lash-stencils.h"

static LashIndices entries_of(const LashRows *rows, const int *chosen, int index)
{
  int row = chosen != NULL ? chosen[index] : index;

  return (LashIndices){rows->first[row], rows->first[row + 1]};
}

/* For the four rows from this one on. */
static int count_stencils(const LashRows *rows, const int *chosen, int n, int first)
{
  int longest = 1;

  for (int i = first; i < MIN(first + 4, n); i++)
    longest = MAX(longest, lash_count(entries_of(rows, chosen, i)));
  return (longest + 1) / 2;
}

static void write_row(LashStencil *stencils, int n_stencils, int lane, const LashRows *rows, LashIndices entries)
{
  for (int i = 0; i < 2 * n_stencils && lash_count(entries) > 0; i++) {
    LashEntry entry = rows->entries[MIN(entries.begin + i, entries.end - 1)];

    stencils[i / 2].columns[i % 2][lane] = entry.column;
    stencils[i / 2].weights[i % 2][lane] = i < lash_count(entries) ? entry.weight : 0;
    stencils[i / 2].goes_on = i / 2 + 1 < n_stencils;
  }
}

LashStencil *lash_stencils_new(const LashRows *rows, const int *chosen, int n)
{
  LashStencil *stencils, *next;
  int total = 0;

  for (int first = 0; first < n; first += 4)
    total += count_stencils(rows, chosen, n, first);
  next = stencils = g_new0(LashStencil, total + 1);
  for (int first = 0; first < n; first += 4) {
    int n_stencils = count_stencils(rows, chosen, n, first);

    for (int i = first; i < MIN(first + 4, n); i++)
      write_row(next, n_stencils, i - first, rows, entries_of(rows, chosen, i));
    next += n_stencils;
  }
  return stencils;
}
