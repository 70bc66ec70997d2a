#include "app/physical/lash-physical-view.h"
#include "edit/lash-edit.h"
#include "lash-harness.h"
#include "support/lash-test.h"

#include <math.h>

/* A mass at rest in the middle of a gap of 4 mm. */
#define GAP                                                                                                            \
  "'blocks': [{'id': 'wall', 'kind': 'rail.world'},"                                                                   \
  "{'id': 'play', 'kind': 'rail.backlash', 'params': {'c': 1e6, 'd': 1500, 'b': '4 mm', 'rest': '50 mm'}},"            \
  "{'id': 'load', 'kind': 'rail.mass_length', 'params': {'m': 1, 'length': '30 mm'}}],"                                \
  "'wires': [['wall.R', 'play.B'], ['play.F', 'load.B']]"

typedef struct {
  LashWindow *window;
  LashProject *project;
  LashPlayback *playback;
  GtkWidget *view;
} Fixture;

static void set_up(Fixture *fixture, gconstpointer keys)
{
  g_autofree char *text = lash_test_project_text(keys);
  fixture->window = lash_harness_open_text(text);
  fixture->project = lash_window_get_project(fixture->window);
  fixture->playback = lash_window_get_playback(fixture->window);
  lash_harness_wait_solved(fixture->window);
  fixture->view = lash_driver_find_type(fixture->window, LASH_TYPE_PHYSICAL_VIEW);
}

static void tear_down(Fixture *fixture, gconstpointer keys)
{
  lash_harness_close(fixture->window);
}

static graphene_point_t locate(Fixture *fixture, const char *id)
{
  double x = 0, y = 0;
  lash_driver_settle();
  lash_driver_wait_until(lash_physical_view_locate(LASH_PHYSICAL_VIEW(fixture->view), id, &x, &y));
  return (graphene_point_t){x, y};
}

static void click_part(Fixture *fixture, const char *id)
{
  graphene_point_t at = locate(fixture, id);
  lash_driver_click_at(fixture->view, at.x, at.y, GDK_BUTTON_PRIMARY);
}

static LashLawPose law_of(Fixture *fixture, const char *id)
{
  const LashMachine *machine = lash_playback_get_machine(fixture->playback);
  return machine ? lash_playback_get_pose(fixture->playback)->laws[lash_machine_find_part(machine, id)->law]
                 : (LashLawPose){0};
}

static void go_live(Fixture *fixture)
{
  lash_driver_click(lash_driver_find_text(fixture->window, "Live"));
  lash_driver_wait_until(lash_playback_get_mode(fixture->playback) == LASH_MODE_LIVE &&
                         lash_playback_get_time(fixture->playback) > 0 && !lash_playback_is_stale(fixture->playback));
}

static void test_grab(Fixture *fixture, gconstpointer keys)
{
  go_live(fixture);
  graphene_point_t at = locate(fixture, "load");
  lash_driver_move(fixture->view, at.x, at.y);
  lash_driver_press(GDK_BUTTON_PRIMARY);
  for (int way = 1; way >= -1; way -= 2) {
    lash_driver_move(fixture->view, at.x + way * 80, at.y);
    lash_driver_wait_until(law_of(fixture, "play").contact == way && fabs(law_of(fixture, "play").rate) < 1e-6);
    g_assert_cmpfloat(way * law_of(fixture, "play").force, <, 0);
    g_assert_cmpfloat(way * (locate(fixture, "load").x - at.x), >, 5);
  }
  lash_driver_release(GDK_BUTTON_PRIMARY);
  lash_driver_wait_until(fabs(law_of(fixture, "play").force) < 1e-9);
  g_assert_null(lash_project_get_undo_name(fixture->project));
}

static void test_pull_by_keys(Fixture *fixture, gconstpointer keys)
{
  go_live(fixture);
  click_part(fixture, "load");
  lash_driver_hold(GDK_KEY_Shift_L, true);
  for (int i = 0; i < 6; i++)
    lash_driver_key("Left");
  lash_driver_wait_until(law_of(fixture, "play").contact == -1 && fabs(law_of(fixture, "play").rate) < 1e-6);
  lash_driver_hold(GDK_KEY_Shift_L, false);
  lash_driver_wait_until(fabs(law_of(fixture, "play").force) < 1e-9);
}

static void drop_on(Fixture *fixture, const char *stock, graphene_point_t at)
{
  int before = lash_document_n_blocks(lash_project_get_document(fixture->project));
  lash_driver_drag_and_drop(lash_driver_find_name(fixture->window, stock), fixture->view, at.x, at.y);
  lash_driver_wait_until(lash_document_n_blocks(lash_project_get_document(fixture->project)) == before + 1);
  lash_harness_wait_solved(fixture->window);
}

/* The point of the first port of the block that was added last. */
static int point_of_last(Fixture *fixture)
{
  const LashMachine *machine = lash_project_get_machine(fixture->project);
  return machine->parts[machine->n_parts - 1].points[0];
}

static void test_drop(Fixture *fixture, gconstpointer keys)
{
  graphene_point_t at = locate(fixture, "load");
  drop_on(fixture, "rail.force", (graphene_point_t){at.x + 20, at.y});
  g_assert_cmpint(point_of_last(fixture), ==,
                  lash_machine_find_part(lash_project_get_machine(fixture->project), "load")->points[1]);
  gint64 impacts = 0;
  double peak;
  g_assert_true(lash_playback_get_impacts(fixture->playback, "play", &impacts, &peak));
  g_assert_cmpint(impacts, >, 0);

  lash_driver_key("<Control>z");
  g_assert_cmpint(lash_document_n_blocks(lash_project_get_document(fixture->project)), ==, 3);
  g_assert_cmpint(lash_document_n_wires(lash_project_get_document(fixture->project)), ==, 2);
}

