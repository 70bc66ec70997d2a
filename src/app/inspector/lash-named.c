#include "app/inspector/lash-named.h"

#include "blocks/lash-catalogue.h"
#include "edit/lash-references.h"

static void collect_for_block(const LashBlock *block, const LashValue *parameters, GHashTable *used)
{
  lash_references_collect_names(block->params, parameters, used);
  lash_references_collect_names(block->look, parameters, used);
}

/* A mesh's ratio depends on where its joints are. */
static void collect_for_joints(const LashDocument *document, const LashBlock *block, const LashValue *parameters,
                               GHashTable *used)
{
  const LashKind *kind = lash_catalogue_find(block->kind);
  for (int i = 0; i < kind->n_params; i++) {
    const char *id = lash_value_text(lash_value_get(block->params, kind->params[i].name));
    const LashBlock *joint = id && kind->params[i].type == LASH_PARAM_JOINT ? lash_document_find(document, id) : NULL;
    if (joint)
      collect_for_block(joint, parameters, used);
  }
}

static GHashTable *find_used(const LashDocument *document, const char *const *ids, const LashValue *parameters)
{
  GHashTable *used = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr(GHashTable) groups = g_hash_table_new(g_str_hash, g_str_equal);
  for (; *ids; ids++) {
    const LashBlock *block = lash_document_find(document, *ids);
    if (block->group)
      g_hash_table_add(groups, block->group);
    else
      collect_for_block(block, parameters, used);
    collect_for_joints(document, block, parameters, used);
  }
  for (int i = 0; i < lash_document_n_blocks(document); i++) {
    const LashBlock *block = lash_document_block(document, i);
    if (block->group && g_hash_table_contains(groups, block->group))
      collect_for_block(block, parameters, used);
  }
  return used;
}

GStrv lash_named_for_selection(const LashDocument *document, const char *const *ids)
{
  const LashValue *parameters = lash_document_section(document, LASH_SECTION_PARAMETERS);
  g_autoptr(GHashTable) used = parameters && *ids ? find_used(document, ids, parameters) : NULL;
  g_autoptr(GStrvBuilder) names = g_strv_builder_new();
  for (int i = 0; i < lash_value_count(parameters); i++) {
    const char *name = lash_value_key(parameters, i);
    if (!used || g_hash_table_contains(used, name))
      g_strv_builder_add(names, name);
  }
  return g_strv_builder_end(names);
}
