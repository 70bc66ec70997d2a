#include "live/lash-solver.h"

#include "live/lash-phases.h"

#include <math.h>

/* In µs. A long solve is published this often, and a live one that can't keep up at about every frame. */
#define REPLAY_PIECE 50000
#define LIVE_PIECE 15000
/* A newer edit waits for a run that is younger than this, or has less than this to go. */
#define PATIENCE 20000

typedef struct {
  LashMachine *machine;
  GPtrArray *panels;
  guint reported_revision;

  LashRecorder *recorder;
  guint epoch;
  LashGrab grab;
  GHashTable *leads;
  gint64 begun;
  bool begins_run, unreported;
} Solver;

LashOrder *lash_order_copy(const LashOrder *order)
{
  LashOrder *copy = g_memdup2(order, sizeof *order);

  lash_document_ref(copy->document);
  copy->grab.port = g_strdup(order->grab.port);
  return copy;
}

static void free_order(gpointer data)
{
  LashOrder *order = data;

  lash_document_unref(order->document);
  lash_grab_clear(&order->grab);
  g_free(order);
}

void lash_report_free(LashReport *report)
{
  g_clear_pointer(&report->machine, lash_machine_unref);
  g_clear_pointer(&report->piece, lash_piece_free);
  g_free(report);
}

static void clear_solver(gpointer data)
{
  Solver *solver = data;

  g_clear_pointer(&solver->recorder, lash_recorder_free);
  g_clear_pointer(&solver->panels, g_ptr_array_unref);
  g_clear_pointer(&solver->machine, lash_machine_unref);
  lash_grab_clear(&solver->grab);
  g_clear_pointer(&solver->leads, g_hash_table_unref);
}

static void report(LashWorker *worker, const LashOrder *order, LashReport news)
{
  news.revision = order->revision;
  news.epoch = order->epoch;
  lash_worker_publish(worker, g_memdup2(&news, sizeof news));
}

static void report_piece(LashWorker *worker, Solver *solver, const LashOrder *order)
{
  report(worker, order, (LashReport){.piece = lash_recorder_take(solver->recorder), .begins_run = solver->begins_run});
  solver->begins_run = solver->unreported = false;
}

static void make_machine(LashWorker *worker, Solver *solver, const LashOrder *order)
{
  if (solver->machine == NULL || solver->machine->document != order->document) {
    g_clear_pointer(&solver->panels, g_ptr_array_unref);
    g_clear_pointer(&solver->machine, lash_machine_unref);
    solver->machine = lash_machine_new(order->document);
    solver->panels = lash_panels_read(order->document, solver->machine);
  } else if (solver->reported_revision == order->revision) {
    return;
  }
  solver->reported_revision = order->revision;
  report(worker, order, (LashReport){.machine = lash_machine_ref(solver->machine)});
}

static bool needs_stage(const Solver *solver, const LashOrder *order)
{
  if (solver->recorder == NULL)
    return true;

  const LashStage *stage = lash_recorder_stage(solver->recorder);
  return stage->revision != order->revision || (!stage->options.ledger && lash_panels_need_ledger(solver->panels)) ||
         (!lash_grab_equal(&solver->grab, &order->grab) && !lash_recorder_has_failed(solver->recorder));
}

/* `before` is the run that is carried on, or NULL. */
static LashMachine *prepare_machine(Solver *solver, const LashGrab *grab, const LashRecorder *before)
{
  if (before == NULL) {
    g_clear_pointer(&solver->leads, g_hash_table_unref);
    solver->leads = lash_phases_new();
    return lash_grab_apply(grab, solver->machine);
  }

  double time = lash_recorder_time(before);
  lash_phases_carry(solver->leads, lash_recorder_stage(before)->machine, solver->machine, time);

  g_autoptr(LashMachine) in_step = lash_phases_apply(solver->leads, solver->machine, time);
  return lash_grab_apply(grab, in_step);
}

static void begin_stage(Solver *solver, const LashOrder *order)
{
  bool live = order->mode == LASH_MODE_LIVE;
  g_autoptr(LashRecorder) before = solver->recorder;
  bool carried = live && before != NULL && solver->epoch == order->epoch && !lash_recorder_has_failed(before);
  g_autoptr(LashMachine) solved = prepare_machine(solver, &order->grab, carried ? before : NULL);
  /* A live run can't go back for a ledger that it did not keep. */
  g_autoptr(LashStage) stage =
      lash_stage_new(solver->machine, solved, live || lash_panels_need_ledger(solver->panels), order->revision);

  solver->begun = g_get_monotonic_time();
  solver->recorder = lash_recorder_new(stage, carried ? before : NULL);
  solver->epoch = order->epoch;
  solver->begins_run = !carried;
  solver->unreported = true;
  lash_grab_copy(&solver->grab, &order->grab);
  if (live)
    return;

  /* Zooms and spectra come with the run, so that they follow a slider as closely as the other curves. */
  LashTimeWindow window = order->window;
  if (isinf(window.to))
    window.to = solved->stop;
  lash_recorder_set_studies(
      solver->recorder, lash_studies_wanted(solver->panels, window, 0, solved->stop, solved->stop / LASH_BINS_PER_RUN));
}

static bool worth_finishing(const Solver *solver, gint64 now)
{
  double done = lash_recorder_time(solver->recorder) / solver->machine->stop;
  double spent = (double)(now - solver->begun);

  return spent < PATIENCE || spent * (1 - done) < PATIENCE * done;
}

static void solve(LashWorker *worker, Solver *solver, const LashOrder *order)
{
  bool live = order->mode == LASH_MODE_LIVE;
  bool had_failed = lash_recorder_has_failed(solver->recorder);
  gint64 reported = g_get_monotonic_time();

  while (lash_recorder_advance(solver->recorder, live ? order->until : solver->machine->stop)) {
    gint64 now = g_get_monotonic_time();
    solver->unreported = true;
    if (lash_worker_is_superseded(worker) && (live || lash_worker_is_closing(worker) || !worth_finishing(solver, now)))
      break;
    if (now - reported > (live ? LIVE_PIECE : REPLAY_PIECE)) {
      report_piece(worker, solver, order);
      reported = now;
    }
  }
  if (solver->unreported || had_failed != lash_recorder_has_failed(solver->recorder))
    report_piece(worker, solver, order);
}

static void work(LashWorker *worker, void *job, void *state)
{
  Solver *solver = state;
  const LashOrder *order = job;

  make_machine(worker, solver, order);
  if (solver->machine->n_parts == 0) {
    g_clear_pointer(&solver->recorder, lash_recorder_free);
  } else if (solver->machine->system != NULL && !order->cancelled) {
    g_auto(GStrv) signals = lash_panels_signals(solver->panels);
    if (needs_stage(solver, order))
      begin_stage(solver, order);
    lash_recorder_set_signals(solver->recorder, signals);
    solve(worker, solver, order);
  }
  free_order(job);
}

const LashTrade lash_solver_trade = {
    .name = "solver",
    .work = work,
    .free_job = free_order,
    .free_result = (GDestroyNotify)lash_report_free,
    .state_size = sizeof(Solver),
    .clear_state = clear_solver,
};
