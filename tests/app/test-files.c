/* No way of opening, saving or closing loses work. */
#include "app/files/lash-recovery.h"
#include "lash-harness.h"
#include "support/lash-test.h"

#include <glib/gstdio.h>
#include <sys/resource.h>

static LashWindow *open_and_edit(void)
{
  LashWindow *window = lash_harness_open_rattle();
  lash_harness_select(window, "load");
  lash_harness_type_value(window, "m", "3 kg");
  return window;
}

static const char *mass_in(LashDocument *document)
{
  return lash_value_text(lash_value_get(lash_document_find(document, "load")->params, "m"));
}

static void assert_mass_on_disk(const char *expected)
{
  g_autofree char *path = lash_driver_scratch_path("project.lash");
  g_autoptr(LashDocument) document = lash_test_load(path);
  g_assert_cmpstr(mass_in(document), ==, expected);
}

static void assert_edit_is_open(LashWindow *window)
{
  g_assert_cmpstr(mass_in(lash_harness_document(window)), ==, "3 kg");
  g_assert_true(lash_project_is_modified(lash_window_get_project(window)));
}

static void test_question(void)
{
  LashWindow *window = open_and_edit();
  lash_driver_key("<Control>w");
  lash_harness_answer("Save changes?", "Cancel");
  lash_driver_key("<Control>n");
  lash_harness_answer("Save changes?", "Cancel");
  assert_edit_is_open(window);
  lash_driver_key("<Control>n");
  lash_harness_answer("Save changes?", "Discard");
  g_assert_cmpint(lash_document_n_blocks(lash_harness_document(window)), ==, 0);
  assert_mass_on_disk("1 kg");
  lash_harness_close(window);

  gpointer alive = open_and_edit();
  g_object_add_weak_pointer(alive, &alive);
  lash_driver_key("<Control>q");
  lash_harness_answer("Save changes?", "Save");
  lash_driver_wait_until(!alive);
  assert_mass_on_disk("3 kg");
}

static void test_closing_a_project_without_a_file(void)
{
  gpointer alive = lash_harness_open(NULL);
  g_object_add_weak_pointer(alive, &alive);
  lash_harness_type_value(alive, "settings.stop", "3 s");
  lash_driver_key("<Control>w");
  lash_harness_answer("Save changes?", "Save");
  g_autofree char *path = lash_driver_scratch_path("new.lash");
  lash_harness_choose_file(path);
  lash_driver_wait_until(!alive);
  g_autoptr(LashDocument) saved = lash_test_load(path);
  g_assert_cmpstr(lash_value_text(lash_value_get(lash_document_section(saved, LASH_SECTION_SETTINGS), "stop")), ==,
                  "3 s");
}

static void test_save_takes_what_is_being_typed(void)
{
  LashWindow *window = open_and_edit();
  lash_driver_key("<Control>a");
  lash_driver_type("4 kg");
  lash_driver_key("<Control>s");
  assert_mass_on_disk("4 kg");
  lash_harness_close(window);
}

static void test_refused_file(void)
{
  LashWindow *window = open_and_edit();
  g_autofree char *path = lash_driver_scratch_path("<b>&.lash");
  g_autofree char *text = lash_test_project_text("'blocks': [{'id': 'a', 'kind': 'rail.mas'}]");
  g_assert_true(g_file_set_contents(path, text, -1, NULL));
  lash_driver_key("<Control>o");
  lash_harness_choose_file(path);
  lash_harness_answer("“<b>&.lash” could not be opened", "Close");
  assert_edit_is_open(window);
  lash_driver_key("<Control>s");
  assert_mass_on_disk("3 kg");
  lash_harness_close(window);
}

static void test_failed_save(void)
{
  LashWindow *window = open_and_edit();
  struct rlimit before;
  g_assert_cmpint(getrlimit(RLIMIT_FSIZE, &before), ==, 0);
  /* As on a full disk, a write fails part of the way through. */
  signal(SIGXFSZ, SIG_IGN);
  g_assert_cmpint(setrlimit(RLIMIT_FSIZE, &(struct rlimit){100, before.rlim_max}), ==, 0);
  g_action_group_activate_action(G_ACTION_GROUP(window), "save", NULL);
  g_assert_cmpint(setrlimit(RLIMIT_FSIZE, &before), ==, 0);

  lash_harness_answer("could not be saved", "Save As…");
  assert_mass_on_disk("1 kg");
  assert_edit_is_open(window);
  g_autofree char *bare = lash_driver_scratch_path("elsewhere");
  g_autofree char *whole = lash_driver_scratch_path("elsewhere.lash");
  lash_harness_choose_file(bare);
  g_autoptr(LashDocument) saved = lash_test_load(whole);
  g_assert_cmpstr(mass_in(saved), ==, "3 kg");
  lash_harness_close(window);
}

