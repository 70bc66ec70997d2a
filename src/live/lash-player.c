#include "live/lash-player.h"

#include "live/lash-replay.h"
#include "live/lash-transport.h"

#include <math.h>

/* How briskly a grabbed body follows the hand, in rad for each second of real time. */
#define GRAB_RATE 25
#define DEFAULT_COLUMNS 1000

LashPlayer *lash_player_new(LashBell bell)
{
  LashPlayer *player = g_new0(LashPlayer, 1);

  player->order.window.columns = DEFAULT_COLUMNS;
  player->panels = g_ptr_array_new();
  player->pins = g_ptr_array_new_with_free_func((GDestroyNotify)lash_trajectory_unref);
  player->speed = 1;
  player->solver = lash_worker_new(&lash_solver_trade, bell);
  player->frames = lash_worker_new(&lash_frame_trade, bell);
  player->replays = lash_worker_new(&lash_replay_trade, bell);
  lash_player_reset(player);
  return player;
}

static void forget_results(LashPlayer *player)
{
  g_clear_pointer(&player->trajectory, lash_trajectory_unref);
  g_clear_pointer(&player->frame, lash_frame_free);
  lash_player_clear_comparisons(player);
  player->news |= LASH_NEWS_FRAME | LASH_NEWS_WINDOW;
  player->replay_outdated = true;
}

void lash_player_free(LashPlayer *player)
{
  lash_worker_free(player->solver);
  lash_worker_free(player->frames);
  lash_worker_free(player->replays);
  forget_results(player);
  g_ptr_array_unref(player->pins);
  g_ptr_array_unref(player->panels);
  g_clear_pointer(&player->machine, lash_machine_unref);
  g_clear_pointer(&player->order.document, lash_document_unref);
  lash_grab_clear(&player->order.grab);
  g_free(player);
}

static void begin_revision(LashPlayer *player)
{
  player->order.revision++;
  player->order.cancelled = false;
  player->order_changed = true;
  player->at_head = true;
}

static void begin_epoch(LashPlayer *player, double time)
{
  begin_revision(player);
  player->order.epoch++;
  player->time = player->order.until = time;
  player->from = 0;
  player->real_speed = NAN;
  player->news |= LASH_NEWS_WINDOW;
  lash_grab_clear(&player->order.grab);
}

void lash_player_reset(LashPlayer *player)
{
  forget_results(player);
  g_clear_pointer(&player->machine, lash_machine_unref);
  begin_epoch(player, 0);
  player->order.mode = LASH_MODE_REPLAY;
  player->span = 0;
  player->playing = player->picks_speed = true;
}

static void read_panels(LashPlayer *player)
{
  if (player->machine == NULL)
    return;

  g_autoptr(GPtrArray) panels = lash_panels_read(player->order.document, player->machine);
  if (lash_panels_equal(panels, player->panels))
    return;
  g_ptr_array_unref(player->panels);
  player->panels = g_steal_pointer(&panels);
  player->news |= LASH_NEWS_CURVES;
  player->frame_wanted = player->replay_outdated = true;
}

static bool is_replayed(const LashPlayer *player)
{
  return player->order.mode == LASH_MODE_REPLAY && player->trajectory != NULL && !player->trajectory->live;
}

static void hold_ghost(LashPlayer *player)
{
  if (!is_replayed(player) || player->ghost_held)
    return;
  g_clear_pointer(&player->ghost, lash_trajectory_unref);
  player->ghost = lash_trajectory_ref(player->trajectory);
  player->ghost_held = player->in_gesture;
}

void lash_player_set_document(LashPlayer *player, LashDocument *document)
{
  g_autoptr(LashDocument) old = player->order.document;

  player->order.document = lash_document_ref(document);
  player->order_changed |= document != old;
  if (old == NULL || !lash_document_same_physics(old, document)) {
    hold_ghost(player);
    /* A live run that failed has no state to carry on from. */
    if (player->order.mode == LASH_MODE_LIVE && player->trajectory != NULL && player->trajectory->problems != NULL)
      begin_epoch(player, 0);
    begin_revision(player);
  }
  read_panels(player);
}

void lash_player_set_gesture(LashPlayer *player, bool in_gesture)
{
  player->in_gesture = in_gesture;
  player->ghost_held = false;
}

