/* The manual, whose pages are bundled into the program. */
#pragma once

#include <adwaita.h>

#define LASH_TYPE_HELP_WINDOW (lash_help_window_get_type())
G_DECLARE_FINAL_TYPE(LashHelpWindow, lash_help_window, LASH, HELP_WINDOW, AdwWindow)

/* It shows the first page. */
GtkWidget *lash_help_window_new(GtkApplication *application);
