/* Seeded random clicks, drags and keys in the real window. Any warning or crash fails it.
 *
 * LASH_MONKEY_SECONDS makes it go on for that long, and LASH_MONKEY_SEED picks another seed. */
#include "lash-harness.h"
#include "support/lash-test.h"

#define BRIEF_STEPS 75
#define STEPS_PER_PROJECT 75
#define HEADER_HEIGHT 56

static const char key_list[] =
    "Tab <Shift>Tab Return Escape space Delete BackSpace Left Right Up Down <Shift>Right <Control>Down Page_Down "
    "Home End a w <Shift>w r f n l plus minus 0 bracketright F2 F9 <Shift>F9 F10 <Shift>F10 <Control>a <Control>c "
    "<Control>x <Control>v <Control>d <Control>z <Control>z <Control>y <Control>t <Control>l <Control>f <Control>e "
    "<Control>m <Control>r <Control>s <Alt>1 <Alt>2 <Alt>3 <Alt>4 <Alt>5 <Alt>Right <Alt>Left <Control>space "
    "<Control>n";
static const char *const texts[] = {"0",  "-1",  "1e-12",  "1e300", "3 mm",   "2 kg", "=",
                                    "=x", "1,5", "<b>&\"", "mass",  "spring", "spur", "*/"};

static GRand *dice;

static int roll(gsize n)
{
  return g_rand_int_range(dice, 0, (int)n);
}

static void collect(GtkWidget *widget, GPtrArray *found, bool (*fits)(GtkWidget *widget))
{
  if (!gtk_widget_get_mapped(widget) || GTK_IS_WINDOW_CONTROLS(widget))
    return;
  if (fits(widget))
    g_ptr_array_add(found, widget);
  for (GtkWidget *child = gtk_widget_get_first_child(widget); child; child = gtk_widget_get_next_sibling(child))
    collect(child, found, fits);
}

static bool is_popup(GtkWidget *widget)
{
  return GTK_IS_POPOVER(widget) && gtk_popover_get_autohide(GTK_POPOVER(widget));
}

static bool is_control(GtkWidget *widget)
{
  return gtk_widget_get_focusable(widget) && gtk_widget_get_width(widget) > 0 && gtk_widget_get_height(widget) > 0;
}

/* What takes input now: an open menu, a dialog, or the window. */
static GtkWidget *find_stage(LashWindow *window)
{
  GtkWidget *stage = GTK_WIDGET(window);
  g_autoptr(GList) windows = gtk_window_list_toplevels();
  for (GList *link = windows; link; link = link->next) {
    if (gtk_widget_get_mapped(link->data) && gtk_window_get_modal(link->data))
      stage = link->data;
  }
  g_autoptr(GPtrArray) popups = g_ptr_array_new();
  collect(stage, popups, is_popup);
  return popups->len ? popups->pdata[popups->len - 1] : stage;
}

/* Half of all points lie on a control, since small ones would hardly ever be hit by chance. */
static graphene_point_t pick_point(GtkWidget *stage)
{
  g_autoptr(GPtrArray) controls = g_ptr_array_new();
  collect(stage, controls, is_control);
  GtkWidget *target = controls->len && roll(2) ? controls->pdata[roll(controls->len)] : stage;
  float width = gtk_widget_get_width(stage), height = gtk_widget_get_height(stage);
  graphene_point_t within = {g_rand_double(dice) * gtk_widget_get_width(target),
                             g_rand_double(dice) * gtk_widget_get_height(target)};
  graphene_point_t point;
  if (!gtk_widget_compute_point(target, stage, &within, &point) || point.y < 0 || point.y > height)
    point = GRAPHENE_POINT_INIT(g_rand_double(dice) * width, g_rand_double(dice) * height);
  return point;
}

static void act(GtkWidget *stage)
{
  graphene_point_t from = pick_point(stage), to = pick_point(stage);
  int choice = roll(20);
  g_test_message("%d on %s at %.0f, %.0f", choice, G_OBJECT_TYPE_NAME(stage), from.x, from.y);
  /* Without a window manager, a drag on the header bar would carry the window off the screen. */
  bool below_header = from.y > HEADER_HEIGHT && LASH_IS_WINDOW(stage);
  if (choice < 4 && below_header) {
    lash_driver_drag(stage, from.x, from.y, to.x, to.y);
  } else if (choice == 4 && below_header) {
    lash_driver_double_click_at(stage, from.x, from.y);
  } else if (choice == 5 && below_header) {
    lash_driver_click_at(stage, from.x, from.y, GDK_BUTTON_SECONDARY);
  } else if (choice < 12) {
    lash_driver_click_at(stage, from.x, from.y, GDK_BUTTON_PRIMARY);
  } else if (choice == 12) {
    lash_driver_move(stage, from.x, from.y);
    lash_driver_scroll(roll(7) - 3);
  } else if (choice == 13) {
    lash_driver_type(texts[roll(G_N_ELEMENTS(texts))]);
    lash_driver_key("Return");
  } else {
    g_auto(GStrv) keys = g_strsplit(key_list, " ", -1);
    lash_driver_key(keys[roll(g_strv_length(keys))]);
  }
}

/* A file chooser could write anywhere, and a link in the manual would start a browser, so neither gets any input. */
static void close_other_windows(LashWindow *window, bool dialogs_too)
{
  GList *windows = gtk_window_list_toplevels();
  for (GList *link = windows; link; link = link->next)
    g_object_ref(link->data);
  for (GList *link = windows; link; link = link->next) {
    if (link->data == window || !gtk_widget_get_visible(link->data))
      continue;
    if (GTK_IS_FILE_CHOOSER_DIALOG(link->data))
      gtk_dialog_response(link->data, GTK_RESPONSE_CANCEL);
    else if (dialogs_too || !ADW_IS_MESSAGE_DIALOG(link->data))
      gtk_window_close(link->data);
  }
  g_list_free_full(windows, g_object_unref);
}

static void play_with(const char *example)
{
  g_autofree char *text = NULL;
  g_test_message("Opening %s", example);
  g_assert_true(g_file_get_contents(example, &text, NULL, NULL));
  LashWindow *window = lash_harness_open_text(text);
  for (int step = 0; step < STEPS_PER_PROJECT; step++) {
    g_autoptr(GtkWidget) stage = g_object_ref(find_stage(window));
    act(stage);
    close_other_windows(window, false);
  }
  close_other_windows(window, true);
  lash_harness_close(window);
}

static guint64 read_variable(const char *name)
{
  return g_getenv(name) ? g_ascii_strtoull(g_getenv(name), NULL, 10) : 0;
}

static void test_monkey(void)
{
  g_auto(GStrv) examples = lash_test_files("data/examples", ".lash");
  gint64 end = g_get_monotonic_time() + (gint64)read_variable("LASH_MONKEY_SECONDS") * G_TIME_SPAN_SECOND;
  dice = g_rand_new_with_seed(read_variable("LASH_MONKEY_SEED"));
  int steps = 0;
  for (; steps < BRIEF_STEPS || g_get_monotonic_time() < end; steps += STEPS_PER_PROJECT)
    play_with(examples[roll(g_strv_length(examples))]);
  g_test_message("%d steps", steps);
  g_rand_free(dice);
}

int main(int argc, char **argv)
{
  lash_driver_init(&argc, &argv);
  g_test_add_func("/monkey/random-input", test_monkey);
  return lash_driver_run();
}
