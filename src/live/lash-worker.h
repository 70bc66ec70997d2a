/* A thread that does one job at a time. Of the jobs that wait, only the newest counts.
 *
 * It is built on pthreads rather than on GLib's locks, which ThreadSanitizer cannot follow. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct LashWorker LashWorker;

typedef struct {
  const char *name;
  /* Runs on the thread, with no lock held, and takes over the job. */
  void (*work)(LashWorker *worker, void *job, void *state);
  GDestroyNotify free_job, free_result;
  gsize state_size; /* The state starts as all zero, and lasts from job to job. */
  GDestroyNotify clear_state;
} LashWorkerClass;

/* Called on the worker's thread whenever there is a result, or it has run out of work. */
typedef struct {
  void (*wake)(void *data);
  void *data;
} LashWakeup;

/* For the owner's thread. Freeing waits for the job in hand to notice. */
LashWorker *lash_worker_new(const LashWorkerClass *worker_class, LashWakeup wakeup);
void lash_worker_free(LashWorker *worker);
void lash_worker_submit(LashWorker *worker, void *job);
/* The oldest result, or NULL. */
void *lash_worker_collect(LashWorker *worker);
/* Whether every job is done and every result collected. */
bool lash_worker_is_idle(LashWorker *worker);

/* For the job. A worker that is closing also counts as superseded. */
void lash_worker_publish(LashWorker *worker, void *result);
bool lash_worker_is_superseded(const LashWorker *worker);
bool lash_worker_is_closing(const LashWorker *worker);

/* For a new thread, as a worker's does it: with more busy threads than cores, the one that started it goes first. */
void lash_thread_give_way(void);
