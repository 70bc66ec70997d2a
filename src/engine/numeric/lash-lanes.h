/* As many numbers as the processor works on at once, for the files that are compiled once for each width. Every
 * processor rounds them as it would one by one. A *quad* is four numbers, at either width. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <string.h>
#if LASH_LANES == 4
#include <immintrin.h>
#endif

/* LASH_LANES comes from the build. */
#define LASH_LANES_PER_QUAD (4 / LASH_LANES)
#define LASH_FOR_WIDTH(name) G_PASTE(name##_, LASH_LANES)

typedef double LashLanes __attribute__((vector_size(LASH_LANES * sizeof(double))));
typedef gint64 LashLaneBits __attribute__((vector_size(sizeof(LashLanes))));

static inline LashLanes lash_lanes_load(const double *place)
{
  LashLanes lanes;

  memcpy(&lanes, place, sizeof lanes);
  return lanes;
}

static inline void lash_lanes_store(double *place, LashLanes lanes)
{
  memcpy(place, &lanes, sizeof lanes);
}

/* Only the first n, if that is fewer than all. */
static inline void lash_lanes_store_head(double *place, LashLanes lanes, gssize n)
{
  if (G_LIKELY(n >= LASH_LANES)) {
    lash_lanes_store(place, lanes);
    return;
  }
  for (int i = 0; i < LASH_LANES - 1; i++) {
    if (i < n)
      place[i] = lanes[i];
  }
}

static inline LashLanes lash_lanes_abs(LashLanes lanes)
{
  return (LashLanes)((LashLaneBits)lanes & G_MAXINT64);
}

static inline LashLanes lash_lanes_mask(LashLanes lanes, const gint64 *place)
{
  LashLaneBits mask;

  memcpy(&mask, place, sizeof mask);
  return (LashLanes)((LashLaneBits)lanes & mask);
}

/* The first n, from −4 to 4 of them, and then zeros. */
static inline LashLanes lash_lanes_head(LashLanes lanes, int n)
{
  static const gint64 masks[12] = {-1, -1, -1, -1};

  return lash_lanes_mask(lanes, masks + 4 - n);
}

/* Of a row, earlier() has the numbers that stand one place before those of `lanes`, and later() those one place after.
 */
#if LASH_LANES == 4
static inline LashLanes lash_lanes_earlier(LashLanes before, LashLanes lanes)
{
  return __builtin_shufflevector(__builtin_shufflevector(before, lanes, 2, 3, 4, 5), lanes, 1, 4, 3, 6);
}

static inline LashLanes lash_lanes_later(LashLanes lanes, LashLanes after)
{
  return __builtin_shufflevector(lanes, __builtin_shufflevector(lanes, after, 2, 3, 4, 5), 1, 4, 3, 6);
}

/* One for each lane, from the lowest on. */
static inline guint lash_lanes_bits(LashLaneBits truths)
{
  return _mm256_movemask_pd((LashLanes)truths);
}

static inline LashLanes lash_lanes_pick(const double *row, const int *columns)
{
  return (LashLanes){row[columns[0]], row[columns[1]], row[columns[2]], row[columns[3]]};
}

static inline LashLanes lash_lanes_gather(const double *place, gsize stride)
{
  return (LashLanes){place[0], place[stride], place[2 * stride], place[3 * stride]};
}

/* The same from this place and from the next, in half the loads. */
static inline void lash_lanes_gather_pairs(const double *place, gsize stride, LashLanes *firsts, LashLanes *seconds)
{
  LashLanes even = _mm256_loadu2_m128d(place + 2 * stride, place);
  LashLanes odd = _mm256_loadu2_m128d(place + 3 * stride, place + stride);

  *firsts = __builtin_shufflevector(even, odd, 0, 4, 2, 6);
  *seconds = __builtin_shufflevector(even, odd, 1, 5, 3, 7);
}
#else
static inline LashLanes lash_lanes_earlier(LashLanes before, LashLanes lanes)
{
  return (LashLanes){before[1], lanes[0]};
}

static inline LashLanes lash_lanes_later(LashLanes lanes, LashLanes after)
{
  return lash_lanes_earlier(lanes, after);
}

static inline guint lash_lanes_bits(LashLaneBits truths)
{
  return (truths[0] & 1) | (truths[1] & 2);
}

static inline LashLanes lash_lanes_pick(const double *row, const int *columns)
{
  return (LashLanes){row[columns[0]], row[columns[1]]};
}

static inline LashLanes lash_lanes_gather(const double *place, gsize stride)
{
  return (LashLanes){place[0], place[stride]};
}

static inline void lash_lanes_gather_pairs(const double *place, gsize stride, LashLanes *firsts, LashLanes *seconds)
{
  *firsts = lash_lanes_gather(place, stride);
  *seconds = lash_lanes_gather(place + 1, stride);
}
#endif

static inline bool lash_lanes_any(LashLaneBits truths)
{
  return lash_lanes_bits(truths) != 0;
}
