/* A popover in which one of a machine's signals is searched for and picked.
 *
 * Signals:
 *   picked (const char *signal) */
#pragma once

#include "app/plot/lash-playback.h"

#include <gtk/gtk.h>

#define LASH_TYPE_SIGNAL_PICKER (lash_signal_picker_get_type())
G_DECLARE_FINAL_TYPE(LashSignalPicker, lash_signal_picker, LASH, SIGNAL_PICKER, GtkPopover)

/* Before it pops up. The signals of the selected blocks come first. */
void lash_signal_picker_fill(LashSignalPicker *self, LashProject *project);
