/* What the timeline and the plots need of a playback besides. */
#pragma once

#include "app/plot/lash-playback.h"
#include "live/lash-transport.h"

/* After changing the player, call lash_playback_sync(). */
LashPlayer *lash_playback_get_player(LashPlayback *self);
void lash_playback_sync(LashPlayback *self);

/* A copy of the arrangement to change, with the machine to look signals up in; NULL before the first machine. */
GPtrArray *lash_playback_edit_panels(LashPlayback *self, const LashMachine **machine);
/* Makes it the project's, as one undo step with this translated name. */
void lash_playback_commit_panels(LashPlayback *self, const GPtrArray *panels, const char *name);
