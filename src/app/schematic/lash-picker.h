/* A popover in which one of many things is picked by typing a part of its name.
 *
 * Signals:
 *   search (const char *query)   the list is empty, and waits for lash_picker_offer()
 *   picked (const char *key)     follows its closing */
#pragma once

#include <gtk/gtk.h>
#include <stdbool.h>

#define LASH_TYPE_PICKER (lash_picker_get_type())
G_DECLARE_FINAL_TYPE(LashPicker, lash_picker, LASH, PICKER, GtkPopover)

GtkWidget *lash_picker_new(const char *prompt);
/* Adds a row; icon may be NULL. Returns whether there is room for more. */
bool lash_picker_offer(LashPicker *self, const char *key, GtkWidget *icon, const char *title, const char *detail);