void lash_player_set_mode(LashPlayer *player, LashMode mode)
{
  if (mode == player->order.mode)
    return;
  player->order.mode = mode;
  g_clear_pointer(&player->ghost, lash_trajectory_unref);
  player->news |= LASH_NEWS_CURVES;
  lash_player_set_window(player, 0, 0);
  begin_epoch(player, player->time <= lash_player_length(player) ? player->time : 0);
}

void lash_player_cancel(LashPlayer *player)
{
  if (player->order.mode != LASH_MODE_REPLAY || lash_player_state(player) != LASH_STATE_SOLVING)
    return;
  player->order.cancelled = player->order_changed = true;
}

void lash_player_restart(LashPlayer *player)
{
  LashState state = lash_player_state(player);

  if (player->order.mode == LASH_MODE_LIVE || state == LASH_STATE_FAILED || state == LASH_STATE_CANCELLED)
    begin_epoch(player, 0);
  else
    lash_player_seek(player, 0);
}

static bool is_current(const LashPlayer *player)
{
  return player->trajectory != NULL && player->trajectory->stage->revision == player->order.revision;
}

LashState lash_player_state(const LashPlayer *player)
{
  if (player->order.document == NULL || lash_document_n_blocks(player->order.document) == 0)
    return LASH_STATE_EMPTY;
  if (player->machine_revision == player->order.revision && player->machine->system == NULL)
    return LASH_STATE_UNSOLVABLE;
  if (is_current(player) && player->trajectory->problems != NULL)
    return LASH_STATE_FAILED;
  if (lash_player_progress(player) == 1)
    return LASH_STATE_SOLVED;
  return player->order.cancelled ? LASH_STATE_CANCELLED : LASH_STATE_SOLVING;
}

double lash_player_progress(const LashPlayer *player)
{
  if (!is_current(player))
    return 0;
  return player->trajectory->live ? 1 : player->trajectory->end / player->trajectory->stage->solved->stop;
}

bool lash_player_is_stale(const LashPlayer *player)
{
  return player->trajectory != NULL &&
         (!is_current(player) || (player->frame != NULL && player->frame->revision != player->order.revision));
}

static void take_machine(LashPlayer *player, LashReport *report)
{
  g_clear_pointer(&player->machine, lash_machine_unref);
  player->machine = g_steal_pointer(&report->machine);
  player->machine_revision = report->revision;
  player->news |= LASH_NEWS_MACHINE;
  player->frame_wanted = true;
  if (player->machine->n_parts == 0)
    forget_results(player);
  read_panels(player);
}

static void take_piece(LashPlayer *player, LashReport *report)
{
  if (report->begins_run) {
    g_clear_pointer(&player->trajectory, lash_trajectory_unref);
    player->trajectory = lash_trajectory_new(player->order.mode == LASH_MODE_LIVE);
    player->trajectory_epoch = report->epoch;
    player->replay_outdated = true;
  }
  lash_trajectory_append(player->trajectory, g_steal_pointer(&report->piece));
  player->news |= LASH_NEWS_CURVES;
  player->frame_wanted = true;
  lash_player_follow_run(player);
}

static void take_reports(LashPlayer *player)
{
  for (LashReport *report; (report = lash_worker_collect(player->solver)) != NULL; lash_report_free(report)) {
    if (report->epoch != player->order.epoch)
      continue;
    if (report->machine != NULL)
      take_machine(player, report);
    else
      take_piece(player, report);
  }
}

static void take_frames(LashPlayer *player)
{
  for (LashFrame *frame; (frame = lash_worker_collect(player->frames)) != NULL;) {
    if (frame->epoch != player->order.epoch || player->trajectory == NULL) {
      lash_frame_free(frame);
      continue;
    }
    g_clear_pointer(&player->frame, lash_frame_free);
    player->frame = frame;
    player->news |= LASH_NEWS_FRAME;
  }
}

/* The trajectories that the plots draw, the most urgent first. Returns their number. */
static int list_runs(const LashPlayer *player, LashTrajectory *runs[LASH_MAX_PINS + 2])
{
  int n = 0;

  if (player->trajectory != NULL)
    runs[n++] = player->trajectory;
  if (player->ghost != NULL)
    runs[n++] = player->ghost;
  for (guint i = 0; i < player->pins->len; i++)
    runs[n++] = player->pins->pdata[i];
  return n;
}

