#include "draw/physical/lash-marks.h"

#include <math.h>

LashMarks *lash_marks_new(void)
{
  LashMarks *marks = g_new0(LashMarks, 1);
  marks->spots = g_array_new(FALSE, FALSE, sizeof(LashSpot));
  marks->ports = g_array_new(FALSE, FALSE, sizeof(LashPortMark));
  marks->labels = g_array_new(FALSE, FALSE, sizeof(LashLabelMark));
  marks->contacts = g_array_new(FALSE, FALSE, sizeof(LashContactMark));
  return marks;
}

void lash_marks_clear(LashMarks *marks)
{
  g_array_set_size(marks->spots, 0);
  g_array_set_size(marks->ports, 0);
  g_array_set_size(marks->labels, 0);
  g_array_set_size(marks->contacts, 0);
  marks->shortened = marks->loaded = false;
}

void lash_marks_free(LashMarks *marks)
{
  g_array_unref(marks->spots);
  g_array_unref(marks->ports);
  g_array_unref(marks->labels);
  g_array_unref(marks->contacts);
  g_free(marks);
}

/* In the spot's frame, from its middle. */
static LashXY from_middle(const LashSpot *spot, LashXY at)
{
  cairo_matrix_t inverse = spot->frame;
  cairo_matrix_invert(&inverse);
  cairo_matrix_transform_point(&inverse, &at.x, &at.y);
  return (LashXY){at.x - spot->box.x - spot->box.width / 2, at.y - spot->box.y - spot->box.height / 2};
}

static bool spot_contains(const LashSpot *spot, LashXY at)
{
  LashXY offset = from_middle(spot, at);
  if (spot->round)
    return hypot(offset.x, offset.y) <= spot->box.width / 2;
  return fabs(offset.x) <= spot->box.width / 2 && fabs(offset.y) <= spot->box.height / 2;
}

const LashSpot *lash_marks_hit(const LashMarks *marks, LashXY at)
{
  const LashSpot *best = NULL;
  for (guint i = 0; i < marks->spots->len; i++) {
    const LashSpot *spot = &g_array_index(marks->spots, LashSpot, i);
    if (spot_contains(spot, at) && (!best || spot->box.width * spot->box.height < best->box.width * best->box.height))
      best = spot;
  }
  return best;
}

const LashSpot *lash_marks_find_spot(const LashMarks *marks, int part)
{
  for (guint i = 0; i < marks->spots->len; i++) {
    const LashSpot *spot = &g_array_index(marks->spots, LashSpot, i);
    if (spot->part == part && spot->outlined)
      return spot;
  }
  return NULL;
}

const LashContactMark *lash_marks_find_contact(const LashMarks *marks, int part)
{
  for (guint i = 0; i < marks->contacts->len; i++)
    if (g_array_index(marks->contacts, LashContactMark, i).part == part)
      return &g_array_index(marks->contacts, LashContactMark, i);
  return NULL;
}

int lash_marks_nearest_port(const LashMarks *marks, int part, LashXY at)
{
  int port = -1;
  double nearest = INFINITY;
  for (guint i = 0; i < marks->ports->len; i++) {
    const LashPortMark *mark = &g_array_index(marks->ports, LashPortMark, i);
    double distance = hypot(mark->at.x - at.x, mark->at.y - at.y);
    if (mark->part == part && distance < nearest) {
      nearest = distance;
      port = mark->port;
    }
  }
  return port;
}

LashContactMark lash_contact_of_racks(int part, LashXY at, double forwards)
{
  return (LashContactMark){
      part,
      at,
      .toothed = true,
      .teeth = {{LASH_TEETH_RACK, .addendum = 1, .along = {1, 0}}, {LASH_TEETH_RACK, .addendum = 1, .along = {-1, 0}}},
      .pitch.tangent = {1, 0},
      .gain = forwards};
}

LashXY lash_spot_middle(const LashSpot *spot)
{
  LashXY middle = {spot->box.x + spot->box.width / 2, spot->box.y + spot->box.height / 2};
  cairo_matrix_transform_point(&spot->frame, &middle.x, &middle.y);
  return middle;
}

double lash_spot_pull(const LashSpot *spot, LashXY from, LashXY to)
{
  LashXY a = from_middle(spot, from), b = from_middle(spot, to);
  double turned = atan2(a.x * b.y - a.y * b.x, a.x * b.x + a.y * b.y);
  return spot->grip.slope.x * (b.x - a.x) + spot->grip.slope.y * (b.y - a.y) + spot->grip.turn * turned;
}
