#include "engine/step/series/lash-bands.h"

#include <string.h>

struct LashBands {
  const LashDynamics *dynamics;
  guint64 selection; /* Of the regime that they are of; 0 at first. */
  LashBand *sums;
  double *c, *d; /* For each element: the gains that have been summed. */
  int *outsiders, n_outsiders;
};

LashBands *lash_bands_new(const LashDynamics *dynamics)
{
  int n = dynamics->system->elements.n + 1;
  LashBands bands = {dynamics,     0, g_malloc(lash_bands_size(dynamics->system)), g_new(double, n), g_new(double, n),
                     g_new(int, n)};

  return g_memdup2(&bands, sizeof bands);
}

void lash_bands_free(LashBands *bands)
{
  g_free(bands->sums);
  g_free(bands->c);
  g_free(bands->d);
  g_free(bands->outsiders);
  g_free(bands);
}

bool lash_bands_hold(const LashRegime *regime, int law, int coordinate)
{
  LASH_FOR_ENTRIES (entry, regime->laws, law) {
    if (entry->column < regime->driven.end && ABS(entry->column - coordinate) > 1)
      return false;
  }
  return true;
}

static void sum_row(const LashBands *bands, int row)
{
  const LashDynamics *dynamics = bands->dynamics;
  const LashRegime *regime = dynamics->regime;
  const double mobility = lash_factors_inverse_diagonal(regime->mass_factors)[row];
  LashBand *band = &bands->sums[row / 4];

  for (int i = 0; i < 3; i++)
    band->stiffness[i][row % 4] = band->damping[i][row % 4] = 0;
  LASH_FOR_ENTRIES (load, regime->loads, row) {
    const int law = dynamics->system->elements.law[load->column];
    const double c = dynamics->gains.c[load->column], d = dynamics->gains.d[load->column];

    if ((c == 0 && d == 0) || !lash_bands_hold(regime, law, row))
      continue;
    LASH_FOR_ENTRIES (entry, regime->laws, law) {
      if (entry->column >= regime->driven.end)
        continue;
      band->stiffness[entry->column + 1 - row][row % 4] -= load->weight * mobility * entry->weight * c;
      band->damping[entry->column + 1 - row][row % 4] -= load->weight * mobility * entry->weight * d;
    }
  }
}

static bool is_outsider(const LashDynamics *dynamics, int element)
{
  const LashElement *self = &dynamics->system->element[element];
  const int law = dynamics->system->elements.law[element];

  LASH_FOR_ENTRIES (entry, dynamics->regime->laws, law) {
    if (entry->column < dynamics->regime->massive.end &&
        (lash_element_reads_channels(self) || !lash_bands_hold(dynamics->regime, law, entry->column)))
      return true;
  }
  return false;
}

static void enter_regime(LashBands *bands)
{
  const LashDynamics *dynamics = bands->dynamics;
  const LashSystem *system = dynamics->system;

  bands->selection = dynamics->n_selections;
  bands->n_outsiders = 0;
  for (int element = 0; element < system->elements.n; element++) {
    if (is_outsider(dynamics, element))
      bands->outsiders[bands->n_outsiders++] = element;
  }
  memset(bands->sums, 0, lash_bands_size(system));
  for (int row = 0; row < dynamics->regime->massive.end; row++)
    sum_row(bands, row);
}

static void follow_gains(const LashBands *bands)
{
  const LashDynamics *dynamics = bands->dynamics;
  const double *c = dynamics->gains.c, *d = dynamics->gains.d, *summed_c = bands->c, *summed_d = bands->d;

  for (int element = 0, n = dynamics->system->elements.n; element < n; element++) {
    if (G_LIKELY(c[element] == summed_c[element] && d[element] == summed_d[element]))
      continue;
    LASH_FOR_ENTRIES (entry, dynamics->regime->laws, dynamics->system->elements.law[element]) {
      if (entry->column < dynamics->regime->massive.end)
        sum_row(bands, entry->column);
    }
  }
}

const LashBand *lash_bands_sum(LashBands *bands)
{
  const LashDynamics *dynamics = bands->dynamics;

  if (bands->selection != dynamics->n_selections)
    enter_regime(bands);
  else
    follow_gains(bands);
  memcpy(bands->c, dynamics->gains.c, dynamics->system->elements.n * sizeof(double));
  memcpy(bands->d, dynamics->gains.d, dynamics->system->elements.n * sizeof(double));
  return bands->sums;
}

const int *lash_bands_outsiders(const LashBands *bands, int *n)
{
  *n = bands->n_outsiders;
  return bands->outsiders;
}
