#include "app/inspector/lash-track.h"
#include "blocks/lash-catalogue.h"
#include "lash-harness.h"
#include "support/lash-test.h"

#include <math.h>

static const char *param_text(LashWindow *window, const char *id, const char *path)
{
  return lash_value_text(lash_harness_param(window, id, path));
}

static const char *label_text(gpointer root, const char *name)
{
  return gtk_label_get_text(GTK_LABEL(lash_driver_find_name(root, name)));
}

static void assert_solvable(LashWindow *window)
{
  g_autoptr(GError) error = NULL;
  lash_harness_wait_solved(window);
  lash_problems_check(lash_project_get_machine(lash_window_get_project(window))->problems, &error);
  g_assert_no_error(error);
}

static void test_restitution(void)
{
  LashWindow *window = lash_harness_open_rattle();
  lash_harness_select(window, "play");
  GtkEditable *restitution = GTK_EDITABLE(lash_driver_find_name(window, "restitution"));
  g_assert_cmpstr(gtk_editable_get_text(restitution), ==, "0.571740");

  lash_harness_enter(restitution, "0.8");
  lash_harness_wait_solved(window);
  g_assert_cmpstr(gtk_editable_get_text(restitution), ==, "0.800000");
  /* The first impact is over after 35 ms, and the second begins 5 ms later. */
  LashMachine *machine = lash_project_get_machine(lash_window_get_project(window));
  g_assert_cmpfloat_with_epsilon(lash_test_read(machine, "load.v", 0.035), -0.8 * 0.5, 1e-6);

  /* Undamped, an impact lasts π·√(m/c) and peaks at v·√(c·m). They begin at 2 ms, and every 35.4 ms from there. */
  lash_harness_enter(restitution, "1");
  lash_harness_wait_solved(window);
  g_assert_cmpstr(label_text(window, "duration"), ==, "31.4 ms");
  g_assert_cmpstr(label_text(window, "peak"), ==, "50 N");
  g_assert_cmpstr(label_text(window, "impacts"), ==, "6");

  lash_harness_enter(restitution, "1.5");
  g_assert_nonnull(lash_driver_find_name(lash_driver_find_name(window, "LashFigures"), "complaint"));
  lash_harness_close(window);
}

static void test_typing(void)
{
  LashWindow *window = lash_harness_open_rattle();
  lash_harness_select(window, "play");
  lash_harness_type_value(window, "b", "0.02in");
  g_assert_cmpstr(param_text(window, "play", "b"), ==, "0.02in");

  static const char *const wrong[] = {"3 kg", "-1 mm", "1,500 mm", "=nothing", "<b>&"};
  for (gsize i = 0; i < G_N_ELEMENTS(wrong); i++) {
    lash_harness_type_value(window, "b", wrong[i]);
    g_assert_cmpstr(param_text(window, "play", "b"), ==, "0.02in");
    g_assert_cmpstr(gtk_editable_get_text(lash_harness_entry(window, "b")), ==, wrong[i]);
    g_assert_cmpstr(label_text(lash_harness_row(window, "b"), "complaint"), !=, "");
  }
  lash_driver_key("Escape");
  g_assert_cmpstr(gtk_editable_get_text(lash_harness_entry(window, "b")), ==, "0.02in");
  g_assert_null(lash_driver_find_name(lash_harness_row(window, "b"), "complaint"));

  lash_harness_type_value(window, "b", "0.004");
  g_assert_cmpstr(gtk_editable_get_text(lash_harness_entry(window, "b")), ==, "0.004 m");
  lash_harness_type_value(window, "d", "3 N*s/m");
  g_assert_cmpstr(gtk_editable_get_text(lash_harness_entry(window, "d")), ==, "3 N·s/m");
  lash_driver_key("Home");
  lash_driver_type("1");
  lash_driver_key("Return");
  g_assert_cmpstr(param_text(window, "play", "d"), ==, "13 N·s/m");
  lash_harness_type_value(window, "d", "");
  g_assert_null(lash_harness_param(window, "play", "d"));
  lash_harness_type_value(window, "c", "");
  g_assert_cmpstr(param_text(window, "play", "c"), ==, "10 N/mm");
  lash_harness_close(window);
}

static void test_typing_goes_to_its_own_block(void)
{
  LashWindow *window = lash_harness_open_rattle();
  lash_harness_select(window, "load");
  lash_driver_click(GTK_WIDGET(lash_harness_entry(window, "m")));
  lash_driver_key("<Control>a");
  lash_driver_type("3 kg");
  lash_harness_select(window, "play");
  g_assert_cmpstr(param_text(window, "load", "m"), ==, "3 kg");
  lash_harness_close(window);
}

