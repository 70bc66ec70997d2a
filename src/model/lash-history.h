/* Undo and redo, as a stack of immutable documents. View state is no edit: it stays as it is through both. */
#pragma once

#include "model/lash-document.h"

typedef struct LashHistory LashHistory;

/* Takes over the document, which counts as saved. */
LashHistory *lash_history_new(LashDocument *document);
void lash_history_free(LashHistory *history);

/* Borrowed until the history next changes. */
LashDocument *lash_history_current(const LashHistory *history);
/* Takes over the document, as one step with this name. Returns false, and changes nothing, if it equals the current. */
bool lash_history_commit(LashHistory *history, LashDocument *document, const char *name);
/* Takes over the state, or removes it if NULL, under a key of LASH_SECTION_VIEW. Returns whether that is a change. */
bool lash_history_set_view_state(LashHistory *history, const char *key, LashValue *state);

/* The commits between these make one step, named by the first; none if they end where they began. Gestures nest. */
void lash_history_begin_gesture(LashHistory *history);
void lash_history_end_gesture(LashHistory *history);
bool lash_history_in_gesture(const LashHistory *history);

/* The name of the step that would be undone or redone; NULL if there is none. */
const char *lash_history_undo_name(const LashHistory *history);
const char *lash_history_redo_name(const LashHistory *history);
/* Return whether there was such a step. */
bool lash_history_undo(LashHistory *history);
bool lash_history_redo(LashHistory *history);

/* Says which document the file holds: the current one, an earlier one if saving took a while, or NULL for none, as
 * for a draft that was brought back. */
void lash_history_mark_saved(LashHistory *history, LashDocument *document);
/* Whether the current document differs from that in more than view state. */
bool lash_history_is_modified(const LashHistory *history);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(LashHistory, lash_history_free)
