#include "lash-editor.h"

#include "app/schematic/lash-palette.h"
#include "app/schematic/lash-schematic-view.h"
#include "edit/lash-wiring.h"
#include "support/lash-test.h"

LashEditor lash_editor_open(const char *keys)
{
  g_autofree char *text = keys ? lash_test_project_text(keys) : NULL;
  LashWindow *window = text ? lash_harness_open_text(text) : lash_harness_open(NULL);
  LashEditor editor = {window, lash_window_get_project(window),
                       lash_driver_find_type(window, LASH_TYPE_SCHEMATIC_VIEW)};
  lash_harness_wait_solved(window);
  gtk_widget_grab_focus(editor.view);
  return editor;
}

LashEditor lash_editor_open_oscillator(void)
{
  return lash_editor_open("'blocks': [{'id': 'wall', 'kind': 'rail.world', 'at': [0, 0]},"
                          "{'id': 'spring', 'kind': 'rail.spring', 'params': {'c': 100}, 'at': [150, 0]},"
                          "{'id': 'load', 'kind': 'rail.mass_length', 'params': {'m': 1, 'length': 1}, 'at': [320, 0]},"
                          "{'id': 'damper', 'kind': 'rail.damper', 'params': {'d': 1}, 'at': [150, 80]},"
                          "{'id': 'rotor', 'kind': 'shaft.inertia', 'params': {'J': 1}, 'at': [450, 60]}],"
                          "'wires': [['wall.R', 'spring.B'], ['spring.F', 'load.B']],"
                          "'plots': [{'signals': ['spring.f']}]");
}

void lash_editor_close(LashEditor *editor)
{
  lash_harness_close(editor->window);
}

LashDocument *lash_editor_document(const LashEditor *editor)
{
  return lash_project_get_document(editor->project);
}

const LashBlock *lash_editor_block(const LashEditor *editor, const char *id)
{
  return lash_document_find(lash_editor_document(editor), id);
}

bool lash_editor_are_joined(const LashEditor *editor, const char *from, const char *to)
{
  g_autoptr(LashWiring) wiring = lash_wiring_new(lash_editor_document(editor));
  int a = lash_wiring_find(wiring, from), b = lash_wiring_find(wiring, to);
  g_assert_true(a >= 0 && b >= 0);
  return wiring->point[a] == wiring->point[b];
}

void lash_editor_assert_selection(const LashEditor *editor, const char *ids_with_spaces)
{
  g_autofree char *selection = g_strjoinv(" ", (char **)lash_project_get_selection(editor->project));
  g_assert_cmpstr(selection, ==, ids_with_spaces);
}

void lash_editor_assert_sound(const LashEditor *editor)
{
  lash_harness_wait_solved(editor->window);
  const LashMachine *machine = lash_project_get_machine(editor->project);
  g_assert_true(lash_document_same_physics(machine->document, lash_editor_document(editor)));
  if (machine->problems->len > 0)
    g_error("%s", ((const LashProblem *)machine->problems->pdata[0])->message);
}

/* A list of problems that comes or goes may move the schematic, so the solver has its say first. */
LashPlace lash_editor_place(const LashEditor *editor, const char *name)
{
  LashPlace place;
  lash_harness_wait_solved(editor->window);
  g_assert_true(lash_schematic_view_locate(LASH_SCHEMATIC_VIEW(editor->view), name, &place.x, &place.y));
  return place;
}

LashPlace lash_editor_between(const LashEditor *editor, const char *first, const char *second)
{
  LashPlace a = lash_editor_place(editor, first), b = lash_editor_place(editor, second);
  return (LashPlace){(a.x + b.x) / 2, (a.y + b.y) / 2};
}

void lash_editor_click(const LashEditor *editor, LashPlace place, int button)
{
  lash_driver_click_at(editor->view, place.x, place.y, button);
}

void lash_editor_drag(const LashEditor *editor, LashPlace from, LashPlace to)
{
  lash_driver_drag(editor->view, from.x, from.y, to.x, to.y);
}

void lash_editor_drop(const LashEditor *editor, const char *stock, LashPlace place)
{
  GtkWidget *tile = lash_driver_find_name(lash_driver_find_type(editor->window, LASH_TYPE_PALETTE), stock);
  int before = lash_document_n_blocks(lash_editor_document(editor));
  g_assert_nonnull(tile);
  lash_driver_drag_and_drop(tile, editor->view, place.x, place.y);
  lash_driver_wait_until(lash_document_n_blocks(lash_editor_document(editor)) > before);
}

void lash_editor_answer(const LashEditor *editor, const char *text)
{
  lash_driver_wait_until(lash_driver_find_type(editor->view, GTK_TYPE_POPOVER));
  lash_driver_settle();
  lash_driver_type(text);
  lash_driver_key("Return");
}
