/* A document being solved and played, with no window: it gives orders to the solver thread, keeps what comes back, and
 * has frames and studies replayed on two more threads. It belongs to one thread, and none of its calls waits for them.
 *
 * The owner calls lash_player_update() after the bell has rung and after any change, and reads the fields.
 * lash-transport.h moves the clock and the time window. */
#pragma once

#include "live/lash-frame.h"
#include "live/lash-solver.h"

#define LASH_MAX_PINS 4

typedef enum {
  LASH_NEWS_MACHINE = 1 << 0,
  LASH_NEWS_FRAME = 1 << 1,
  LASH_NEWS_CURVES = 1 << 2, /* Trajectories, their studies, or the panels. */
  LASH_NEWS_WINDOW = 1 << 3
} LashNews;

typedef struct {
  LashOrder order;      /* What is wanted; its document is NULL at first. */
  LashMachine *machine; /* The newest, solvable or not; or NULL. */
  guint machine_revision;
  GPtrArray *panels;

  LashTrajectory *trajectory; /* Of the last machine that could be solved, or NULL. */
  LashTrajectory *ghost;      /* In Replay, the run before the last edit or gesture; or NULL. */
  GPtrArray *pins;            /* Runs that are kept to compare with. */
  LashFrame *frame;           /* At the clock's time, or on its way there; or NULL. */

  double time;
  bool playing;
  double speed;
  bool picks_speed;
  double real_speed; /* Of a live run that can't keep up; else NAN. */
  double from, span; /* The time window; a span of 0 is the length of the run. */

  /* Private. */
  LashWorker *solver, *frames, *replays;
  LashNews news;
  guint trajectory_epoch;
  bool order_changed, frame_wanted, replay_outdated;
  bool in_gesture, ghost_held, at_head;
  double gauge_seconds, gauge_start;
} LashPlayer;

LashPlayer *lash_player_new(LashBell bell);
void lash_player_free(LashPlayer *player);
/* Takes in what the threads have finished and sets them to what is wanted next. */
void lash_player_update(LashPlayer *player);
/* What has changed since it was last asked. */
LashNews lash_player_take_news(LashPlayer *player);
/* Whether all that is wanted has been done and taken in. */
bool lash_player_is_settled(const LashPlayer *player);

void lash_player_set_document(LashPlayer *player, LashDocument *document);
/* Forgets every result and zoom, as for another project, and replays from time 0. */
void lash_player_reset(LashPlayer *player);
/* The edits of one gesture share their ghost. */
void lash_player_set_gesture(LashPlayer *player, bool in_gesture);
void lash_player_set_mode(LashPlayer *player, LashMode mode);
void lash_player_cancel(LashPlayer *player);
/* Goes back to time 0. A live, failed or cancelled run begins anew. */
void lash_player_restart(LashPlayer *player);

LashState lash_player_state(const LashPlayer *player);
double lash_player_progress(const LashPlayer *player);
/* Whether the trajectory or the frame belongs to an older model than the document's. */
bool lash_player_is_stale(const LashPlayer *player);

/* Only a run of Replay mode can be pinned. Past LASH_MAX_PINS, the oldest goes. */
bool lash_player_can_pin(const LashPlayer *player);
void lash_player_pin(LashPlayer *player);
void lash_player_clear_comparisons(LashPlayer *player);

/* point is of the frame's machine. */
bool lash_player_grab(LashPlayer *player, int point);
void lash_player_move_grab(LashPlayer *player, double position);
void lash_player_release(LashPlayer *player);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(LashPlayer, lash_player_free)
