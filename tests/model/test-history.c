#include "model/lash-history.h"

static bool retitle(LashHistory *history, const char *title)
{
  LashDocument *document = lash_document_copy(lash_history_current(history));
  lash_document_set_section(document, LASH_SECTION_TITLE, lash_value_new_text(title));
  return lash_history_commit(history, document, title);
}

static const char *title_of(const LashHistory *history)
{
  return lash_value_text(lash_document_section(lash_history_current(history), LASH_SECTION_TITLE));
}

static void test_undo_and_redo(void)
{
  g_autoptr(LashHistory) history = lash_history_new(lash_document_new());
  g_assert_false(lash_history_undo(history));
  g_assert_true(retitle(history, "a"));
  g_assert_false(retitle(history, "a"));
  retitle(history, "b");
  g_assert_true(lash_history_undo(history));
  g_assert_cmpstr(title_of(history), ==, "a");
  g_assert_cmpstr(lash_history_redo_name(history), ==, "b");
  g_assert_true(lash_history_redo(history));
  g_assert_cmpstr(title_of(history), ==, "b");
  lash_history_undo(history);
  retitle(history, "c");
  g_assert_false(lash_history_redo(history));
}

static void test_gesture_is_one_step(void)
{
  g_autoptr(LashHistory) history = lash_history_new(lash_document_new());
  retitle(history, "a");
  lash_history_begin_gesture(history);
  retitle(history, "b");
  retitle(history, "c");
  lash_history_end_gesture(history);
  g_assert_cmpstr(lash_history_undo_name(history), ==, "b");

  lash_history_begin_gesture(history);
  retitle(history, "d");
  retitle(history, "c");
  lash_history_end_gesture(history);
  g_assert_null(lash_history_redo_name(history));
  lash_history_undo(history);
  g_assert_cmpstr(title_of(history), ==, "a");
}

static void test_saved_mark(void)
{
  g_autoptr(LashHistory) history = lash_history_new(lash_document_new());
  g_assert_false(lash_history_is_modified(history));
  retitle(history, "a");
  g_assert_true(lash_history_is_modified(history));
  lash_history_mark_saved(history, lash_history_current(history));
  lash_history_undo(history);
  g_assert_true(lash_history_is_modified(history));
  lash_history_redo(history);
  g_assert_false(lash_history_is_modified(history));
  lash_history_mark_saved(history, NULL);
  g_assert_true(lash_history_is_modified(history));
}

static void test_view_state_is_no_edit(void)
{
  g_autoptr(LashHistory) history = lash_history_new(lash_document_new());
  retitle(history, "a");
  g_assert_true(lash_history_set_view_state(history, "zoom", lash_value_new_number(2)));
  g_assert_false(lash_history_set_view_state(history, "zoom", lash_value_new_number(2)));
  lash_history_undo(history);
  g_assert_null(title_of(history));
  g_assert_nonnull(lash_value_find(lash_document_section(lash_history_current(history), LASH_SECTION_VIEW), "zoom"));
  g_assert_false(lash_history_is_modified(history));
}

int main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/history/undo-and-redo", test_undo_and_redo);
  g_test_add_func("/history/gesture-is-one-step", test_gesture_is_one_step);
  g_test_add_func("/history/saved-mark", test_saved_mark);
  g_test_add_func("/history/view-state-is-no-edit", test_view_state_is_no_edit);
  return g_test_run();
}
