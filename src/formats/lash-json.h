/* Values as JSON. */
#pragma once

#include "model/lash-value.h"

/* Takes a byte order mark. The error gives the line, and quotes the text there. length may be -1. */
LashValue *lash_json_read(const char *text, gssize length, GError **error);
/* On one line. */
void lash_json_append(GString *json, const LashValue *value);
void lash_json_append_text(GString *json, const char *text);
