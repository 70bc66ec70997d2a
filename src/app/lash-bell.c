#include "app/lash-bell.h"

static void ring(void *source)
{
  g_source_set_ready_time(source, 0);
}

static gboolean dispatch(GSource *source, GSourceFunc answer, gpointer data)
{
  g_source_set_ready_time(source, -1);
  return answer(data);
}

LashBell lash_bell_new(GSourceFunc answer, gpointer data)
{
  static GSourceFuncs funcs = {.dispatch = dispatch};
  GSource *source = g_source_new(&funcs, sizeof(GSource));
  g_source_set_callback(source, answer, data, NULL);
  g_source_attach(source, NULL);
  return (LashBell){ring, source};
}

void lash_bell_clear(LashBell *bell)
{
  if (bell->data) {
    g_source_destroy(bell->data);
    g_source_unref(bell->data);
  }
  *bell = (LashBell){0};
}
