/* Which named parameters belong to what is selected. */
#pragma once

#include "model/lash-document.h"

/* Those that these blocks, their joints and the others of their gear sets, use; for no blocks, all. In the document's
 * order. */
GStrv lash_named_for_selection(const LashDocument *document, const char *const *ids);
