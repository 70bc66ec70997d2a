/* A page's task on a thread of its own, with the machine and the set-up that it answers for. Main thread only. */
#pragma once

#include "app/analysis/lash-analysis-page.h"

#include <stdatomic.h>

typedef struct {
  const LashAnalysisPageClass *methods;
  gpointer task;
  LashMachine *machine;
  LashValue *setup;

  bool ended;
  GError *error; /* Once it has ended. */
  atomic_bool cancelled;
  _Atomic double progress;

  void (*on_end)(gpointer data);
  gpointer data;
} LashPageJob;

/* Takes over the task. on_end is called from the main loop, unless the job has been abandoned. */
LashPageJob *lash_page_job_start(const LashAnalysisPageClass *methods, gpointer task, LashMachine *machine,
                                 LashValue *setup, void (*on_end)(gpointer data), gpointer data);
/* Cancels it, and frees it as soon as its thread has let go. This never waits. */
void lash_page_job_abandon(LashPageJob *job);