static void test_drag_is_one_step(void)
{
  LashWindow *window = lash_harness_open_rattle();
  lash_harness_select(window, "play");
  lash_harness_drag_slider(window, "c", 0.2);
  g_autofree char *dragged = g_strdup(param_text(window, "play", "c"));
  g_assert_true(g_str_has_suffix(dragged, " N/mm"));
  g_assert_cmpfloat(g_ascii_strtod(dragged, NULL), >, 20);

  lash_driver_scroll(2);
  g_assert_cmpstr(param_text(window, "play", "c"), ==, dragged);
  lash_driver_key("<Control>z");
  g_assert_cmpstr(gtk_editable_get_text(lash_harness_entry(window, "c")), ==, "10 N/mm");
  g_assert_null(lash_project_get_undo_name(lash_window_get_project(window)));
  lash_driver_key("<Control>y");
  g_assert_cmpstr(param_text(window, "play", "c"), ==, dragged);
  lash_harness_close(window);
}

static void test_waveforms(void)
{
  LashWindow *window = lash_harness_open_rattle();
  lash_harness_select(window, "push");
  lash_harness_type_value(window, "value", "7 N");
  int n;
  const LashWaveInfo *waves = lash_catalogue_waves(&n);
  for (int i = 0; i < n; i++) {
    lash_harness_pick(window, "value.wave", waves[i].title);
    g_assert_cmpstr(param_text(window, "push", "value.wave"), ==, waves[i].name);
    assert_solvable(window);
  }
  lash_harness_pick(window, "value.wave", "Constant");
  g_assert_cmpstr(param_text(window, "push", "value"), ==, "7 N");

  lash_harness_pick(window, "value.wave", lash_catalogue_find_wave("sum")->title);
  lash_driver_click(lash_driver_find_text(window, "Add a Part"));
  lash_harness_pick(window, "value.of.1.wave", lash_catalogue_find_wave("table")->title);
  lash_driver_click(lash_driver_find_text(window, "Add a Point"));
  lash_harness_type_value(window, "value.of.1.points.3.1", "0.02 kN");
  assert_solvable(window);
  /* The table's last two points are 0 N at 100 ms and 20 N at 150 ms. */
  LashMachine *machine = lash_project_get_machine(lash_window_get_project(window));
  g_assert_cmpfloat_with_epsilon(lash_test_read(machine, "push.f", 0.125), 7 + 10, 1e-9);

  lash_driver_click(lash_driver_find_text(window, "Remove point 2"));
  lash_driver_click(lash_driver_find_text(window, "Remove this part"));
  g_assert_cmpint(lash_value_count(lash_harness_param(window, "push", "value.of")), ==, 1);
  g_assert_cmpint(lash_value_count(lash_harness_param(window, "push", "value.of.0.points")), ==, 3);
  lash_harness_close(window);
}

static void test_named_parameters(void)
{
  LashWindow *window = lash_harness_open_rattle();
  lash_driver_click(lash_driver_find_text(window, "Add a named parameter"));
  lash_driver_type("gap");
  lash_driver_key("Return");
  lash_harness_type_value(window, "gap", "3 mm");
  lash_harness_select(window, "play");
  lash_harness_type_value(window, "b", "=2*gap");
  assert_solvable(window);
  g_assert_cmpstr(label_text(lash_harness_row(window, "b"), "result"), ==, "= 6 mm");

  lash_harness_enter(lash_driver_find_name(lash_harness_row(window, "gap"), "name_entry"), "slack");
  g_assert_cmpstr(param_text(window, "play", "b"), ==, "=2*slack");
  lash_harness_drag_slider(window, "slack", 0.2);
  assert_solvable(window);
  LashMachine *machine = lash_project_get_machine(lash_window_get_project(window));
  g_assert_cmpfloat(lash_part_argument(lash_machine_find_part(machine, "play"), "b")->number, >, 0.01);

  GtkWidget *row = lash_harness_row(window, "slack");
  lash_driver_click(lash_driver_find_name(row, "menu_button"));
  lash_driver_click(lash_driver_find_text(row, "Remove"));
  lash_assert_contains(label_text(row, "complaint"), "play");
  lash_harness_close(window);
}

