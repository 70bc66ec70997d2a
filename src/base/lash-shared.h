/* Memory that threads share by counting references. It does the job of GAtomicRcBox, whose atomics lie inside GLib,
 * where ThreadSanitizer cannot see them. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Zeroed, with one reference. */
void *lash_shared_new(gsize size);
/* These take NULL. clear is called on the memory before the last reference frees it. */
void *lash_shared_ref(const void *shared);
void lash_shared_unref(void *shared, GDestroyNotify clear);
/* Whether the caller holds the only reference. */
bool lash_shared_is_sole(const void *shared);
