/* The domain of every GError that Lashline raises. Messages are translated, whole sentences. */
#pragma once

#include <glib.h>
#include <stdbool.h>

#define LASH_ERROR (lash_error_quark())

typedef enum {
  LASH_ERROR_INVALID,  /* A file, a value or a request is at fault. */
  LASH_ERROR_LIMIT,    /* Input goes past a stated limit. */
  LASH_ERROR_RUN,      /* A run diverged or stopped advancing. */
  LASH_ERROR_CANCELLED /* The user gave up waiting. */
} LashError;

GQuark lash_error_quark(void);
/* g_set_error() in this domain. Returns false, for the caller to return. */
bool lash_error_set(GError **error, LashError code, const char *format, ...) G_GNUC_PRINTF(3, 4);
