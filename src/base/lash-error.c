#include "base/lash-error.h"

GQuark lash_error_quark(void)
{
  return g_quark_from_static_string("lash-error-quark");
}

bool lash_error_set(GError **error, LashError code, const char *format, ...)
{
  if (error == NULL)
    return false;
  va_list arguments;
  va_start(arguments, format);
  g_propagate_error(error, g_error_new_valist(LASH_ERROR, (int)code, format, arguments));
  va_end(arguments);
  return false;
}
