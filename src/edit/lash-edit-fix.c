#include "edit/lash-edit.h"

#include "base/lash-error.h"
#include "blocks/lash-catalogue.h"
#include "edit/lash-wiring.h"

#include <glib/gi18n.h>
#include <string.h>

/* The plainest kind of its shape comes first in the catalogue. */
static char *add_plain_block(LashDocument *document, LashShape shape, LashDomain domain)
{
  int n;
  const LashKind *const *kinds = lash_catalogue_kinds(&n);
  for (int i = 0; i < n; i++) {
    if (kinds[i]->shape == shape && kinds[i]->domain == domain)
      return lash_edit_add_block(document, kinds[i], (LashPlacement){0});
  }
  g_return_val_if_reached(NULL);
}

/* Whether the point holds only ends of springs, rods and their like, which wait for something to bear against. */
static bool is_loose_end(const LashWiring *wiring, int port)
{
  for (port = wiring->point[port]; port >= 0; port = wiring->next[port]) {
    switch (wiring->kinds[wiring->block[port]]->shape) {
    case LASH_SHAPE_BODY:
    case LASH_SHAPE_FORCE:
    case LASH_SHAPE_MOTION:
    case LASH_SHAPE_SERVO:
    case LASH_SHAPE_JOINT:
    case LASH_SHAPE_RACK:
    case LASH_SHAPE_SCREW:
      if (!lash_wiring_info(wiring, port)->optional)
        return false;
      break;
    default:
      break;
    }
  }
  return true;
}

/* A point that is meant to move is only measured from the World, since a wire would hold it still. */
static bool add_world(LashDocument *document, const char *port, LashDomain domain, bool loose, GError **error)
{
  g_autofree char *world = add_plain_block(document, LASH_SHAPE_WALL, domain);
  if (loose)
    return lash_edit_attach(document, world, port, error);

  g_autofree char *spacer = add_plain_block(document, LASH_SHAPE_DIMENSION, domain);
  const LashKind *kind = lash_catalogue_find(lash_document_find(document, spacer)->kind);
  g_autofree char *base = g_strconcat(spacer, ".", kind->ports[0].name, NULL);
  return lash_edit_attach(document, world, base, error) && lash_edit_attach(document, spacer, port, error);
}

static bool set_value(LashDocument *document, const char *target, const char *text)
{
  g_auto(GStrv) parts = g_strsplit(target, ".", 2);
  int block = parts[0] && parts[1] ? lash_document_index_of(document, parts[0]) : -1;
  if (block >= 0)
    lash_document_set_param(document, block, parts[1], text ? lash_value_new_text(text) : NULL);
  return block >= 0;
}

bool lash_edit_apply_fix(LashDocument *document, const LashProblem *problem, GError **error)
{
  g_return_val_if_fail(problem->fix != LASH_FIX_NONE, false);
  if (problem->fix == LASH_FIX_SET_VALUE && set_value(document, problem->fix_target, problem->fix_value))
    return true;

  g_autoptr(LashWiring) wiring = lash_wiring_new(document);
  int port = lash_wiring_find(wiring, problem->fix_target);
  if (port < 0)
    return lash_error_set(error, LASH_ERROR_INVALID, _("“%s” is no longer in the model."), problem->fix_target);

  LashDomain domain = lash_wiring_info(wiring, port)->domain;
  if (problem->fix == LASH_FIX_ADD_WORLD)
    return add_world(document, problem->fix_target, domain, is_loose_end(wiring, port), error);
  g_autofree char *mass = add_plain_block(document, LASH_SHAPE_BODY, domain);
  return lash_edit_attach(document, mass, problem->fix_target, error);
}
