#include "live/lash-locus.h"

#include <math.h>

#define PARTS_PER_STEP 24
#define CELLS 256
/* Thinning leaves at most a segment, of three pairs, to a cell. */
#define MOST_PAIRS (6 * CELLS * CELLS)

static void add_pair(GArray *path, const LashPolynomial *x, const LashPolynomial *y, double tau)
{
  LashPair pair = {lash_polynomial_value(x, tau), lash_polynomial_value(y, tau)};

  g_array_append_val(path, pair);
}

void lash_locus_add(GArray *path, const LashPolynomial *x, const LashPolynomial *y, LashStretch stretch)
{
  double from = lash_stretch_tau(stretch, stretch.from), to = lash_stretch_tau(stretch, stretch.to);
  double turns[LASH_MAX_TERMS];
  int n_turns = lash_polynomial_turning_points(y, turns), turn = 0;

  for (int i = 0; i <= PARTS_PER_STEP; i++) {
    double tau = from + (to - from) * i / PARTS_PER_STEP;
    for (; turn < n_turns && turns[turn] < tau; turn++)
      if (turns[turn] > from)
        add_pair(path, x, y, turns[turn]);
    add_pair(path, x, y, tau);
  }
  if (path->len > MOST_PAIRS)
    lash_locus_thin(path);
}

void lash_locus_bounds(const GArray *path, LashPair *low, LashPair *high)
{
  for (guint i = 0; i < path->len; i++) {
    LashPair pair = g_array_index(path, LashPair, i);
    *low = (LashPair){fmin(low->x, pair.x), fmin(low->y, pair.y)};
    *high = (LashPair){fmax(high->x, pair.x), fmax(high->y, pair.y)};
  }
}

typedef struct {
  LashPair low, high;
  bool covered[CELLS][CELLS];
} Ground;

static int cell(double value, double low, double high)
{
  return high > low ? (int)((value - low) / (high - low) * (CELLS - 1)) : 0;
}

/* Whether the segment reaches new ground or an extreme. */
static bool cover(Ground *ground, LashPair from, LashPair to)
{
  int x = cell(from.x, ground->low.x, ground->high.x), dx = cell(to.x, ground->low.x, ground->high.x) - x;
  int y = cell(from.y, ground->low.y, ground->high.y), dy = cell(to.y, ground->low.y, ground->high.y) - y;
  int n = MAX(MAX(ABS(dx), ABS(dy)), 1);
  bool fresh = to.y != from.y && (to.y == ground->low.y || to.y == ground->high.y);

  for (int i = 0; i <= n; i++) {
    bool *covered = &ground->covered[x + dx * i / n][y + dy * i / n];
    fresh |= !*covered;
    *covered = true;
  }
  return fresh;
}

static bool share_cell(const Ground *ground, LashPair a, LashPair b)
{
  return cell(a.x, ground->low.x, ground->high.x) == cell(b.x, ground->low.x, ground->high.x) &&
         cell(a.y, ground->low.y, ground->high.y) == cell(b.y, ground->low.y, ground->high.y);
}

void lash_locus_thin(GArray *path)
{
  static const LashPair lift = {NAN, NAN};
  g_autofree Ground *ground = g_new0(Ground, 1);
  g_autoptr(GArray) kept = g_array_new(FALSE, FALSE, sizeof(LashPair));
  LashPair pen = lift;
  bool down = false;

  ground->low = ground->high = lift;
  lash_locus_bounds(path, &ground->low, &ground->high);
  for (guint i = 0; i < path->len; i++) {
    LashPair pair = g_array_index(path, LashPair, i);
    bool joined = isfinite(pen.x + pen.y + pair.x + pair.y);
    if (joined && cover(ground, pen, pair)) {
      if (!down)
        g_array_append_vals(kept, (LashPair[]){lift, pen}, 2);
      g_array_append_val(kept, pair);
      down = true;
    } else if (joined && share_cell(ground, pen, pair)) {
      continue;
    } else {
      down = false;
    }
    pen = pair;
  }

  /* What is added next carries on from the pen. */
  if (!down)
    g_array_append_vals(kept, (LashPair[]){lift, pen}, 2);
  g_array_set_size(path, 0);
  g_array_append_vals(path, kept->data, kept->len);
}
