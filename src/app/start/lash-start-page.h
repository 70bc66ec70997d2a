/* The examples as pictures, and the recent files. Each opens through the action win.open-uri. */
#pragma once

#include <gtk/gtk.h>

#define LASH_TYPE_START_PAGE (lash_start_page_get_type())
G_DECLARE_FINAL_TYPE(LashStartPage, lash_start_page, LASH, START_PAGE, GtkBox)
