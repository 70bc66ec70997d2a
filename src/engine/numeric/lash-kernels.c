#include "engine/numeric/lash-kernels.h"

#include "engine/numeric/lash-feeds-run.h"

/* A sum along a polynomial takes every fourth term, however many lanes there are, so that it is rounded the same. */
#define PARTS LASH_LANES_PER_QUAD
/* The sums of so many quads stay in registers, and share the work of their loop. */
#define BLOCK 3
/* From a fair guess, Newton's method has all its digits by then. */
#define MOST_NEWTON_STEPS 7
#define SAMPLE_LANES (LASH_MAX_ABSCISSAE / LASH_LANES)

static const gint64 all_but_first[4] = {0, -1, -1, -1};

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

G_ALWAYS_INLINE static inline void sum_sizes_of(LashTerms terms, int from, int to, int n_quads, double *sums)
{
  const double *end = lash_terms_row(terms, to);
  LashLanes sizes[BLOCK * PARTS] = {{0}};

  for (const double *row = lash_terms_row(terms, from); row < end; row += terms.stride) {
    for (int i = 0; i < n_quads * PARTS; i++)
      sizes[i] += lash_lanes_abs(lash_lanes_load(row + LASH_LANES * i));
  }
  for (int i = 0; i < n_quads * PARTS; i++)
    lash_lanes_store(sums + LASH_LANES * i, sizes[i]);
}

static void sum_sizes(LashTerms terms, int from, int to, int n, double *sums)
{
  for (; n > 0; n -= 4 * BLOCK, terms.first += 4 * BLOCK, sums += 4 * BLOCK) {
    if (n > 8)
      sum_sizes_of(terms, from, to, BLOCK, sums);
    else if (n > 4)
      sum_sizes_of(terms, from, to, 2, sums);
    else
      sum_sizes_of(terms, from, to, 1, sums);
  }
}

static inline LashLanes size_of_two(const double *row, gsize stride)
{
  return lash_lanes_abs(lash_lanes_load(row)) + lash_lanes_abs(lash_lanes_load(row + stride));
}

static int find_unfaded(LashTerms terms, const double *last, int n, double share)
{
  int k = (n - 1) & -LASH_LANES;

  for (guint wanted = (1U << (n - k)) - 1; k >= 0; k -= LASH_LANES) {
    LashLaneBits exceeds =
        size_of_two(last - terms.stride + k, terms.stride) > share * size_of_two(terms.first + k, terms.stride);

    guint unfaded = lash_lanes_bits(exceeds) & wanted;

    if (unfaded != 0)
      return k + (int)g_bit_storage(unfaded) - 1;
    wanted = G_MAXUINT;
  }
  return -1;
}

static double find_top(LashTerms terms, int n, double reach, double least)
{
  LashLanes tops = {0};

  for (int k = 0; k < n; k += LASH_LANES) {
    LashLanes sizes = lash_lanes_abs(lash_lanes_load(terms.first + k)) +
                      reach * lash_lanes_abs(lash_lanes_load(terms.first + terms.stride + k));
    LashLaneBits are_higher;

    sizes = lash_lanes_head(sizes, MIN(n - k, 4));
    are_higher = sizes > tops;
    tops = (LashLanes)(((LashLaneBits)sizes & are_higher) | ((LashLaneBits)tops & ~are_higher));
  }
  for (int i = 0; i < LASH_LANES; i++)
    least = MAX(least, tops[i]);
  return least;
}

