#include "base/lash-error.h"
#include "formats/exchange/lash-motionsolve.h"
#include "formats/lash-file.h"
#include "formats/lash-project-file.h"

#include <glib/gi18n.h>

LashDocument *lash_file_load(GFile *file, GPtrArray *notes, char **etag, GError **error)
{
  LashFileType type = lash_file_type(file);
  if (type == LASH_FILE_MODELICA || type == LASH_FILE_TABLE) {
    lash_error_set(error, LASH_ERROR_INVALID, "%s",
                   type == LASH_FILE_TABLE ? _("A table holds measurements, not a model.")
                                           : _("Lashline writes Modelica, but does not read it."));
    return NULL;
  }
  g_autofree char *tag = NULL;
  g_autoptr(GBytes) bytes = lash_file_read(file, etag != NULL ? &tag : NULL, error);
  if (bytes == NULL)
    return NULL;
  LashDocument *document =
      type == LASH_FILE_MOTIONSOLVE
          ? lash_motionsolve_read(bytes, notes, error)
          : lash_project_file_read(g_bytes_get_data(bytes, NULL), (gssize)g_bytes_get_size(bytes), error);
  if (document != NULL && etag != NULL)
    *etag = g_steal_pointer(&tag);
  return document;
}
