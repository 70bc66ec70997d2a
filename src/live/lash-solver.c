#include "live/lash-solver.h"

#include "live/lash-phases.h"
#include "live/lash-scout.h"

#include <math.h>

/* In µs. A long solve is published this often, and a live one that can't keep up at about every frame. */
#define REPLAY_CHUNK 50000
#define LIVE_CHUNK 15000
/* A newer edit waits for a run that is younger than this, or has less than this to go. */
#define PATIENCE 20000
/* A run gets a scout once it is this old, if it has twice as long to go. A long one has it only up to the second age,
 * since what a scout records is not shown or thinned meanwhile. */
#define SCOUT_DELAY 500
#define SCOUT_AGE 100000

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

LashSolverRequest *lash_solver_request_copy(const LashSolverRequest *request)
{
  LashSolverRequest *copy = g_memdup2(request, sizeof *request);

  lash_document_ref(copy->document);
  copy->grab.port = g_strdup(request->grab.port);
  return copy;
}

static void free_request(gpointer data)
{
  LashSolverRequest *request = data;

  lash_document_unref(request->document);
  lash_grab_clear(&request->grab);
  g_free(request);
}

void lash_solver_report_free(LashSolverReport *report)
{
  g_clear_pointer(&report->machine, lash_machine_unref);
  g_clear_pointer(&report->chunk, lash_chunk_free);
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

static void report(LashWorker *worker, const LashSolverRequest *request, LashSolverReport changes)
{
  changes.revision = request->revision;
  changes.epoch = request->epoch;
  lash_worker_publish(worker, g_memdup2(&changes, sizeof changes));
}

static void report_chunk(LashWorker *worker, Solver *solver, const LashSolverRequest *request)
{
  report(worker, request,
         (LashSolverReport){.chunk = lash_recorder_take(solver->recorder), .begins_run = solver->begins_run});
  solver->begins_run = solver->unreported = false;
}

static void make_machine(LashWorker *worker, Solver *solver, const LashSolverRequest *request)
{
  if (solver->machine == NULL || solver->machine->document != request->document) {
    g_clear_pointer(&solver->panels, g_ptr_array_unref);
    g_clear_pointer(&solver->machine, lash_machine_unref);
    solver->machine = lash_machine_new(request->document);
    solver->panels = lash_panels_read(request->document, solver->machine);
  } else if (solver->reported_revision == request->revision) {
    return;
  }
  solver->reported_revision = request->revision;
  report(worker, request, (LashSolverReport){.machine = lash_machine_ref(solver->machine)});
}

static bool needs_segment(const Solver *solver, const LashSolverRequest *request)
{
  if (solver->recorder == NULL)
    return true;

  const LashSegment *segment = lash_recorder_segment(solver->recorder);
  return segment->revision != request->revision ||
         (!segment->options.ledger && lash_panels_need_energy(solver->panels)) ||
         (!lash_grab_equal(&solver->grab, &request->grab) && !lash_recorder_has_failed(solver->recorder));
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
  lash_phases_carry(solver->leads, lash_recorder_segment(before)->machine, solver->machine, time);

  g_autoptr(LashMachine) in_step = lash_phases_apply(solver->leads, solver->machine, time);
  return lash_grab_apply(grab, in_step);
}

static void begin_segment(Solver *solver, const LashSolverRequest *request)
{
  bool live = request->mode == LASH_MODE_LIVE;
  g_autoptr(LashRecorder) before = solver->recorder;
  bool carried = live && before != NULL && solver->epoch == request->epoch && !lash_recorder_has_failed(before);
  g_autoptr(LashMachine) solved = prepare_machine(solver, &request->grab, carried ? before : NULL);
  /* A live run can't go back for a ledger that it did not keep. */
  g_autoptr(LashSegment) segment =
      lash_segment_new(solver->machine, solved, live || lash_panels_need_energy(solver->panels), request->revision);

  solver->begun = g_get_monotonic_time();
  solver->recorder = lash_recorder_new(segment, carried ? before : NULL);
  solver->epoch = request->epoch;
  solver->begins_run = !carried;
  solver->unreported = true;
  lash_grab_copy(&solver->grab, &request->grab);
  if (live)
    return;

  /* Zooms and spectra come with the run, so that they follow a slider as closely as the other curves. */
  LashTimeWindow window = request->window;
  if (isinf(window.to))
    window.to = solved->stop;
  lash_recorder_set_queries(solver->recorder, lash_plot_queries_wanted(solver->panels, window, 0, solved->stop,
                                                                       solved->stop / LASH_BINS_PER_RUN));
}

static bool worth_finishing(const Solver *solver, gint64 now)
{
  double done = lash_recorder_time(solver->recorder) / solver->machine->stop;
  double spent = (double)(now - solver->begun);

  return spent < PATIENCE || spent * (1 - done) < PATIENCE * done;
}

static bool worth_scouting(const Solver *solver, gint64 now)
{
  double done = lash_recorder_time(solver->recorder) / solver->machine->stop;
  double spent = (double)(now - solver->begun);

  return spent > SCOUT_DELAY && spent < SCOUT_AGE && spent * (1 - done) > 2 * SCOUT_DELAY * done;
}

static void solve(LashWorker *worker, Solver *solver, const LashSolverRequest *request)
{
  bool live = request->mode == LASH_MODE_LIVE;
  bool had_failed = lash_recorder_has_failed(solver->recorder);
  bool may_scout = !live && g_get_num_processors() > 1;
  gint64 reported = g_get_monotonic_time();
  g_autoptr(LashScout) scout = NULL;

  while (scout != NULL ? lash_scout_advance(scout)
                       : lash_recorder_advance(solver->recorder, live ? request->until : solver->machine->stop)) {
    gint64 now = g_get_monotonic_time();
    solver->unreported = true;
    if (may_scout && scout == NULL && worth_scouting(solver, now))
      scout = lash_scout_new(solver->recorder, solver->begun + SCOUT_AGE);
    if (lash_worker_is_superseded(worker) && (live || lash_worker_is_closing(worker) || !worth_finishing(solver, now)))
      break;
    if (now - reported > (live ? LIVE_CHUNK : REPLAY_CHUNK)) {
      report_chunk(worker, solver, request);
      reported = now;
    }
  }
  if (solver->unreported || had_failed != lash_recorder_has_failed(solver->recorder))
    report_chunk(worker, solver, request);
}

static void work(LashWorker *worker, void *job, void *state)
{
  Solver *solver = state;
  const LashSolverRequest *request = job;

  make_machine(worker, solver, request);
  if (solver->machine->n_parts == 0) {
    g_clear_pointer(&solver->recorder, lash_recorder_free);
  } else if (solver->machine->system != NULL && !request->cancelled) {
    g_auto(GStrv) signals = lash_panels_signals(solver->panels);
    if (needs_segment(solver, request))
      begin_segment(solver, request);
    lash_recorder_set_signals(solver->recorder, signals);
    solve(worker, solver, request);
  }
  free_request(job);
}

const LashWorkerClass lash_solver_worker_class = {
    .name = "solver",
    .work = work,
    .free_job = free_request,
    .free_result = (GDestroyNotify)lash_solver_report_free,
    .state_size = sizeof(Solver),
    .clear_state = clear_solver,
};
