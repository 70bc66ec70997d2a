#include "engine/numeric/lash-kernels.h"

#include "engine/numeric/lash-lanes.h"

/* A sum along a polynomial takes every fourth term, however many lanes there are, so that it is rounded the same. */
#define PARTS LASH_LANES_PER_QUAD

static void store_quad(double *place, const LashLanes quad[PARTS])
{
  for (int i = 0; i < PARTS; i++)
    lash_lanes_store(place + LASH_LANES * i, quad[i]);
}

static double sum_quad(const LashLanes quad[PARTS])
{
  double numbers[4];

  store_quad(numbers, quad);
  return (numbers[0] + numbers[1]) + (numbers[2] + numbers[3]);
}

static void sum_sizes(LashTerms terms, int from, int to, int n, double *sums)
{
  const double *end = lash_terms_row(terms, to);

  for (int first = 0; first < n; first += 4) {
    LashLanes sizes[PARTS] = {{0}};

    for (const double *row = lash_terms_row(terms, from); row < end; row += terms.stride) {
      for (int i = 0; i < PARTS; i++)
        sizes[i] += lash_lanes_abs(lash_lanes_load(row + first + LASH_LANES * i));
    }
    store_quad(sums + first, sizes);
  }
}

static void scale(double *numbers, int n, double factor)
{
  int i = 0;

  for (; i + LASH_LANES <= n; i += LASH_LANES)
    lash_lanes_store(numbers + i, factor * lash_lanes_load(numbers + i));
  for (; i < n; i++)
    numbers[i] *= factor;
}

/* The smallest terms come first. */
static void sum_terms(LashTerms terms, int from, int to, int n, const double *powers, const double *inverses,
                      double *sums, double *means)
{
  for (int first = 0; first < n; first += 4) {
    LashLanes quad_sums[PARTS] = {{0}}, quad_means[PARTS] = {{0}};

    for (int k = to - 1; k >= from; k--) {
      for (int i = 0; i < PARTS; i++) {
        LashLanes term = powers[k] * lash_lanes_load(lash_terms_row(terms, k) + first + LASH_LANES * i);

        quad_sums[i] += term;
        quad_means[i] += inverses[k] * term;
      }
    }
    store_quad(sums + first, quad_sums);
    store_quad(means + first, quad_means);
  }
}

G_ALWAYS_INLINE static inline void sample_at(LashTerms terms, const double *factors, int n, const LashQuadrature *rule,
                                             int n_abscissae, double *values)
{
  LashLanes sums[LASH_MAX_ABSCISSAE / LASH_LANES] = {{0}};

  for (int k = n - 1; k >= 0; k--) {
    double term = factors[k] * *lash_terms_row(terms, k);

    for (int i = 0; i < n_abscissae / LASH_LANES; i++)
      sums[i] += term * lash_lanes_load(rule->powers[k] + LASH_LANES * i);
  }
  for (int i = 0; i < LASH_MAX_ABSCISSAE / LASH_LANES; i++)
    lash_lanes_store(values + LASH_LANES * i, sums[i]);
}

/* With a copy for each usual rule, the sums stay in registers. */
static void sample(LashTerms terms, const double *factors, int n, const LashQuadrature *rule, double *values)
{
  if (rule->n == 8)
    sample_at(terms, factors, n, rule, 8, values);
  else if (rule->n == 12)
    sample_at(terms, factors, n, rule, 12, values);
  else
    sample_at(terms, factors, n, rule, LASH_MAX_ABSCISSAE, values);
}

static void add_power(const double (*rows)[LASH_MAX_ABSCISSAE], const LashEntry *entries, int n_entries,
                      const double *forces, double damping, double *sums)
{
  LashLanes rates[LASH_MAX_ABSCISSAE / LASH_LANES] = {{0}};

  for (const LashEntry *entry = entries; entry < entries + n_entries; entry++) {
    for (int i = 0; i < LASH_MAX_ABSCISSAE / LASH_LANES; i++)
      rates[i] += entry->weight * lash_lanes_load(rows[entry->column] + LASH_LANES * i);
  }
  for (int i = 0; i < LASH_MAX_ABSCISSAE / LASH_LANES; i++) {
    LashLanes force = lash_lanes_load(forces + LASH_LANES * i) - damping * rates[i];

    lash_lanes_store(sums + LASH_LANES * i, lash_lanes_load(sums + LASH_LANES * i) + force * rates[i]);
  }
}

/* Two columns at a time, which is all that most elements have. */
static void combine(LashTerms terms, const LashEntry *entries, int n_entries, int n, double *c)
{
  for (int k = 0; k < n && n_entries == 0; k++)
    c[k] = 0;
  for (int i = 0; i < n_entries; i += 2) {
    LashEntry first = entries[i], second = i + 1 < n_entries ? entries[i + 1] : (LashEntry){first.column, 0};

    for (int k = 0; k < n; k += LASH_LANES) {
      const double *row = lash_terms_row(terms, k);
      LashLanes sum = first.weight * lash_lanes_gather(row + first.column, terms.stride) +
                      second.weight * lash_lanes_gather(row + second.column, terms.stride);

      lash_lanes_store(c + k, i == 0 ? sum : lash_lanes_load(c + k) + sum);
    }
  }
}