static void test_names_and_signals(void)
{
  LashWindow *window = lash_harness_open_rattle();
  LashPlayback *playback = lash_window_get_playback(window);
  lash_harness_select(window, "load");
  lash_driver_click(lash_harness_row(window, "load.v"));
  g_assert_true(lash_playback_is_plotted(playback, "load.v"));
  GtkWidget *plots = lash_driver_find_name(window, "LashPlotView");
  lash_driver_drag_and_drop(lash_harness_row(window, "load.x"), plots, 300, 60);
  g_assert_true(lash_playback_is_plotted(playback, "load.x"));

  lash_harness_enter(lash_driver_find_name(window, "name_entry"), "wall");
  g_assert_nonnull(lash_driver_find_name(window, "name_complaint"));
  lash_harness_enter(lash_driver_find_name(window, "name_entry"), "table");
  g_assert_true(lash_project_is_selected(lash_window_get_project(window), "table"));
  g_assert_true(lash_playback_is_plotted(playback, "table.v"));
  lash_harness_enter(lash_driver_find_name(window, "label_entry"), "<b>&\"");
  g_assert_cmpstr(lash_document_find(lash_harness_document(window), "table")->label, ==, "<b>&\"");
  lash_harness_close(window);
}

static void test_mesh(void)
{
  g_autofree char *text = lash_test_project_text(
      "'blocks': [{'id': 'in', 'kind': 'shaft.inertia', 'params': {'J': 1}},"
      "  {'id': 'j1', 'kind': 'joint.revolute', 'params': {'axis': [0, 0, 1]}},"
      "  {'id': 'j2', 'kind': 'joint.revolute', 'params': {'axis': [0, 0, 1]}},"
      "  {'id': 'mesh', 'kind': 'gear.mesh', 'params': {'joint1': 'j1', 'cv': [0.02, 0, 0], 'z': [0, 1, 0]}}],"
      "'wires': [['in.R', 'j1.shaft']]");
  LashWindow *window = lash_harness_open_text(text);
  lash_harness_select(window, "j2");
  lash_harness_type_value(window, "origin.0", "80 mm");
  g_assert_cmpint(lash_value_count(lash_harness_param(window, "j2", "origin")), ==, 3);
  lash_harness_select(window, "mesh");
  lash_harness_pick(window, "joint2", "j2");
  assert_solvable(window);
  /* Pitch radii of 20 and 60 mm, turning opposite ways. */
  g_assert_cmpstr(label_text(window, "ratio"), ==, "-3 : 1");

  lash_driver_click(lash_driver_find_type(lash_harness_row(window, "virtual"), GTK_TYPE_SWITCH));
  g_assert_true(lash_value_boolean(lash_harness_param(window, "mesh", "virtual")));
  lash_harness_close(window);
}

static void test_tracks(void)
{
  LashParamInfo gap = {.range = LASH_RANGE_NOT_NEGATIVE, .low = 1e-5, .high = 1e-1};
  LashTrack track = lash_track_for(&gap, &lash_length, 2e-3);
  g_assert_cmpfloat(lash_track_value(track, 0), ==, 0);
  g_assert_cmpfloat(lash_track_value(track, 0.5), ==, 1e-3);
  g_assert_cmpfloat_with_epsilon(lash_track_position(track, 1e-2), 0.75, 1e-12);
  g_assert_true(lash_track_holds(lash_track_for(&gap, &lash_length, 40), 40));
  g_assert_true(lash_track_holds(lash_track_for(&gap, &lash_length, -3), -3));

  LashTrack teeth = lash_track_for(&(LashParamInfo){0}, &lash_number, 20);
  for (int step = 0; step <= 100; step++)
    g_assert_cmpfloat(fmod(lash_track_value(teeth, step / 100.0), 1), ==, 0);
}

int main(int argc, char **argv)
{
  lash_driver_init(&argc, &argv);
  g_test_add_func("/inspector/tracks", test_tracks);
  g_test_add_func("/inspector/restitution", test_restitution);
  g_test_add_func("/inspector/typing", test_typing);
  g_test_add_func("/inspector/typing-goes-to-its-own-block", test_typing_goes_to_its_own_block);
  g_test_add_func("/inspector/drag-is-one-step", test_drag_is_one_step);
  g_test_add_func("/inspector/waveforms", test_waveforms);
  g_test_add_func("/inspector/named-parameters", test_named_parameters);
  g_test_add_func("/inspector/names-and-signals", test_names_and_signals);
  g_test_add_func("/inspector/mesh", test_mesh);
  return lash_driver_run();
}
