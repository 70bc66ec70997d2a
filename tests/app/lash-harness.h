/* The whole application, for tests that use lash-driver.h on it. */
#pragma once

#include "app/lash-window.h"
#include "lash-driver.h"

/* A new window of 1400×900, presented. It has opened the file, or with NULL holds an empty project. */
LashWindow *lash_harness_open(const char *path);
/* The same for a project file with this content. */
LashWindow *lash_harness_open_text(const char *json);
/* Waits until the window's current document has been solved to its end, or found to be unsolvable. */
void lash_harness_wait_solved(LashWindow *window);
/* Discards any changes, closes the window, and checks that it is freed. */
void lash_harness_close(LashWindow *window);

/* Parts of the inspector's row for a parameter of the selected block, by its path ("b", "value.amplitude"); with
 * nothing selected, for a setting ("settings.stop") or a named parameter ("gap"). */
void lash_harness_type_value(LashWindow *window, const char *path, const char *text);
/* Drags that row's slider by this share of its length, to the right if above 0. */
void lash_harness_drag_slider(LashWindow *window, const char *path, double share);
