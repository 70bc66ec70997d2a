/* A button with an example's title, and a picture of its machine. */
#pragma once

#include "draw/lash-theme.h"

#include <gtk/gtk.h>

#define LASH_TYPE_EXAMPLE_TILE (lash_example_tile_get_type())
G_DECLARE_FINAL_TYPE(LashExampleTile, lash_example_tile, LASH, EXAMPLE_TILE, GtkButton)

/* Of a bundled example. It has no picture yet. */
GtkWidget *lash_example_tile_new(const char *uri);
/* The theme of its picture, or NULL. */
const LashTheme *lash_example_tile_get_theme(LashExampleTile *self);

/* Solves and draws the example on another thread. The result is a GTask, which fails only if it is cancelled. */
void lash_example_tile_paint_async(LashExampleTile *self, const LashTheme *theme, GCancellable *cancellable,
                                   GAsyncReadyCallback callback, gpointer data);
/* Shows the picture. */
void lash_example_tile_paint_finish(LashExampleTile *self, GAsyncResult *result);
