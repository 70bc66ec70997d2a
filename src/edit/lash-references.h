/* The places where a document's values name blocks or named parameters. A renaming is a table from old names to new. */
#pragma once

#include "model/lash-document.h"

/* Adds, to a set that owns its strings, each of the named parameters that expressions in the value use, directly or
 * through other parameters. */
void lash_references_collect_names(const LashValue *value, const LashValue *parameters, GHashTable *names);
/* These return new references, or NULL for NULL. */
LashValue *lash_references_rename_names(LashValue *value, GHashTable *renaming);
/* In texts and keys such as "id.signal" and "peak:id.signal". */
LashValue *lash_references_rename_signals(LashValue *value, GHashTable *renaming);
/* The block's params with its joints renamed; one that is renamed to NULL is left out. */
LashValue *lash_references_rename_joints(const LashBlock *block, GHashTable *renaming);
void lash_references_rename_all_joints(LashDocument *document, GHashTable *renaming);
/* "id.rest" with the id renamed; NULL if it is renamed to NULL. */
char *lash_references_rename_path(const char *path, GHashTable *renaming);
