/* Adds blocks to a model. */
#pragma once

#include "support/lash-test.h"

static inline void lash_add_block(LashDocument *document, const char *id, const char *kind, const char *params)
{
  g_autoptr(LashValue) values = lash_test_value(params);

  lash_document_add_block(document, &(LashBlock){(char *)id, (char *)kind, .params = values});
}

/* To a copy of it, between a port and a World of its own. */
static inline LashDocument *lash_add_across(const LashDocument *plain, const char *domain, const char *kind,
                                            const char *params, const char *port)
{
  LashDocument *document = lash_document_copy(plain);
  g_autofree char *added = g_strjoin(".", domain, kind, NULL), *world = g_strconcat(domain, ".world", NULL);

  lash_add_block(document, "added", added, params);
  lash_add_block(document, "added_world", world, "{}");
  lash_document_add_wire(document, "added.B", "added_world.R");
  lash_document_add_wire(document, "added.F", port);
  return document;
}