static void take_replays(LashPlayer *player)
{
  LashTrajectory *runs[LASH_MAX_PINS + 2];
  int n = list_runs(player, runs);

  for (LashReplay *replay; (replay = lash_worker_collect(player->replays)) != NULL; lash_replay_free(replay)) {
    for (int i = 0; i < n; i++) {
      if (runs[i]->id == replay->trajectory) {
        lash_trajectory_learn(runs[i], replay->studies);
        player->news |= LASH_NEWS_CURVES;
      }
    }
  }
}

static LashReplay *plan_replay(const LashPlayer *player)
{
  LashTrajectory *runs[LASH_MAX_PINS + 2];
  int n = list_runs(player, runs);
  LashReplay *replay = NULL;

  for (int i = 0; i < n && replay == NULL; i++)
    replay = lash_replay_plan(runs[i], player->panels, lash_player_window(player));
  return replay;
}

/* A replay is left to finish while a run only grows, or else a live one would never get its spectrum. */
static void order_replay(LashPlayer *player)
{
  if (!player->replay_outdated && !lash_worker_is_idle(player->replays))
    return;

  LashReplay *replay = plan_replay(player);
  if (replay != NULL)
    lash_worker_submit(player->replays, replay);
  player->replay_outdated = false;
}

static void order_frame(LashPlayer *player)
{
  if (player->frame_wanted && player->trajectory != NULL) {
    bool fits = player->machine_revision == player->trajectory->stage->revision;
    LashFrame *frame = lash_frame_plan(player->trajectory, player->time, fits ? player->machine : NULL,
                                       lash_panels_signals(player->panels));
    frame->epoch = player->order.epoch;
    lash_worker_submit(player->frames, frame);
  }
  player->frame_wanted = false;
}

static void order_solution(LashPlayer *player)
{
  if (!player->order_changed || player->order.document == NULL)
    return;
  player->order.window.from = player->span > 0 ? player->from : 0;
  player->order.window.to = player->span > 0 ? player->from + player->span : INFINITY;
  lash_worker_submit(player->solver, lash_order_copy(&player->order));
  player->order_changed = false;
}

void lash_player_update(LashPlayer *player)
{
  order_solution(player);
  take_reports(player);
  take_frames(player);
  take_replays(player);
  order_frame(player);
  order_replay(player);
}

LashNews lash_player_take_news(LashPlayer *player)
{
  LashNews news = player->news;

  player->news = 0;
  return news;
}

bool lash_player_is_settled(const LashPlayer *player)
{
  if (player->order_changed || player->frame_wanted || !lash_worker_is_idle(player->solver) ||
      !lash_worker_is_idle(player->frames) || !lash_worker_is_idle(player->replays))
    return false;

  g_autoptr(LashReplay) replay = plan_replay(player);
  return replay == NULL;
}

bool lash_player_can_pin(const LashPlayer *player)
{
  return is_replayed(player) && !g_ptr_array_find(player->pins, player->trajectory, NULL);
}

void lash_player_pin(LashPlayer *player)
{
  if (!lash_player_can_pin(player))
    return;
  if (player->pins->len == LASH_MAX_PINS)
    g_ptr_array_remove_index(player->pins, 0);
  g_ptr_array_add(player->pins, lash_trajectory_ref(player->trajectory));
  player->news |= LASH_NEWS_CURVES;
}

void lash_player_clear_comparisons(LashPlayer *player)
{
  g_ptr_array_set_size(player->pins, 0);
  g_clear_pointer(&player->ghost, lash_trajectory_unref);
  player->news |= LASH_NEWS_CURVES;
}

bool lash_player_grab(LashPlayer *player, int point)
{
  const LashFrame *frame = player->frame;

  if (player->order.mode != LASH_MODE_LIVE || frame == NULL ||
      !lash_grab_begin(&player->order.grab, frame->machine, frame->pose, point, GRAB_RATE / player->speed))
    return false;
  player->order_changed = player->at_head = player->playing = true;
  return true;
}

void lash_player_move_grab(LashPlayer *player, double position)
{
  if (player->order.grab.port == NULL || !isfinite(position))
    return;
  player->order.grab.position = position;
  player->order_changed = true;
}

void lash_player_release(LashPlayer *player)
{
  lash_grab_clear(&player->order.grab);
  player->order_changed = true;
}
