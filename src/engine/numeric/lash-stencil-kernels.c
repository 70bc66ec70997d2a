#include "engine/numeric/lash-stencil-kernels.h"

#include "engine/numeric/lash-lanes.h"

#define PARTS LASH_LANES_PER_QUAD
/* The mean of τᵏ over a step is at most 1/3 from k = 2 on. This is that, with room for rounding. */
#define LATER_TERMS_MEAN 0.34

G_ALWAYS_INLINE static inline LashLanes product(const LashStencil *stencil, int entry, int lane, const double *numbers,
                                                bool are_sizes)
{
  LashLanes weights = lash_lanes_load(stencil->weights[entry] + lane);

  return (are_sizes ? lash_lanes_abs(weights) : weights) * lash_lanes_pick(numbers, stencil->columns[entry] + lane);
}

/* Sums four rows, or the sizes of their terms. Returns the stencil of the next four. */
G_ALWAYS_INLINE static inline const LashStencil *sum_rows(const LashStencil *stencil, const double *numbers,
                                                          bool are_sizes, LashLanes sums[PARTS])
{
  for (int i = 0; i < PARTS; i++)
    sums[i] = product(stencil, 0, LASH_LANES * i, numbers, are_sizes) +
              product(stencil, 1, LASH_LANES * i, numbers, are_sizes);
  while (stencil++->goes_on) {
    for (int i = 0; i < PARTS; i++)
      sums[i] += product(stencil, 0, LASH_LANES * i, numbers, are_sizes) +
                 product(stencil, 1, LASH_LANES * i, numbers, are_sizes);
  }
  return stencil;
}

static void find_forces(const LashStencil *stencils, int n, const LashGains *gains, const double *gaps,
                        const double *speeds, double unit, double *rates, double *forces)
{
  const LashGains own = *gains;

  for (gssize k = 0; k < n;) {
    LashLanes sums[PARTS];

    stencils = sum_rows(stencils, speeds, false, sums);
    for (int i = 0; i < PARTS; i++, k += LASH_LANES) {
      LashLanes stretch = lash_lanes_load(gaps + k) - unit * lash_lanes_load(own.anchor + k);
      LashLanes force = unit * lash_lanes_load(own.bias + k) - lash_lanes_load(own.d + k) * sums[i];

      lash_lanes_store_head(forces + k, force - lash_lanes_load(own.c + k) * stretch, n - k);
      lash_lanes_store_head(rates + k, sums[i], n - k);
    }
  }
}

static void find_loads(const LashStencil *stencils, int n, const double *weights, const double *forces, double unit,
                       double *loads)
{
  for (gssize k = 0; k < n;) {
    LashLanes sums[PARTS];

    stencils = sum_rows(stencils, forces, false, sums);
    for (int i = 0; i < PARTS; i++, k += LASH_LANES)
      lash_lanes_store_head(loads + k, unit * lash_lanes_load(weights + k) + sums[i], n - k);
  }
}

/* What the coordinates do together is nearly all in the first terms, of which the elements' own are known. */
static void spread_gaps(const LashStencil *stencils, int n, const LashGapTerms *terms, const double *sizes, double span,
                        double *gap_spreads, double *rate_spreads)
{
  const LashGapTerms own = *terms;

  for (gssize k = 0; k < n;) {
    LashLanes rests[PARTS];

    stencils = sum_rows(stencils, sizes, true, rests);
    for (int i = 0; i < PARTS; i++, k += LASH_LANES) {
      LashLanes rate = lash_lanes_abs(lash_lanes_load(own.rates + k));
      LashLanes slope = lash_lanes_abs(lash_lanes_load(own.slopes + k));

      lash_lanes_store_head(gap_spreads + k, span * (rate + slope / 2 + rests[i] * LATER_TERMS_MEAN), n - k);
      lash_lanes_store_head(rate_spreads + k, slope + rests[i], n - k);
    }
  }
}

static void advance_gaps(const LashStencil *stencils, int n, const LashGapTerms *terms, const double *means,
                         double span, double reach, double *gaps)
{
  const LashGapTerms own = *terms;

  for (gssize k = 0; k < n;) {
    LashLanes later[PARTS];

    stencils = sum_rows(stencils, means, false, later);
    for (int i = 0; i < PARTS; i++, k += LASH_LANES) {
      LashLanes mean = lash_lanes_load(own.rates + k) + (reach / 2 * lash_lanes_load(own.slopes + k) + later[i]);

      lash_lanes_store_head(gaps + k, lash_lanes_load(own.gaps + k) + span * reach * mean, n - k);
    }
  }
}

static int list_near_zero(const LashFormQuad *forms, int n, const double *values, const double *spreads, int first_rate,
                          int *list)
{
  int count = 0;

  for (int k = 0; k < n; k += LASH_LANES) {
    const LashFormQuad *quad = &forms[(guint)k / 4];
    const guint lane = LASH_LANES == 4 ? 0 : k % 4;
    LashLaneBits hold = ~(LashLaneBits){0};

    for (int i = 0; i < 2; i++) {
      LashLanes gap = lash_lanes_load(quad->gap[i] + lane), rate = lash_lanes_load(quad->rate[i] + lane);
      LashLanes stretch = lash_lanes_load(values + k) - lash_lanes_load(quad->anchor[i] + lane);

      hold &=
          lash_lanes_load(quad->constant[i] + lane) + gap * stretch + rate * lash_lanes_load(values + first_rate + k) >=
          lash_lanes_abs(gap) * lash_lanes_load(spreads + k) +
              lash_lanes_abs(rate) * lash_lanes_load(spreads + first_rate + k);
    }
    for (guint near = lash_lanes_bits(~hold); near != 0; near &= near - 1)
      list[count++] = k + __builtin_ctz(near);
  }
  while (count > 0 && list[count - 1] >= n)
    count--;
  return count;
}

const LashStencilKernels LASH_FOR_WIDTH(lash_stencil_kernels) = {find_forces, find_loads, spread_gaps, advance_gaps,
                                                                 list_near_zero};
