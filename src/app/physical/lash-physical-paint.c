#include "app/physical/lash-physical-private.h"

#include "base/lash-quantity.h"
#include "draw/lash-hint.h"

#include <glib/gi18n.h>
#include <math.h>

#define HAND_TURNS 6

char *lash_physical_describe_swing(LashPhysicalView *self)
{
  const LashSway *swing = self->swing;
  if (!swing)
    return NULL;
  if (swing->frequency == 0)
    return g_strdup(_("free motion"));
  g_autofree char *frequency = lash_quantity_format(swing->frequency, &lash_frequency, 4);
  return g_strdup_printf(_("mode at %s, amplitude not to scale"), frequency);
}

/* The spring between the place where the body was taken and the pointer. */
static void paint_hand(LashPhysicalView *self, const LashShot *shot, cairo_t *cr)
{
  const LashHold *hold = &self->hold;
  const LashZone *zone = lash_marks_find_zone(self->marks, lash_physical_find_part(self, hold->id));
  if (!zone || hold->zone.grip.point >= shot->pose->n_points)
    return;
  double moved = shot->pose->position[hold->zone.grip.point] - hold->began;
  LashXY from = lash_shot_from_scene(shot, self->scene, lash_zone_carry(&hold->zone, zone, hold->taken, moved));
  LashXY to = hold->hand;
  double length = hypot(to.x - from.x, to.y - from.y), width = length > 0 ? fmin(4 / length, 0.25) : 0;

  cairo_move_to(cr, from.x, from.y);
  for (int i = 0; i < 2 * HAND_TURNS; i++) {
    double along = 0.15 + 0.7 * (i + 0.5) / (2 * HAND_TURNS), across = i % 2 ? width : -width;
    cairo_line_to(cr, from.x + along * (to.x - from.x) - across * (to.y - from.y),
                  from.y + along * (to.y - from.y) + across * (to.x - from.x));
  }
  cairo_line_to(cr, to.x, to.y);
  lash_colour_use(cr, shot->theme->accent, 1);
  cairo_set_line_width(cr, 2);
  cairo_set_line_join(cr, CAIRO_LINE_JOIN_ROUND);
  cairo_stroke(cr);
  cairo_arc(cr, from.x, from.y, 3.5, 0, 2 * G_PI);
  cairo_fill(cr);
  cairo_arc(cr, to.x, to.y, 5, 0, 2 * G_PI);
  cairo_fill(cr);
}

void lash_physical_snapshot_overlay(LashPhysicalView *self, GtkSnapshot *snapshot)
{
  LashShot shot;
  if ((!self->hold.id && !self->hint) || !lash_physical_frame(self, &shot))
    return;
  int width = gtk_widget_get_width(GTK_WIDGET(self));
  cairo_t *cr = gtk_snapshot_append_cairo(snapshot, &GRAPHENE_RECT_INIT(0, 0, width, shot.frame.height));
  if (self->hold.id)
    paint_hand(self, &shot, cr);
  if (self->hint)
    lash_hint_draw(cr, shot.theme, self->hint, self->refused, self->pointer.x, self->pointer.y, width);
  cairo_destroy(cr);
}

void lash_physical_view_draw(LashPhysicalView *self, cairo_t *cr, const LashTheme *theme, double width, double height)
{
  LashShot shot;
  LashMachine *machine = lash_physical_machine(self);
  if (!machine)
    return;
  bool current = lash_physical_frame(self, &shot) && !lash_physical_is_outdated(self, &shot);
  const LashExtent *extent = current ? &self->scene->survey->extent : lash_physical_extent(self);
  double exaggeration = current ? self->scene->survey->exaggeration : lash_physical_asked(self);
  g_autofree char *caption = lash_physical_describe_swing(self);
  shot = (LashShot){theme, shot.pose, {0, 0, width, height}, .loupe = shot.loupe, .hovered = -1, .caption = caption};
  g_autoptr(LashScene) scene = lash_scene_new(machine, extent, lash_shot_room(&shot), exaggeration);
  g_autoptr(LashMarks) marks = lash_marks_new();
  lash_shot_draw(&shot, scene, cr, marks);
}