static void test_drop_of_other_domain(Fixture *fixture, gconstpointer keys)
{
  drop_on(fixture, "shaft.inertia", locate(fixture, "load"));
  g_assert_cmpint(lash_document_n_wires(lash_project_get_document(fixture->project)), ==, 2);
}

static void test_select_and_zoom(Fixture *fixture, gconstpointer keys)
{
  click_part(fixture, "play");
  g_assert_cmpstrv(lash_project_get_selection(fixture->project), ((const char *[]){"play", NULL}));
  lash_driver_key("Page_Down");
  g_assert_cmpstrv(lash_project_get_selection(fixture->project), ((const char *[]){"load", NULL}));

  graphene_point_t play = locate(fixture, "play"), load = locate(fixture, "load");
  lash_driver_move(fixture->view, play.x, play.y);
  lash_driver_scroll(-1);
  g_assert_cmpfloat_with_epsilon(locate(fixture, "play").x, play.x, 1);
  g_assert_cmpfloat(locate(fixture, "load").x, >, load.x + 10);
  lash_driver_key("0");
  g_assert_cmpfloat_with_epsilon(locate(fixture, "load").x, load.x, 0.01);

  /* In Replay a drag pans, and pulls nothing. */
  lash_driver_drag(fixture->view, load.x, load.y, load.x - 50, load.y);
  g_assert_cmpfloat_with_epsilon(locate(fixture, "play").x, play.x - 50, 1);

  lash_driver_key("bracketright");
  const LashValue *view = lash_document_section(lash_project_get_document(fixture->project), LASH_SECTION_VIEW);
  g_assert_cmpfloat(lash_value_number(lash_value_get(view, "physical.exaggeration"), 0), ==, 2);
  lash_driver_key("Delete");
  g_assert_null(lash_document_find(lash_project_get_document(fixture->project), "load"));
}

static void test_mode(Fixture *fixture, gconstpointer keys)
{
  LashMachine *machine = lash_project_get_machine(fixture->project);
  g_autoptr(GArray) modes = lash_linear_modes(machine->system, true, NULL);
  graphene_point_t rest = locate(fixture, "load");
  lash_physical_view_show_mode(LASH_PHYSICAL_VIEW(fixture->view), machine, &g_array_index(modes, LashNaturalMode, 0));
  graphene_point_t first = locate(fixture, "load");
  lash_driver_wait_until(fabsf(locate(fixture, "load").x - first.x) > 20);
  lash_physical_view_show_mode(LASH_PHYSICAL_VIEW(fixture->view), NULL, NULL);
  g_assert_cmpfloat_with_epsilon(locate(fixture, "load").x, rest.x, 0.01);
}

static void replace_by(Fixture *fixture, const char *keys)
{
  lash_project_replace(fixture->project, lash_test_document("%s", keys));
  lash_harness_wait_solved(fixture->window);
  lash_playback_set_playing(fixture->playback, false);
}

static bool shows(Fixture *fixture, const char *id)
{
  double x, y;
  return lash_physical_view_locate(LASH_PHYSICAL_VIEW(fixture->view), id, &x, &y);
}

/* Its pictures come from another thread, and so are late. */
static void test_large_machine(Fixture *fixture, gconstpointer keys)
{
  g_autofree char *train = lash_test_train_keys(200);
  replace_by(fixture, train);
  lash_driver_wait_until(shows(fixture, "w199"));
  g_assert_false(shows(fixture, "load"));

  LashDocument *document = lash_document_copy(lash_project_get_document(fixture->project));
  lash_edit_delete(document, (const char *[]){"w0", "c1", "at", "wall", NULL});
  lash_project_commit(fixture->project, document, "Delete");
  lash_driver_wait_until(!shows(fixture, "w0") && shows(fixture, "w1"));
  lash_project_undo(fixture->project);
  lash_driver_wait_until(shows(fixture, "w0"));

  lash_playback_set_playing(fixture->playback, true);
  lash_driver_settle();
  replace_by(fixture, keys);
  click_part(fixture, "load");
  g_assert_cmpstrv(lash_project_get_selection(fixture->project), ((const char *[]){"load", NULL}));
  g_assert_false(shows(fixture, "w199"));

  /* The window then closes while they are being painted. */
  replace_by(fixture, train);
  lash_playback_set_playing(fixture->playback, true);
  lash_driver_wait_until(shows(fixture, "w199"));
}

int main(int argc, char **argv)
{
  lash_driver_init(&argc, &argv);
  g_test_add("/physical-view/select-and-zoom", Fixture, GAP, set_up, test_select_and_zoom, tear_down);
  g_test_add("/physical-view/grab", Fixture, GAP, set_up, test_grab, tear_down);
  g_test_add("/physical-view/pull-by-keys", Fixture, GAP, set_up, test_pull_by_keys, tear_down);
  g_test_add("/physical-view/drop", Fixture, GAP, set_up, test_drop, tear_down);
  g_test_add("/physical-view/drop-of-other-domain", Fixture, GAP, set_up, test_drop_of_other_domain, tear_down);
  g_test_add("/physical-view/mode", Fixture, GAP, set_up, test_mode, tear_down);
  g_test_add("/physical-view/large-machine", Fixture, GAP, set_up, test_large_machine, tear_down);
  return lash_driver_run();
}
