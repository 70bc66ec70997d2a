/* A private copy of unsaved work, in a folder of its own under the user's state folder.
 *
 * Its owner holds a lock on that folder, which the system lifts however the process ends. So a draft that can be
 * locked was left by a crash. Freeing one leaves it on the disk. */
#pragma once

#include "app/files/lash-opening.h"

#define LASH_TYPE_DRAFT (lash_draft_get_type())
G_DECLARE_FINAL_TYPE(LashDraft, lash_draft, LASH, DRAFT, GObject)

LashDraft *lash_draft_new(void);
/* The drafts that no running window owns, now locked. */
GPtrArray *lash_draft_find_orphans(void);

/* Takes over the work, and writes it on another thread. A later write or a discard overtakes it. */
void lash_draft_write_async(LashDraft *self, LashOpening *work, GAsyncReadyCallback callback, gpointer data);
bool lash_draft_write_finish(GAsyncResult *result, GError **error);
void lash_draft_discard(LashDraft *self);

/* Of an orphan: its name and its time, for the user; and the work itself. */
char *lash_draft_describe(LashDraft *self);
LashOpening *lash_draft_read(LashDraft *self, GError **error);
/* Whether it holds changes to this file, which may be NULL. */
bool lash_draft_is_of(LashDraft *self, GFile *file);
