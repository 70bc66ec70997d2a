/* The options that change a model before a command sees it: --set, --table and --overlay. */
#pragma once

#include "model/lash-document.h"

typedef struct LashChanges LashChanges;

LashChanges *lash_changes_new(void);
void lash_changes_free(LashChanges *changes);

/* Options that record what they ask for in changes. */
GOptionGroup *lash_changes_options(LashChanges *changes);
/* In the order of the command line. */
bool lash_changes_apply(const LashChanges *changes, LashDocument *document, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(LashChanges, lash_changes_free)
