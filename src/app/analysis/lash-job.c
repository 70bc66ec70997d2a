#include "app/analysis/lash-job.h"

static void free_job(LashJob *job)
{
  job->methods->free_task(job->task);
  lash_machine_unref(job->machine);
  lash_value_unref(job->setup);
  g_clear_error(&job->error);
  g_free(job);
}

static bool tick(double done, void *data)
{
  LashJob *job = data;

  job->progress = done;
  return !job->cancelled;
}

static void compute(GTask *thread, gpointer source, gpointer data, GCancellable *cancellable)
{
  LashJob *job = data;
  GError *error = NULL;

  if (job->methods->compute(job->task, &(LashWatch){tick, job}, &error))
    g_task_return_boolean(thread, TRUE);
  else
    g_task_return_error(thread, error);
}

static void finish(GObject *source, GAsyncResult *result, gpointer data)
{
  LashJob *job = data;

  g_task_propagate_boolean(G_TASK(result), &job->error);
  job->ended = true;
  if (job->on_end)
    job->on_end(job->data);
  else
    free_job(job);
}

LashJob *lash_job_start(const LashAnalysisPageClass *methods, gpointer task, LashMachine *machine, LashValue *setup,
                        void (*on_end)(gpointer data), gpointer data)
{
  LashJob *job = g_new(LashJob, 1);
  g_autoptr(GTask) thread = g_task_new(NULL, NULL, finish, job);

  *job = (LashJob){methods, task, lash_machine_ref(machine), lash_value_ref(setup), .on_end = on_end, .data = data};
  g_task_set_task_data(thread, job, NULL);
  g_task_run_in_thread(thread, compute);
  return job;
}

void lash_job_abandon(LashJob *job)
{
  job->cancelled = true;
  job->on_end = NULL;
  if (job->ended)
    free_job(job);
}
