/* A sparse matrix whose neighbouring rows read much the same columns, and are summed four at a time. */
#pragma once

#include "engine/numeric/lash-rows.h"

/* The weights of four rows on two columns. All the feeds of those rows stand together. */
typedef struct {
  double weights[2][4];
  int columns[2];
  int row; /* In the last of them, the first of the rows; else −1. */
} LashFeedQuad;

/* Gathers entries in any order. */
typedef struct LashFeedBuilder LashFeedBuilder;

LashFeedBuilder *lash_feed_builder_new(int n_rows);
void lash_feed_builder_free(LashFeedBuilder *builder);
void lash_feed_builder_add(LashFeedBuilder *builder, int row, LashEntry source);
/* Whether anything has been added to the four rows that hold this one. */
bool lash_feed_builder_has(const LashFeedBuilder *builder, int row);
/* Makes an array hold just their LashFeedQuads, and leaves the builder empty. */
void lash_feed_builder_take(LashFeedBuilder *builder, GArray *feeds);