static void blend(double *c, int n, double own, double integral, const double *inverses)
{
  LashLanes before = {0};

  for (int k = 0; k < n; k += LASH_LANES) {
    LashLanes terms = lash_lanes_load(c + k), raised = integral * lash_lanes_load(inverses + k) * terms;

    lash_lanes_store(c + k, lash_lanes_earlier(before, raised) + own * terms);
    before = raised;
  }
}

static void multiply(const double *c, const double *factors, int n, double *products)
{
  for (int k = 0; k < n; k += LASH_LANES)
    lash_lanes_store(products + k, lash_lanes_load(c + k) * lash_lanes_load(factors + k));
}

/* Returns where that quad begins. */
static int load_last_quad(const double *c, int n, LashLanes quad[PARTS])
{
  int k = lash_whole_quads(n) - 4;

  for (int i = 0; i < PARTS; i++)
    quad[i] = lash_lanes_head(lash_lanes_load(c + k + LASH_LANES * i), n - k - LASH_LANES * i);
  return k;
}

/* Horner's scheme in τ⁴. */
static double evaluate(const double *c, int n, double tau, double *slope)
{
  double square = tau * tau, cube = square * tau, fourth = square * square, values[4], slopes[4];
  LashLanes sums[PARTS], rises[PARTS] = {{0}};

  for (int k = load_last_quad(c, n, sums) - 4; k >= 0; k -= 4) {
    for (int i = 0; i < PARTS; i++) {
      rises[i] = rises[i] * fourth + sums[i];
      sums[i] = sums[i] * fourth + lash_lanes_load(c + k + LASH_LANES * i);
    }
  }
  store_quad(values, sums);
  store_quad(slopes, rises);
  *slope = (values[1] + 2 * tau * values[2] + 3 * square * values[3]) +
           4 * cube * ((slopes[0] + tau * slopes[1]) + square * (slopes[2] + tau * slopes[3]));
  return (values[0] + tau * values[1]) + square * (values[2] + tau * values[3]);
}

static LashSwing swing(const double *c, int n)
{
  static const gint64 all_but_first[4] = {0, -1, -1, -1};
  LashLanes terms[PARTS], sizes[PARTS] = {{0}}, falls[PARTS] = {{0}};

  for (int k = load_last_quad(c, n, terms); k > 0; k -= 4) {
    for (int i = 0; i < PARTS; i++) {
      sizes[i] += lash_lanes_abs(terms[i]);
      falls[i] += lash_lanes_abs(terms[i]) - terms[i];
      terms[i] = lash_lanes_load(c + k - 4 + LASH_LANES * i);
    }
  }
  terms[0] = lash_lanes_mask(terms[0], all_but_first);
  for (int i = 0; i < PARTS; i++) {
    sizes[i] += lash_lanes_abs(terms[i]);
    falls[i] += lash_lanes_abs(terms[i]) - terms[i];
  }
  return (LashSwing){sum_quad(sizes), sum_quad(falls) / 2};
}

static int count_sign_changes(const double *c, int n)
{
  LashLanes before = c[0] - (LashLanes){0};
  LashLaneBits counts = {0};
  int count = 0;

  for (int k = 0; k < n; k += LASH_LANES) {
    LashLanes terms = lash_lanes_load(c + k);
    LashLaneBits differs = (terms < 0) ^ (lash_lanes_earlier(before, terms) < 0);

    counts -= (LashLaneBits)lash_lanes_head((LashLanes)differs, MIN(n - k, 4));
    before = terms;
  }
  for (int i = 0; i < LASH_LANES; i++)
    count += (int)counts[i];
  return count;
}

/* Twelve sums at a time, which stay in registers. */
static void transform(const double (*table)[LASH_MAX_TERMS], const double *c, int n, double *sums)
{
  G_STATIC_ASSERT(LASH_MAX_TERMS % 12 == 0);
  for (int first = 0; first < n; first += 12) {
    LashLanes block[3 * PARTS] = {{0}};

    for (int k = 0; k < MIN(first + 12, n); k++) {
      for (int i = 0; i < 3 * PARTS; i++)
        block[i] += c[k] * lash_lanes_load(&table[k][first + LASH_LANES * i]);
    }
    for (int i = 0; i < 3 * PARTS; i++)
      lash_lanes_store(sums + first + LASH_LANES * i, block[i]);
  }
}

const LashKernels LASH_FOR_WIDTH(lash_kernels) = {

    .sum_sizes = sum_sizes,
    .sum_terms = sum_terms,
    .scale = scale,
    .sample = sample,
    .add_power = add_power,
    .combine = combine,
    .blend = blend,
    .multiply = multiply,
    .evaluate = evaluate,
    .swing = swing,
    .count_sign_changes = count_sign_changes,
    .transform = transform,
};