static void change_on_disk(LashWindow *window)
{
  g_autofree char *text =
      lash_test_project_text("'blocks': [{'id': 'load', 'kind': 'rail.mass', 'params': {'m': '9 kg'}}]");
  g_assert_true(g_file_set_contents(g_file_peek_path(lash_window_get_file(window)), text, -1, NULL));
  lash_driver_wait_until(lash_driver_find_text(window, "Reload"));
}

static void test_changed_by_another_program(void)
{
  LashWindow *window = open_and_edit();
  change_on_disk(window);
  lash_driver_key("<Control>s");
  lash_harness_answer("changed by another program", "Cancel");
  assert_mass_on_disk("9 kg");
  lash_driver_key("<Control>s");
  lash_harness_answer("changed by another program", "Overwrite");
  assert_mass_on_disk("3 kg");
  lash_driver_wait_until(!lash_driver_find_text(window, "Reload"));

  change_on_disk(window);
  lash_driver_click(lash_driver_find_text(window, "Reload"));
  lash_harness_wait_solved(window);
  g_assert_cmpstr(mass_in(lash_harness_document(window)), ==, "9 kg");
  lash_harness_close(window);
}

/* The folder of the only draft, once its work is written; else NULL. */
static char *find_draft(void)
{
  g_autofree char *parent = lash_driver_scratch_path("lashline/drafts");
  g_autoptr(GDir) entries = g_dir_open(parent, 0, NULL);
  const char *name = entries ? g_dir_read_name(entries) : NULL;
  g_autofree char *work = name ? g_build_filename(parent, name, "draft.lash", NULL) : NULL;
  return work && g_file_test(work, G_FILE_TEST_EXISTS) ? g_path_get_dirname(work) : NULL;
}

static void test_draft(gconstpointer reopens_file)
{
  LashWindow *window = open_and_edit();
  g_autofree char *folder = NULL;
  lash_driver_wait_until((folder = find_draft()));
  GStatBuf status;
  g_assert_cmpint(g_stat(folder, &status), ==, 0);
  g_assert_cmpint(status.st_mode & 0777, ==, 0700);
  assert_mass_on_disk("1 kg");
  g_autoptr(GPtrArray) owned = lash_draft_find_orphans();
  g_assert_cmpuint(owned->len, ==, 0);

  /* A window that is never closed leaves its draft unlocked, as a process that dies does. */
  gpointer project = lash_window_get_project(window);
  g_object_add_weak_pointer(project, &project);
  lash_driver_destroy(GTK_WINDOW(window));
  lash_driver_wait_until(!project);
  g_autofree char *path = lash_driver_scratch_path("project.lash");
  window = reopens_file ? lash_harness_open(path) : lash_window_new(lash_harness_application());
  lash_driver_present(GTK_WINDOW(window));
  lash_recovery_offer(window);
  lash_harness_answer("Recover unsaved work?", "Recover");
  assert_edit_is_open(window);
  g_assert_true(g_file_test(folder, G_FILE_TEST_EXISTS));

  lash_driver_key("<Control>s");
  assert_mass_on_disk("3 kg");
  g_assert_false(g_file_test(folder, G_FILE_TEST_EXISTS));
  lash_harness_close(window);
}

static void test_recent_file(void)
{
  lash_harness_close(lash_harness_open_rattle());
  LashWindow *window = lash_window_new(lash_harness_application());
  lash_driver_present(GTK_WINDOW(window));
  lash_driver_click(lash_driver_find_text(window, "project.lash"));
  lash_harness_wait_solved(window);
  g_assert_cmpstr(mass_in(lash_harness_document(window)), ==, "1 kg");

  GFile *file = lash_window_get_file(window);
  g_application_open(G_APPLICATION(lash_harness_application()), &file, 1, "");
  g_assert_cmpuint(g_list_length(gtk_application_get_windows(lash_harness_application())), ==, 1);
  lash_harness_close(window);
}

int main(int argc, char **argv)
{
  lash_driver_init(&argc, &argv);
  g_test_add_func("/files/question", test_question);
  g_test_add_func("/files/closing-a-project-without-a-file", test_closing_a_project_without_a_file);
  g_test_add_func("/files/save-takes-what-is-being-typed", test_save_takes_what_is_being_typed);
  g_test_add_func("/files/refused-file", test_refused_file);
  g_test_add_func("/files/failed-save", test_failed_save);
  g_test_add_func("/files/changed-by-another-program", test_changed_by_another_program);
  g_test_add_data_func("/files/draft", NULL, test_draft);
  g_test_add_data_func("/files/draft-of-the-open-file", GINT_TO_POINTER(TRUE), test_draft);
  g_test_add_func("/files/recent-file", test_recent_file);
  return lash_driver_run();
}
