/* A real window, seen as a schematic editor. A name is a block's id, or "id.port". */
#pragma once

#include "lash-harness.h"

typedef struct {
  LashWindow *window;
  LashProject *project;
  GtkWidget *view;
} LashEditor;

typedef struct {
  double x, y; /* In the view. */
} LashPlace;

/* From the keys of a project, as for lash_test_document(); NULL for an empty one. The schematic has the keyboard. */
LashEditor lash_editor_open(const char *keys);
/* A wall, a spring and a load in a row, wired, and below them a damper and an inertia that are not. */
LashEditor lash_editor_open_oscillator(void);
void lash_editor_close(LashEditor *editor);

LashDocument *lash_editor_document(const LashEditor *editor);
const LashBlock *lash_editor_block(const LashEditor *editor, const char *id);
bool lash_editor_are_joined(const LashEditor *editor, const char *from, const char *to);
void lash_editor_assert_selection(const LashEditor *editor, const char *ids_with_spaces);
/* Waits until the model is solved, and checks that it has no problem. */
void lash_editor_assert_sound(const LashEditor *editor);

LashPlace lash_editor_place(const LashEditor *editor, const char *name);
LashPlace lash_editor_between(const LashEditor *editor, const char *first, const char *second);
void lash_editor_click(const LashEditor *editor, LashPlace place, int button);
void lash_editor_drag(const LashEditor *editor, LashPlace from, LashPlace to);
/* Drags the LashStock with this name from the palette. */
void lash_editor_drop(const LashEditor *editor, const char *stock, LashPlace place);
/* Waits for a popover of the schematic, types the text into it and presses Enter. */
void lash_editor_answer(const LashEditor *editor, const char *text);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LashEditor, lash_editor_close)
