#include "engine/numeric/lash-feeds.h"

#include <string.h>

/* An entry joins those of the same column if that is among the last so many that its rows have read. */
#define RECENT_COLUMNS 16

/* The weights of four rows on one column. */
typedef struct {
  double weights[4];
  int column;
  int earlier; /* The link of the same rows before it, or −1. */
} Link;

struct LashFeedBuilder {
  Link *links;
  int n_links, room;
  int n_quads; /* Of rows, up to the last that has a link. */
  int lasts[]; /* The last link of each, or −1. */
};

LashFeedBuilder *lash_feed_builder_new(int n_rows)
{
  gsize size = (n_rows / 4 + 1) * sizeof(int);
  LashFeedBuilder *builder = g_malloc0(sizeof *builder + size);

  memset(builder->lasts, -1, size);
  return builder;
}

void lash_feed_builder_free(LashFeedBuilder *builder)
{
  g_free(builder->links);
  g_free(builder);
}

void lash_feed_builder_add(LashFeedBuilder *builder, int row, LashEntry source)
{
  int *last = &builder->lasts[row / 4];
  Link *link;

  for (int i = *last, n = 0; i >= 0 && n < RECENT_COLUMNS; i = builder->links[i].earlier, n++) {
    if (builder->links[i].column == source.column) {
      builder->links[i].weights[row % 4] += source.weight;
      return;
    }
  }
  if (builder->n_links == builder->room) {
    builder->room = 2 * builder->room + 4;
    builder->links = g_renew(Link, builder->links, builder->room);
  }
  link = &builder->links[builder->n_links];
  *link = (Link){.column = source.column, .earlier = *last};
  link->weights[row % 4] = source.weight;
  *last = builder->n_links++;
  builder->n_quads = MAX(builder->n_quads, row / 4 + 1);
}

bool lash_feed_builder_has(const LashFeedBuilder *builder, int row)
{
  return builder->lasts[row / 4] >= 0;
}

/* Returns the place after its feeds. */
static LashFeedQuad *take_quad(LashFeedBuilder *builder, int quad, LashFeedQuad *feed)
{
  for (int *last = &builder->lasts[quad]; *last >= 0; feed++) {
    const Link *first = &builder->links[*last];
    const Link *second = first->earlier >= 0 ? &builder->links[first->earlier] : &(Link){{0}, first->column, -1};

    memcpy(feed->weights[0], first->weights, sizeof first->weights);
    memcpy(feed->weights[1], second->weights, sizeof second->weights);
    feed->columns[0] = first->column;
    feed->columns[1] = second->column;
    *last = second->earlier;
    feed->row = *last < 0 ? 4 * quad : -1;
  }
  return feed;
}

void lash_feed_builder_take(LashFeedBuilder *builder, GArray *feeds)
{
  LashFeedQuad *first = (LashFeedQuad *)g_array_set_size(feeds, (builder->n_links + builder->n_quads) / 2)->data,
               *end = first;

  for (int quad = 0; quad < builder->n_quads; quad++)
    end = take_quad(builder, quad, end);
  feeds->len = (guint)(end - first);
  builder->n_links = builder->n_quads = 0;
}
