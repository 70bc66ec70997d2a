#include "blocks/lash-kind.h"

#include <string.h>

int lash_kind_find_port(const LashKind *kind, const char *name)
{
  for (int i = 0; i < kind->n_ports; i++) {
    if (strcmp(kind->ports[i].name, name) == 0)
      return i;
  }
  return -1;
}

int lash_kind_find_param(const LashKind *kind, const char *name)
{
  for (int i = 0; i < kind->n_params; i++) {
    if (strcmp(kind->params[i].name, name) == 0)
      return i;
  }
  return -1;
}

int lash_kind_find_signal(const LashKind *kind, const char *name)
{
  for (int i = 0; i < kind->n_signals; i++) {
    if (strcmp(kind->signals[i].name, name) == 0)
      return i;
  }
  return -1;
}

bool lash_kind_joins_ports(const LashKind *kind)
{
  return kind->shelf != LASH_SHELF_GEARS;
}
