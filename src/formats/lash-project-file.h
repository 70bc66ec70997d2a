/* The project file, .lash: docs/file-format.md describes it. */
#pragma once

#include "model/lash-document.h"

#define LASH_FORMAT_VERSION 1

/* Refuses bad syntax, unknown keys, input past a limit, and what lash_catalogue_check_names() finds, one fault to a
 * line. Faults in values are left to the machine. length may be -1. */
LashDocument *lash_project_file_read(const char *text, gssize length, GError **error);
/* Stable: reading this and writing again gives the same bytes. */
GBytes *lash_project_file_write(const LashDocument *document);
/* Whether the text is within the limits of a project file. It is quick, and allocates nothing. */
bool lash_project_file_check_limits(const char *text, gsize length, GError **error);

/* One value as JSON on one line, and back. */
void lash_json_append(GString *text, const LashValue *value);
LashValue *lash_json_read(const char *text, gssize length, GError **error);
