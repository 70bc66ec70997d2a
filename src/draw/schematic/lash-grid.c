#include "draw/schematic/lash-grid.h"

#include "blocks/lash-kind.h"

#include <math.h>

#define TILE_SIDE 16
/* Makes every index of a square positive, and keeps a tile's two indices within 16 bits each. */
#define ORIGIN (TILE_SIDE << 15)

struct LashGrid {
  GHashTable *tiles;
  guint last_key; /* Most visits are to the same tile as the one before. */
  LashSquare *last_tile;
};

LashGrid *lash_grid_new(void)
{
  LashGrid *grid = g_new0(LashGrid, 1);
  grid->tiles = g_hash_table_new_full(NULL, NULL, NULL, g_free);
  return grid;
}

void lash_grid_free(LashGrid *grid)
{
  g_hash_table_unref(grid->tiles);
  g_free(grid);
}

static LashSquare *find_square(LashGrid *grid, int x, int y, bool make)
{
  guint column = x / LASH_GRID + ORIGIN, row = y / LASH_GRID + ORIGIN;
  guint key = (column / TILE_SIDE) << 16 | row / TILE_SIDE;
  if (key != grid->last_key) {
    grid->last_key = key;
    grid->last_tile = g_hash_table_lookup(grid->tiles, GUINT_TO_POINTER(key));
  }
  if (!grid->last_tile && make) {
    grid->last_tile = g_new0(LashSquare, TILE_SIDE * TILE_SIDE);
    g_hash_table_insert(grid->tiles, GUINT_TO_POINTER(key), grid->last_tile);
  }
  return grid->last_tile ? &grid->last_tile[row % TILE_SIDE * TILE_SIDE + column % TILE_SIDE] : NULL;
}

const LashSquare *lash_grid_peek(LashGrid *grid, int x, int y)
{
  static const LashSquare empty;
  const LashSquare *square = find_square(grid, x, y, false);
  return square ? square : &empty;
}

LashSquare *lash_grid_square(LashGrid *grid, int x, int y)
{
  return find_square(grid, x, y, true);
}

static int first_line(double from)
{
  return LASH_GRID * (int)floor(from / LASH_GRID + 0.5);
}

static int last_line(double to)
{
  return LASH_GRID * (int)ceil(to / LASH_GRID - 0.5);
}

void lash_grid_mark(LashGrid *grid, LashBox box, LashSquareFlags flags)
{
  int left = first_line(box.x), right = last_line(box.x + box.width), bottom = last_line(box.y + box.height);
  for (int y = first_line(box.y); y <= bottom; y += LASH_GRID) {
    for (int x = left; x <= right; x += LASH_GRID)
      lash_grid_square(grid, x, y)->flags |= flags;
  }
}

bool lash_grid_is_clear(LashGrid *grid, LashBox box, LashSquareFlags flags)
{
  int left = first_line(box.x), right = last_line(box.x + box.width), bottom = last_line(box.y + box.height);
  for (int y = first_line(box.y); y <= bottom; y += LASH_GRID) {
    for (int x = left; x <= right; x += LASH_GRID) {
      if (lash_grid_peek(grid, x, y)->flags & flags)
        return false;
    }
  }
  return true;
}
