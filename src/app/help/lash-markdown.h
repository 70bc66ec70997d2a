/* A page of the manual as widgets. */
#pragma once

#include <gtk/gtk.h>

/* Appends a widget for each block of the Markdown text. Pictures come from the resource folder, which ends in a slash.
 * A heading's widget name is its anchor. on_link is connected, swapped, to each label's activate-link. */
void lash_markdown_append(GtkBox *page, const char *text, const char *folder, GCallback on_link, gpointer data);
