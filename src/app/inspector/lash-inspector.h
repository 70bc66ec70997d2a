/* The values of the selected block, made from its descriptor; with nothing selected, those of the project. */
#pragma once

#include "app/plot/lash-playback.h"

#include <gtk/gtk.h>

#define LASH_TYPE_INSPECTOR (lash_inspector_get_type())
G_DECLARE_FINAL_TYPE(LashInspector, lash_inspector, LASH, INSPECTOR, GtkBox)

GtkWidget *lash_inspector_new(LashPlayback *playback);
/* Puts the cursor in the first value. */
void lash_inspector_focus_values(LashInspector *self);