static void sum_feeds(const GArray *feeds, const double *columns, double *rows)
{
  lash_feeds_sum(lash_feed_run(feeds), columns, 1, rows);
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
G_ALWAYS_INLINE static inline void sum_terms_of(LashTerms terms, gsize from, gsize to, int n_quads,
                                                const double *powers, double *sums, double *means)
{
  LashLanes own_sums[BLOCK * PARTS] = {{0}}, own_means[BLOCK * PARTS] = {{0}};
  const double *row = lash_terms_row(terms, (int)to);

  for (gsize k = to; k > from; k--) {
    row -= terms.stride;
    for (int i = 0; i < n_quads * PARTS; i++) {
      LashLanes term = powers[k - 1] * lash_lanes_load(row + LASH_LANES * i);

      own_sums[i] += term;
      own_means[i] += lash_inverses[k - 1] * term;
    }
  }
  for (int i = 0; i < n_quads * PARTS; i++) {
    lash_lanes_store(sums + LASH_LANES * i, own_sums[i]);
    lash_lanes_store(means + LASH_LANES * i, own_means[i]);
  }
}

static void sum_terms(LashTerms terms, int from, int to, int n, const double *powers, double *sums, double *means)
{
  for (int first = 0; first < n; first += 4 * BLOCK, terms.first += 4 * BLOCK) {
    if (n - first > 8)
      sum_terms_of(terms, from, to, BLOCK, powers, sums + first, means + first);
    else if (n - first > 4)
      sum_terms_of(terms, from, to, 2, powers, sums + first, means + first);
    else
      sum_terms_of(terms, from, to, 1, powers, sums + first, means + first);
  }
}

/* Horner's scheme over the rows from `to` − 1 down to `from`, for these sets of lanes. */
G_ALWAYS_INLINE static inline void sample_rows(LashTerms terms, int n_columns, int from, int to, LashIndices lanes,
                                               const LashLanes *taus, LashLanes (*sums)[SAMPLE_LANES])
{
  for (const double *row = lash_terms_row(terms, to), *last = lash_terms_row(terms, from); row > last;) {
    row -= terms.stride;
    for (int column = 0; column < n_columns; column++) {
      for (int i = lanes.begin; i < lanes.end; i++)
        sums[column][i] = (sums[column][i] + row[column]) * taus[i];
    }
  }
}

G_ALWAYS_INLINE static inline void sample_at(LashTerms terms, int n_columns, int n, const LashQuadrature *rule,
                                             int n_abscissae, double reach, double (*changes)[LASH_MAX_ABSCISSAE])
{
  const int n_lanes = n_abscissae / LASH_LANES, n_early = MIN(n, rule->early_terms);
  LashLanes taus[SAMPLE_LANES], sums[2][SAMPLE_LANES] = {{{0}}};

  for (int i = 0; i < n_lanes; i++)
    taus[i] = reach * lash_lanes_load(rule->abscissae + LASH_LANES * i);
  sample_rows(terms, n_columns, n_early, n, (LashIndices){PARTS, n_lanes}, taus, sums);
  sample_rows(terms, n_columns, 1, n_early, (LashIndices){0, n_lanes}, taus, sums);
  for (int column = 0; column < n_columns; column++) {
    for (int i = 0; i < SAMPLE_LANES; i++)
      lash_lanes_store(changes[column] + LASH_LANES * i, sums[column][i]);
  }
}

G_ALWAYS_INLINE static inline void sample_by(LashTerms terms, int n_columns, int n, const LashQuadrature *rule,
                                             double reach, double (*changes)[LASH_MAX_ABSCISSAE])
{
  if (rule->n == 8)
    sample_at(terms, n_columns, n, rule, 8, reach, changes);
  else if (rule->n == 12)
    sample_at(terms, n_columns, n, rule, 12, reach, changes);
  else
    sample_at(terms, n_columns, n, rule, LASH_MAX_ABSCISSAE, reach, changes);
}

/* With a copy for each usual case, the sums stay in registers. */
static void sample(LashTerms terms, int n_columns, int n, const LashQuadrature *rule, double reach,
                   double (*changes)[LASH_MAX_ABSCISSAE])
{
  if (n_columns == 1)
    sample_by(terms, 1, n, rule, reach, changes);
  else
    sample_by(terms, 2, n, rule, reach, changes);
}

G_ALWAYS_INLINE static inline void sum_samples(const double (*rows)[LASH_MAX_ABSCISSAE], const LashEntry *entries,
                                               int n_entries, LashLanes sums[SAMPLE_LANES])
{
  for (int i = 0; i < SAMPLE_LANES; i++)
    sums[i] = (LashLanes){0};
  for (const LashEntry *entry = entries; entry < entries + n_entries; entry++) {
    for (int i = 0; i < SAMPLE_LANES; i++)
      sums[i] += entry->weight * lash_lanes_load(rows[entry->column] + LASH_LANES * i);
  }
}

static void combine_samples(const double (*rows)[LASH_MAX_ABSCISSAE], const LashEntry *entries, int n_entries,
                            double first, double *values)
{
  LashLanes sums[SAMPLE_LANES];

  sum_samples(rows, entries, n_entries, sums);
  for (int i = 0; i < SAMPLE_LANES; i++)
    lash_lanes_store(values + LASH_LANES * i, first + sums[i]);
}

static void add_powers(const double (*rows)[LASH_MAX_ABSCISSAE], const LashPower *powers, int n, double *sums)
{
  LashLanes own[SAMPLE_LANES];

  for (int i = 0; i < SAMPLE_LANES; i++)
    own[i] = lash_lanes_load(sums + LASH_LANES * i);
  for (const LashPower *power = powers; power < powers + n; power++) {
    LashLanes changes[SAMPLE_LANES];

    sum_samples(rows, power->entries, power->n_entries, changes);
    for (int i = 0; i < SAMPLE_LANES; i++) {
      LashLanes rate = *power->first + changes[i];

      own[i] += (power->force + power->gain * rate) * rate;
    }
  }
  for (int i = 0; i < SAMPLE_LANES; i++)
    lash_lanes_store(sums + LASH_LANES * i, own[i]);
}

/* The sum of some columns, in as many rows as there are lanes. A pair stands side by side, as in a chain. */
G_ALWAYS_INLINE static inline LashLanes combine_lanes(const double *row, gsize stride, const LashEntry *entries,
                                                      int n_entries, bool is_pair)
{
  LashLanes sum = {0};

  if (is_pair) {
    LashLanes firsts, seconds;

    lash_lanes_gather_pairs(row + entries[0].column, stride, &firsts, &seconds);
    return entries[0].weight * firsts + entries[1].weight * seconds;
  }
  for (int i = 0; i < n_entries; i++) {
    LashLanes part = entries[i].weight * lash_lanes_gather(row + entries[i].column, stride);

    sum = i > 0 ? sum + part : part;
  }
  return sum;
}

static void add_columns(LashTerms terms, const LashEntry *entries, int n_entries, const double *powers, int n,
                        double *c)
{
  for (int k = 0; k < n; k += LASH_LANES) {
    LashLanes sum = combine_lanes(lash_terms_row(terms, k), terms.stride, entries, n_entries, false);

    lash_lanes_store(c + k, lash_lanes_load(c + k) + sum * lash_lanes_load(powers + k));
  }
}

/* Twice the falls, as they add up. */
typedef struct {
  LashLanes sizes[PARTS], falls[PARTS];
} Swings;

static inline void add_swing(Swings *swings, int part, LashLanes terms)
{
  swings->sizes[part] += lash_lanes_abs(terms);
  swings->falls[part] += lash_lanes_abs(terms) - terms;
}

static inline LashSwing sum_swings(const Swings *swings)
{
  return (LashSwing){sum_quad(swings->sizes), sum_quad(swings->falls) / 2};
}

G_ALWAYS_INLINE static inline LashSwing blend_by(LashTerms terms, const LashEntry *entries, int n_entries, bool is_pair,
                                                 LashBlend weights, int n, double *c)
{
  const double *row = terms.first;
  LashLanes before = {0}, quad[PARTS] = {{0}};
  Swings swings = {{{0}}};

  for (gssize k = 0; k < n; k += 4) {
    for (int i = 0; i < PARTS; i++, row += LASH_LANES * terms.stride) {
      const gssize first = k + LASH_LANES * i;
      LashLanes sum = combine_lanes(row, terms.stride, entries, n_entries, is_pair);
      LashLanes raised = weights.integral * lash_lanes_load(lash_inverses + first) * sum;

      add_swing(&swings, i, quad[i]);
      quad[i] = (lash_lanes_earlier(before, raised) + weights.own * sum) * lash_lanes_load(weights.powers + first);
      if (G_UNLIKELY(first == 0))
        quad[i] = lash_lanes_mask(quad[i], all_but_first);
      lash_lanes_store(c + first, quad[i]);
      before = raised;
    }
  }
  for (int i = 0; i < PARTS; i++)
    add_swing(&swings, i, lash_lanes_head(quad[i], n - (lash_whole_quads(n) - 4) - LASH_LANES * i));
  return sum_swings(&swings);
}

/* With a copy for each usual case, the entries stay in registers. */
static LashSwing blend(LashTerms terms, const LashEntry *entries, int n_entries, const LashBlend *weights, int n,
                       double *c)
{
  if (n_entries == 2 && ABS(entries[1].column - entries[0].column) == 1) {
    const bool is_reversed = entries[1].column < entries[0].column;
    const LashEntry pair[] = {entries[is_reversed], entries[!is_reversed]};

    return blend_by(terms, pair, 2, true, *weights, n, c);
  }
  if (n_entries == 0) {
    memset(c, 0, lash_whole_quads(n) * sizeof(double));
    return (LashSwing){0};
  }
  if (n_entries == 1)
    return blend_by(terms, (LashEntry[]){entries[0]}, 1, false, *weights, n, c);
  if (n_entries == 2)
    return blend_by(terms, (LashEntry[]){entries[0], entries[1]}, 2, false, *weights, n, c);
  if (n_entries == 3)
    return blend_by(terms, (LashEntry[]){entries[0], entries[1], entries[2]}, 3, false, *weights, n, c);
  return blend_by(terms, entries, n_entries, false, *weights, n, c);
}

static void multiply(const double *c, const double *factors, int n, double *products)
{
  for (int k = 0; k < n; k += LASH_LANES)
    lash_lanes_store(products + k, lash_lanes_load(c + k) * lash_lanes_load(factors + k));
}

static void add_products(const double *c, const double *factors, int n, double weight, double *sums)
{
  for (int k = 0; k < n; k += LASH_LANES)
    lash_lanes_store(sums + k,
                     lash_lanes_load(sums + k) + weight * lash_lanes_load(c + k) * lash_lanes_load(factors + k));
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

/* The same with a place in each lane. slopes may be NULL. */
G_ALWAYS_INLINE static inline LashLanes evaluate_lanes(const double *c, int n, LashLanes taus, LashLanes *slopes)
{
  const LashLanes squares = taus * taus, fourths = squares * squares;
  LashLanes sums[4] = {{0}}, rises[4] = {{0}};
  int k = lash_whole_quads(n) - 4;

  for (int i = 0; i < 4; i++)
    sums[i] += k + i < n ? c[k + i] : 0;
  for (k -= 4; k >= 0; k -= 4) {
    for (int i = 0; i < 4; i++) {
      rises[i] = rises[i] * fourths + sums[i];
      sums[i] = sums[i] * fourths + c[k + i];
    }
  }
  if (slopes != NULL)
    *slopes = (sums[1] + 2 * taus * sums[2] + 3 * squares * sums[3]) +
              4 * taus * squares * ((rises[0] + taus * rises[1]) + squares * (rises[2] + taus * rises[3]));
  return (sums[0] + taus * sums[1]) + squares * (sums[2] + taus * sums[3]);
}

static void evaluate_quad(const double *c, int n, double *quad)
{
  for (int i = 0; i < 4; i += LASH_LANES)
    lash_lanes_store(quad + i, evaluate_lanes(c, n, lash_lanes_gather(quad + i, 1), NULL));
}

static bool converge_quad(const double *c, int n, double from, double to, double last_change, double *quad)
{
  for (int step = 0; step < MOST_NEWTON_STEPS; step++) {
    bool goes_on = false;

    for (int i = 0; i < 4; i += LASH_LANES) {
      LashLanes taus = lash_lanes_load(quad + i), slopes, changes = evaluate_lanes(c, n, taus, &slopes);

      changes /= slopes;
      taus -= changes;
      if (lash_lanes_any(~((taus > from) & (taus < to))))
        return false;
      goes_on |= lash_lanes_any(lash_lanes_abs(changes) > last_change * taus);
      lash_lanes_store(quad + i, taus);
    }
    if (!goes_on)
      return true;
  }
  return false;
}

static LashSwing swing(const double *c, int n)
{
  LashLanes terms[PARTS];
  Swings swings = {{{0}}};

  for (int k = load_last_quad(c, n, terms); k > 0; k -= 4) {
    for (int i = 0; i < PARTS; i++) {
      add_swing(&swings, i, terms[i]);
      terms[i] = lash_lanes_load(c + k - 4 + LASH_LANES * i);
    }
  }
  terms[0] = lash_lanes_mask(terms[0], all_but_first);
  for (int i = 0; i < PARTS; i++)
    add_swing(&swings, i, terms[i]);
  return sum_swings(&swings);
}

static int count_sign_changes(const double *c, int n)
{
  LashLanes before = (LashLanes)(c[0] - (LashLanes){0} < 0);
  LashLaneBits counts = {0}, differs = {0};
  int count = 0, k = 0;

  for (; k < n; k += LASH_LANES) {
    LashLanes are_negative = (LashLanes)(lash_lanes_load(c + k) < 0);

    counts -= differs;
    differs = (LashLaneBits)are_negative ^ (LashLaneBits)lash_lanes_earlier(before, are_negative);
    before = are_negative;
  }
  counts -= (LashLaneBits)lash_lanes_head((LashLanes)differs, n - (k - LASH_LANES));
  for (int i = 0; i < LASH_LANES; i++)
    count += (int)counts[i];
  return count;
}

/* Adds four rows of the table, from this one on, to the quads of a block from `first_quad` on. */
G_ALWAYS_INLINE static inline void add_rows(const double *row, const double *c, int first_quad, LashLanes *block)
{
  for (int k = 0; k < 4; k++, row += LASH_MAX_TERMS) {
    for (int i = first_quad * PARTS; i < BLOCK * PARTS; i++)
      block[i] += c[k] * lash_lanes_load(row + LASH_LANES * i);
  }
}

/* Later sums have more terms, so the blocks end with the last quad, and the first may overlap the second. */
static void transform(const double (*table)[LASH_MAX_TERMS], const double *c, const double *factors, int n,
                      double *sums)
{
  double weighted[LASH_MAX_TERMS];
  LashLanes last[PARTS];
  int whole = load_last_quad(c, n, last) + 4;

  store_quad(weighted + 4, (LashLanes[PARTS]){{0}});
  store_quad(weighted + 8, (LashLanes[PARTS]){{0}});
  multiply(c, factors, whole - 4, weighted);
  for (int i = 0; i < PARTS; i++)
    last[i] *= lash_lanes_load(factors + whole - 4 + LASH_LANES * i);
  store_quad(weighted + whole - 4, last);
  for (int end = whole; end > 0; end -= 4 * BLOCK) {
    int first = MAX(end - 4 * BLOCK, 0), k = 0;
    LashLanes block[BLOCK * PARTS] = {{0}};

    for (; k <= first; k += 4)
      add_rows(&table[k][first], weighted + k, 0, block);
    add_rows(&table[k][first], weighted + k, 1, block);
    add_rows(&table[k + 4][first], weighted + k + 4, 2, block);
    for (int i = 0; i < BLOCK * PARTS; i++)
      lash_lanes_store(sums + first + LASH_LANES * i, block[i]);
  }
}

static void subtract_neighbours(const double *c, int n, double *differences)
{
  LashLanes lanes = lash_lanes_load(c);

  for (int k = 0; k < n - 1; k += LASH_LANES) {
    LashLanes after = k + LASH_LANES < n ? lash_lanes_load(c + k + LASH_LANES) : lanes;

    lash_lanes_store(differences + k, lash_lanes_later(lanes, after) - lanes);
    lanes = after;
  }
}

static void differentiate(const double *c, int n, double *slopes)
{
  static const double first_powers[4] = {1, 2, 3, 4};
  LashLanes lanes = lash_lanes_load(c), powers = lash_lanes_load(first_powers);

  for (int k = 0; k < n - 1; k += LASH_LANES, powers += LASH_LANES) {
    LashLanes after = k + LASH_LANES < n ? lash_lanes_load(c + k + LASH_LANES) : lanes;

    lash_lanes_store(slopes + k, powers * lash_lanes_later(lanes, after));
    lanes = after;
  }
}

const LashKernels LASH_FOR_WIDTH(lash_kernels) = {
    .sum_sizes = sum_sizes,
    .sum_terms = sum_terms,
    .find_unfaded = find_unfaded,
    .find_top = find_top,
    .sum_feeds = sum_feeds,
    .scale = scale,
    .sample = sample,
    .combine_samples = combine_samples,
    .add_powers = add_powers,
    .add_columns = add_columns,
    .blend = blend,
    .multiply = multiply,
    .add_products = add_products,
    .evaluate = evaluate,
    .evaluate_quad = evaluate_quad,
    .converge_quad = converge_quad,
    .swing = swing,
    .count_sign_changes = count_sign_changes,
    .transform = transform,
    .subtract_neighbours = subtract_neighbours,
    .differentiate = differentiate,
};
