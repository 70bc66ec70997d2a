#include "base/lash-shared.h"

#include <stdatomic.h>

typedef union {
  atomic_int references;
  double alignment;
} Header;

static Header *header_of(const void *shared)
{
  return (Header *)shared - 1;
}

void *lash_shared_new(gsize size)
{
  Header *header = g_malloc0(sizeof *header + size);
  atomic_init(&header->references, 1);
  return header + 1;
}

void *lash_shared_ref(const void *shared)
{
  if (shared != NULL)
    atomic_fetch_add_explicit(&header_of(shared)->references, 1, memory_order_relaxed);
  return (void *)shared;
}

void lash_shared_unref(void *shared, GDestroyNotify clear)
{
  if (shared == NULL || atomic_fetch_sub(&header_of(shared)->references, 1) > 1)
    return;
  clear(shared);
  g_free(header_of(shared));
}

bool lash_shared_is_sole(const void *shared)
{
  return atomic_load(&header_of(shared)->references) == 1;
}
