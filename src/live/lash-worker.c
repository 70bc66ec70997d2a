#include "live/lash-worker.h"

#include <pthread.h>
#include <stdatomic.h>
#include <sys/resource.h>

#define NICENESS 5

struct LashWorker {
  const LashWorkerClass *worker_class;
  LashWakeup wakeup;
  pthread_t thread;
  atomic_bool superseded, closing;

  pthread_mutex_t lock; /* Guards what follows. */
  pthread_cond_t wanted;
  void *job;
  bool busy;
  GQueue results;
};

/* NULL when it is time to close. */
static void *next_job(LashWorker *worker)
{
  void *job = NULL;

  pthread_mutex_lock(&worker->lock);
  while (worker->job == NULL && !worker->closing)
    pthread_cond_wait(&worker->wanted, &worker->lock);
  if (!worker->closing) {
    job = g_steal_pointer(&worker->job);
    worker->superseded = false;
    worker->busy = true;
  }
  pthread_mutex_unlock(&worker->lock);
  return job;
}

/* Only Linux keeps a priority for each thread. */
void lash_thread_give_way(void)
{
#ifdef __linux__
  setpriority(PRIO_PROCESS, 0, getpriority(PRIO_PROCESS, 0) + NICENESS);
#endif
}

static void *serve(void *data)
{
  LashWorker *worker = data;
  void *state = g_malloc0(worker->worker_class->state_size);

  pthread_setname_np(pthread_self(), worker->worker_class->name);
  lash_thread_give_way();
  for (void *job; (job = next_job(worker)) != NULL;) {
    worker->worker_class->work(worker, job, state);
    pthread_mutex_lock(&worker->lock);
    worker->busy = false;
    pthread_mutex_unlock(&worker->lock);
    worker->wakeup.wake(worker->wakeup.data);
  }
  if (worker->worker_class->clear_state != NULL)
    worker->worker_class->clear_state(state);
  g_free(state);
  return NULL;
}

LashWorker *lash_worker_new(const LashWorkerClass *worker_class, LashWakeup wakeup)
{
  LashWorker *worker = g_new0(LashWorker, 1);

  worker->worker_class = worker_class;
  worker->wakeup = wakeup;
  pthread_mutex_init(&worker->lock, NULL);
  pthread_cond_init(&worker->wanted, NULL);

  int failure = pthread_create(&worker->thread, NULL, serve, worker);
  if (failure != 0)
    g_error("Cannot start a thread: %s", g_strerror(failure));
  return worker;
}

void lash_worker_free(LashWorker *worker)
{
  pthread_mutex_lock(&worker->lock);
  worker->closing = true;
  worker->superseded = true;
  pthread_cond_signal(&worker->wanted);
  pthread_mutex_unlock(&worker->lock);
  pthread_join(worker->thread, NULL);

  g_clear_pointer(&worker->job, worker->worker_class->free_job);
  g_queue_clear_full(&worker->results, worker->worker_class->free_result);
  pthread_cond_destroy(&worker->wanted);
  pthread_mutex_destroy(&worker->lock);
  g_free(worker);
}

void lash_worker_submit(LashWorker *worker, void *job)
{
  pthread_mutex_lock(&worker->lock);
  void *older = worker->job;
  worker->job = job;
  worker->superseded = true;
  pthread_mutex_unlock(&worker->lock);
  pthread_cond_signal(&worker->wanted);

  if (older != NULL)
    worker->worker_class->free_job(older);
}

void *lash_worker_collect(LashWorker *worker)
{
  pthread_mutex_lock(&worker->lock);
  void *result = g_queue_pop_head(&worker->results);
  pthread_mutex_unlock(&worker->lock);
  return result;
}

bool lash_worker_is_idle(LashWorker *worker)
{
  pthread_mutex_lock(&worker->lock);
  bool idle = worker->job == NULL && !worker->busy && g_queue_is_empty(&worker->results);
  pthread_mutex_unlock(&worker->lock);
  return idle;
}

void lash_worker_publish(LashWorker *worker, void *result)
{
  pthread_mutex_lock(&worker->lock);
  g_queue_push_tail(&worker->results, result);
  pthread_mutex_unlock(&worker->lock);
  worker->wakeup.wake(worker->wakeup.data);
}

bool lash_worker_is_superseded(const LashWorker *worker)
{
  return atomic_load_explicit(&worker->superseded, memory_order_relaxed);
}

bool lash_worker_is_closing(const LashWorker *worker)
{
  return atomic_load_explicit(&worker->closing, memory_order_relaxed);
}
