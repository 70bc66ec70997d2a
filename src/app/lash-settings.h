/* What the application remembers between runs. Main thread only. */
#pragma once

#include <gio/gio.h>
#include <stdbool.h>

/* Borrowed. */
GSettings *lash_settings_get(void);
/* Puts the file first among "recent-files", or takes it out. */
void lash_settings_set_recent(GFile *file, bool recent);
