/* The solver thread's trade: it takes orders, and reports machines and pieces of trajectory.
 *
 * An order states all that is wanted, so the solver loses nothing by skipping to the newest. */
#pragma once

#include "live/lash-grab.h"
#include "live/lash-recorder.h"
#include "live/lash-status.h"
#include "live/lash-worker.h"

typedef struct {
  LashDocument *document;
  guint revision; /* Rises with every edit that can change a result, and with the epoch. */
  guint epoch;    /* Rises whenever even a live run must begin anew. */
  LashMode mode;
  bool cancelled;
  LashTimeWindow window; /* In Replay, what the plots show; `to` is INFINITY for the whole run. */
  double until;          /* In Live mode, how far to solve. */
  LashGrab grab;
} LashOrder;

/* Has either a machine or a piece. */
typedef struct {
  guint revision, epoch;
  LashMachine *machine;
  LashPiece *piece;
  bool begins_run;
} LashReport;

LashOrder *lash_order_copy(const LashOrder *order);
void lash_report_free(LashReport *report);

extern const LashTrade lash_solver_trade;
