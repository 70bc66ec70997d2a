#include "cli/lash-command.h"
#include "formats/lash-file.h"

#include <glib/gi18n.h>

static bool convert(LashJob *job, GError **error)
{
  g_autoptr(GFile) file = lash_local_file(job->operand);
  g_autofree char *lower = g_ascii_strdown(job->operand, -1);
  if (!g_str_has_suffix(lower, ".lash"))
    return lash_usage_error(error, _("The name of the output must end in .lash, .xml or .mo."));
  return lash_file_save(file, job->machine->document, NULL, NULL, error);
}

const LashCommand lash_command_convert = {"convert",
                                          N_("Write a model as a project, a MotionSolve deck or Modelica"),
                                          LASH_COMMAND_ANY_MODEL,
                                          NULL,
                                          convert,
                                          N_("OUTPUT")};
