/* Pulling at a body of a live run. */
#include "app/physical/lash-physical-private.h"

/* One press of a key, in the units of a part's zone. */
#define KEY_STEP 12

bool lash_physical_can_hold(LashPhysicalView *self, const LashZone *zone)
{
  return zone && !self->swing && lash_playback_get_mode(self->playback) == LASH_MODE_LIVE &&
         self->scene->survey->machine == lash_playback_get_machine(self->playback) &&
         !lash_survey_is_fixed(self->scene->survey, zone->grip.point);
}

bool lash_physical_take_hold(LashPhysicalView *self, const LashZone *zone, LashXY at)
{
  LashShot shot;
  if (!lash_physical_frame(self, &shot) || !lash_physical_can_hold(self, zone))
    return false;
  /* Grabbing may bring a new frame, which ends the life of the zone. */
  double position = lash_playback_get_pose(self->playback)->position[zone->grip.point];
  LashHold hold = {g_strdup(lash_physical_id(self, zone->part)),
                   lash_shot_place_zone(&shot, self->scene, zone),
                   position,
                   position,
                   at,
                   at};
  if (!lash_playback_grab(self->playback, hold.zone.grip.point)) {
    g_free(hold.id);
    return false;
  }
  g_free(self->hold.id);
  self->hold = hold;
  gtk_widget_set_cursor_from_name(GTK_WIDGET(self), "grabbing");
  return true;
}

/* Step by step, so that a wheel can be wound by more than half a turn. */
void lash_physical_move_hand(LashPhysicalView *self, LashXY at)
{
  LashHold *hold = &self->hold;
  hold->position += lash_zone_pull(&hold->zone, hold->hand, at);
  hold->hand = at;
  lash_playback_move_grab(self->playback, hold->position);
  gtk_widget_queue_draw(GTK_WIDGET(self));
}

bool lash_physical_pull_by_key(LashPhysicalView *self, int direction)
{
  LashShot shot;
  if (!lash_physical_frame(self, &shot))
    return false;
  if (!self->hold.id) {
    const LashZone *zone = lash_marks_find_zone(self->marks, lash_physical_current_part(self));
    if (!zone || !lash_physical_take_hold(self, zone, lash_shot_from_scene(&shot, self->scene, lash_zone_handle(zone))))
      return false;
    self->hold.by_key = true;
  }
  lash_physical_move_hand(self, lash_zone_step(&self->hold.zone, self->hold.hand, direction * KEY_STEP));
  return true;
}

void lash_physical_let_go(LashPhysicalView *self)
{
  if (!self->hold.id)
    return;
  g_free(self->hold.id);
  self->hold = (LashHold){0};
  lash_playback_release(self->playback);
  gtk_widget_set_cursor(GTK_WIDGET(self), NULL);
  gtk_widget_queue_draw(GTK_WIDGET(self));
}
