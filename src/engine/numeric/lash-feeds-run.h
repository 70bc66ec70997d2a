/* Sums feeds, for the files that are compiled once for each width. */
#pragma once

#include "engine/numeric/lash-feeds.h"
#include "engine/numeric/lash-lanes.h"

typedef struct {
  const LashFeedQuad *first, *end;
} LashFeedRun;

static inline LashFeedRun lash_feed_run(const GArray *feeds)
{
  return (LashFeedRun){(const LashFeedQuad *)feeds->data, (const LashFeedQuad *)feeds->data + feeds->len};
}

static inline LashLanes lash_feed_lanes(const LashFeedQuad *feed, int lane, const double *row)
{
  return row[feed->columns[0]] * lash_lanes_load(feed->weights[0] + lane) +
         row[feed->columns[1]] * lash_lanes_load(feed->weights[1] + lane);
}

/* Of the four rows whose first feed this is. Returns their last. */
G_ALWAYS_INLINE static inline const LashFeedQuad *lash_feeds_sum_quad(const LashFeedQuad *feed, const double *row,
                                                                      LashLanes quad[LASH_LANES_PER_QUAD])
{
  for (int i = 0; i < LASH_LANES_PER_QUAD; i++)
    quad[i] = lash_feed_lanes(feed, LASH_LANES * i, row);
  while (feed->row < 0) {
    feed++;
    for (int i = 0; i < LASH_LANES_PER_QUAD; i++)
      quad[i] += lash_feed_lanes(feed, LASH_LANES * i, row);
  }
  return feed;
}

/* Sets the sums of the rows that are fed, times the factor. */
G_ALWAYS_INLINE static inline void lash_feeds_sum(LashFeedRun run, const double *row, double factor, double *sums)
{
  for (const LashFeedQuad *feed = run.first; feed < run.end; feed++) {
    LashLanes quad[LASH_LANES_PER_QUAD];

    feed = lash_feeds_sum_quad(feed, row, quad);
    for (int i = 0, first = feed->row; i < LASH_LANES_PER_QUAD; i++)
      lash_lanes_store(sums + first + LASH_LANES * i, factor * quad[i]);
  }
}
