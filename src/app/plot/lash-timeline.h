/* The bar that plays, pauses and scrubs a run, sets its speed, and shows a long solve's progress. */
#pragma once

#include "app/plot/lash-playback.h"

#include <gtk/gtk.h>

#define LASH_TYPE_TIMELINE (lash_timeline_get_type())
G_DECLARE_FINAL_TYPE(LashTimeline, lash_timeline, LASH, TIMELINE, GtkBox)

/* Once, before it is shown. */
void lash_timeline_set_playback(LashTimeline *self, LashPlayback *playback);
