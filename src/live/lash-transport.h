/* A player's clock, its speed, and the window of time that its plots show. */
#pragma once

#include "live/lash-player.h"

/* The stop time: the length of a run in Replay, and of the unzoomed window in Live mode. */
double lash_player_length(const LashPlayer *player);
/* The times that the clock can be set to. */
void lash_player_limits(const LashPlayer *player, double *first, double *last);

/* Lets so many seconds of real time pass. Replay loops over the window; Live mode has more solved. */
void lash_player_advance(LashPlayer *player, double seconds);
/* The window moves as far as is needed to show the time. */
void lash_player_seek(LashPlayer *player, double time);
void lash_player_set_playing(LashPlayer *player, bool playing);
/* 0 has it pick a watchable speed for each run. */
void lash_player_set_speed(LashPlayer *player, double speed);
/* Pauses at the next (1) or previous (−1) start or end of a contact, as lash_contacts_step() finds it. */
void lash_player_step_contact(LashPlayer *player, const char *const *blocks, int direction);

LashTimeWindow lash_player_window(const LashPlayer *player);
/* As nearly as the run allows; a span of 0 undoes the zoom. */
void lash_player_set_window(LashPlayer *player, double from, double span);
void lash_player_set_columns(LashPlayer *player, int columns);

/* For the player itself: brings the clock, the speed and the window in line with a trajectory that has grown. */
void lash_player_follow_run(LashPlayer *player);
