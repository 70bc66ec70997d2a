#include "app/lash-settings.h"

#include "lash-config.h"

#define MOST_RECENT_FILES 8

GSettings *lash_settings_get(void)
{
  static GSettings *settings;
  if (!settings)
    settings = g_settings_new(LASH_APP_ID);
  return settings;
}

void lash_settings_set_recent(GFile *file, bool recent)
{
  g_autofree char *uri = g_file_get_uri(file);
  g_auto(GStrv) before = g_settings_get_strv(lash_settings_get(), "recent-files");
  const char *uris[MOST_RECENT_FILES + 1] = {NULL};
  int n = 0;
  if (recent)
    uris[n++] = uri;
  for (int i = 0; before[i] && n < MOST_RECENT_FILES; i++) {
    if (!g_str_equal(before[i], uri))
      uris[n++] = before[i];
  }
  g_settings_set_strv(lash_settings_get(), "recent-files", uris);
}
