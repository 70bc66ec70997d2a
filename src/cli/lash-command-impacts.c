#include "cli/lash-command.h"

#include "formats/lash-analysis-csv.h"

#include <glib/gi18n.h>

typedef struct {
  LashJob *job;
  GError *write_error;
} Printer;

static void print_impact(const LashImpact *impact, void *data)
{
  const Printer *printer = data;

  lash_csv_add_impact(printer->job->text, impact);
}

static bool tick(double done, void *data)
{
  Printer *printer = data;

  return lash_job_flush(printer->job, &printer->write_error) && lash_watch_tick(&printer->job->watch, done, NULL);
}

static bool run(LashJob *job, GError **error)
{
  Printer printer = {job};

  lash_csv_add_impacts_header(job->text);

  bool done =
      lash_impacts_find(job->machine, &job->run_options, print_impact, &printer, &(LashWatch){tick, &printer}, error);

  if (printer.write_error) {
    g_clear_error(error);
    g_propagate_error(error, printer.write_error);
  }
  return done;
}

const LashCommand lash_command_impacts = {
    "impacts", N_("List every contact, with its closing speed, peak force, impulse and the energy lost"),
    LASH_COMMAND_PRINTS | LASH_COMMAND_RUNS, NULL, run};
