/* Writes a run's signals as CSV, on another thread: the same bytes as `lashline-cli run` prints. */
#pragma once

#include "model/lash-document.h"

#include <gio/gio.h>

/* The result is a GTask with a boolean, and its source object is the file. */
void lash_signal_export_async(LashDocument *document, GFile *file, GCancellable *cancellable,
                              GAsyncReadyCallback callback, gpointer data);
