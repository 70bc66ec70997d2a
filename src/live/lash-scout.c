#include "live/lash-scout.h"

#include "live/lash-worker.h"

#include <math.h>
#include <pthread.h>
#include <stdatomic.h>

struct LashScout {
  LashRecorder *recorder;
  LashRecorder *fork; /* The thread's own while that runs, and NULL after. */
  pthread_t thread;
  double stop;
  gint64 deadline;
  _Atomic double behind; /* The recorder's time. */
  _Atomic double handover;
  atomic_bool is_recalled;
};

static bool may_go_on(const LashScout *scout)
{
  return !scout->is_recalled && g_get_monotonic_time() < scout->deadline;
}

static bool is_far_enough(const LashScout *scout)
{
  double time = lash_recorder_time(scout->fork);

  return time - scout->behind >= scout->stop - time;
}

static void *run_ahead(void *data)
{
  LashScout *scout = data;

  pthread_setname_np(pthread_self(), "scout");
  lash_thread_give_way();
  while (!is_far_enough(scout)) {
    if (!may_go_on(scout) || !lash_recorder_skip(scout->fork))
      return NULL;
  }
  lash_chunk_free(lash_recorder_take(scout->fork));
  scout->handover = lash_recorder_time(scout->fork);
  while (may_go_on(scout) && lash_recorder_advance(scout->fork, scout->stop))
    continue;
  return NULL;
}

LashScout *lash_scout_new(LashRecorder *recorder, gint64 deadline)
{
  LashRecorder *fork = lash_recorder_fork(recorder);

  if (fork == NULL)
    return NULL;

  LashScout *scout = g_new(LashScout, 1);
  *scout = (LashScout){.recorder = recorder,
                       .fork = fork,
                       .stop = lash_recorder_segment(recorder)->solved->stop,
                       .deadline = deadline,
                       .behind = lash_recorder_time(recorder),
                       .handover = INFINITY};

  int failure = pthread_create(&scout->thread, NULL, run_ahead, scout);
  if (failure != 0)
    g_error("Cannot start a thread: %s", g_strerror(failure));
  return scout;
}

static LashRecorder *recall(LashScout *scout)
{
  scout->is_recalled = true;
  pthread_join(scout->thread, NULL);
  return g_steal_pointer(&scout->fork);
}

void lash_scout_free(LashScout *scout)
{
  if (scout->fork != NULL)
    lash_recorder_free(recall(scout));
  g_free(scout);
}

/* If the thread was kept waiting just then, the recorder may have passed the handover before it was told. */
bool lash_scout_advance(LashScout *scout)
{
  double time = lash_recorder_time(scout->recorder), handover = scout->handover;

  atomic_store_explicit(&scout->behind, time, memory_order_relaxed);
  if (time < handover)
    return lash_recorder_advance(scout->recorder, MIN(handover, scout->stop));

  g_autoptr(LashRecorder) fork = recall(scout);
  if (time == handover && !lash_recorder_has_failed(scout->recorder))
    lash_recorder_join(scout->recorder, fork);
  scout->handover = INFINITY;
  return true;
}

double lash_scout_handover(const LashScout *scout)
{
  return scout->handover;
}
