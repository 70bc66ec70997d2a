#include "cli/lash-command.h"
#include "draw/schematic/lash-layout.h"
#include "formats/exchange/lash-modelica.h"
#include "formats/exchange/lash-motionsolve.h"
#include "formats/lash-file.h"

#include <glib/gi18n.h>

static gboolean standalone_option;

static const GOptionEntry options[] = {
    {"standalone", 0, 0, G_OPTION_ARG_NONE, &standalone_option, N_("Write Modelica that needs no library"), NULL},
    G_OPTION_ENTRY_NULL};

static GBytes *write_modelica(const LashJob *job, GPtrArray *notes, GError **error)
{
  g_autoptr(LashDocument) document = lash_document_copy(job->machine->document);
  lash_layout_pin(document);
  g_autoptr(LashMachine) machine = lash_machine_new(document);
  g_autofree char *name = g_filename_display_basename(job->operand);
  *strrchr(name, '.') = '\0';
  return lash_modelica_write(machine, name, standalone_option, notes, error);
}

static bool write_file(LashJob *job, GFile *file, GError **error)
{
  LashFileType type = lash_file_type(file);
  if (type == LASH_FILE_PROJECT)
    return lash_file_save(file, job->machine->document, NULL, NULL, error);
  if (job->machine->system == NULL)
    return lash_error_set(error, LASH_ERROR_INVALID, _("The model has errors."));
  g_autoptr(GPtrArray) notes = lash_problems_new();
  g_autoptr(GBytes) bytes = type == LASH_FILE_MODELICA ? write_modelica(job, notes, error)
                                                       : lash_motionsolve_write(job->machine, notes, error);
  lash_job_report_problems(job, notes);
  return bytes != NULL && lash_file_write(file, bytes, NULL, NULL, error);
}

static bool convert(LashJob *job, GError **error)
{
  g_autofree char *lower = g_ascii_strdown(job->operand, -1);
  if (!g_str_has_suffix(lower, ".lash") && !g_str_has_suffix(lower, ".xml") && !g_str_has_suffix(lower, ".mo"))
    return lash_usage_error(error, _("The name of the output must end in .lash, .xml or .mo."));
  g_autoptr(GFile) file = lash_file_at_path(job->operand);
  g_autoptr(GError) cause = NULL;
  g_autofree char *name = g_filename_display_name(job->operand);
  return write_file(job, file, &cause) ||
         lash_error_set(error, LASH_ERROR_INVALID, _("“%s” cannot be written: %s"), name, cause->message);
}

const LashCommand lash_command_convert = {"convert",
                                          N_("Write a model as a project, a MotionSolve deck or Modelica"),
                                          LASH_COMMAND_ANY_MODEL,
                                          options,
                                          convert,
                                          N_("OUTPUT")};
