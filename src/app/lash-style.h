/* The drawing colours that go with the desktop's style. Main thread only. */
#pragma once

#include "draw/lash-theme.h"

#include <gtk/gtk.h>

const LashTheme *lash_style_get_theme(void);
/* Redraws the widget whenever the theme changes, for as long as it lives. A widget that caches what it drew compares
 * the theme's address with the one that it drew with. */
void lash_style_follow(GtkWidget *widget);
