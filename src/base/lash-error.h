/* The domain of every GError that Lashline raises. Messages are translated, whole sentences. */
#pragma once

#include <glib.h>

#define LASH_ERROR (lash_error_quark())

typedef enum {
  LASH_ERROR_INVALID,  /* A file, a value or a request is at fault. */
  LASH_ERROR_LIMIT,    /* Input goes past a stated limit. */
  LASH_ERROR_RUN,      /* A run diverged or stopped advancing. */
  LASH_ERROR_CANCELLED /* The user gave up waiting. */
} LashError;

GQuark lash_error_quark(void);
