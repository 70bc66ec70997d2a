/* Finding widgets, and the pointer and the keyboard of a test. */
#include "lash-stage.h"

#include <X11/XKBlib.h>
#include <X11/extensions/XTest.h>
#include <math.h>

#define DRAG_STEPS 6
#define DOUBLE_CLICK_DISTANCE 5
#define WHEEL_UP 4
#define WHEEL_DOWN 5

typedef bool (*Match)(GtkWidget *widget, gconstpointer wanted);

static GtkWidget *find(GtkWidget *widget, Match match, gconstpointer wanted)
{
  if (!gtk_widget_get_mapped(widget))
    return NULL;
  if (match(widget, wanted))
    return widget;
  for (GtkWidget *child = gtk_widget_get_first_child(widget); child; child = gtk_widget_get_next_sibling(child)) {
    GtkWidget *found = find(child, match, wanted);
    if (found)
      return found;
  }
  return NULL;
}

static bool has_type(GtkWidget *widget, gconstpointer type)
{
  return g_type_is_a(G_OBJECT_TYPE(widget), *(const GType *)type);
}

static bool has_name(GtkWidget *widget, gconstpointer name)
{
  return g_str_equal(gtk_widget_get_name(widget), name) ||
         g_strcmp0(gtk_buildable_get_buildable_id(GTK_BUILDABLE(widget)), name) == 0;
}

static bool has_text(GtkWidget *widget, gconstpointer text)
{
  return (GTK_IS_LABEL(widget) && g_str_equal(gtk_label_get_text(GTK_LABEL(widget)), text)) ||
         g_strcmp0(gtk_widget_get_tooltip_text(widget), text) == 0;
}

GtkWidget *lash_driver_find_type(gpointer root, GType type)
{
  return find(root, has_type, &type);
}

GtkWidget *lash_driver_find_name(gpointer root, const char *name)
{
  return find(root, has_name, name);
}

GtkWidget *lash_driver_find_text(gpointer root, const char *text)
{
  return find(root, has_text, text);
}

void lash_driver_reveal(GtkWidget *widget)
{
  g_assert_nonnull(widget);
  lash_driver_settle();
  GtkWidget *scroller = gtk_widget_get_ancestor(widget, GTK_TYPE_SCROLLED_WINDOW);
  graphene_rect_t bounds;
  if (!scroller || !gtk_widget_compute_bounds(widget, scroller, &bounds))
    return;
  GtkAdjustment *adjustment = gtk_scrolled_window_get_vadjustment(GTK_SCROLLED_WINDOW(scroller));
  double top = gtk_adjustment_get_value(adjustment) + bounds.origin.y;
  gtk_adjustment_clamp_page(adjustment, top, top + bounds.size.height);
  lash_driver_reveal(gtk_widget_get_parent(scroller));
}

static graphene_point_t on_screen(GtkWidget *widget, double x, double y)
{
  g_assert_nonnull(widget);
  GtkNative *native = gtk_widget_get_native(widget);
  graphene_point_t point;
  g_assert_true(gtk_widget_compute_point(widget, GTK_WIDGET(native), &GRAPHENE_POINT_INIT(x, y), &point));
  double left, top;
  gtk_native_get_surface_transform(native, &left, &top);

  Display *display = lash_stage_display();
  int screen_x, screen_y;
  Window child;
  XTranslateCoordinates(display, lash_stage_x_window(native), DefaultRootWindow(display), lround(point.x + left),
                        lround(point.y + top), &screen_x, &screen_y, &child);
  return GRAPHENE_POINT_INIT(screen_x, screen_y);
}

static void move_on_screen(graphene_point_t point)
{
  XTestFakeMotionEvent(lash_stage_display(), -1, lroundf(point.x), lroundf(point.y), CurrentTime);
  lash_driver_settle();
}

void lash_driver_move(GtkWidget *widget, double x, double y)
{
  move_on_screen(on_screen(widget, x, y));
}

static void set_double_click_distance(int distance)
{
  g_object_set(gtk_settings_get_default(), "gtk-double-click-distance", distance, NULL);
}

/* At a distance of 0 no press repeats the one before. But any motion would then end the click, and GTK makes up motion
 * after a layout, so it holds for the press alone. */
static gboolean keep_press_single(GSignalInvocationHint *hint, guint n_values, const GValue *values, gpointer data)
{
  GdkEvent *event = g_value_peek_pointer(&values[1]);
  set_double_click_distance(gdk_event_get_event_type(event) == GDK_BUTTON_PRESS ? 0 : DOUBLE_CLICK_DISTANCE);
  return TRUE;
}

static void send_press(int button)
{
  XTestFakeButtonEvent(lash_stage_display(), button, True, CurrentTime);
  lash_driver_settle();
}

void lash_driver_press(int button)
{
  guint event_signal = g_signal_lookup("event", GDK_TYPE_SURFACE);
  gulong hook = g_signal_add_emission_hook(event_signal, 0, keep_press_single, NULL, NULL);
  send_press(button);
  g_signal_remove_emission_hook(event_signal, hook);
  set_double_click_distance(DOUBLE_CLICK_DISTANCE);
}

void lash_driver_release(int button)
{
  XTestFakeButtonEvent(lash_stage_display(), button, False, CurrentTime);
  lash_driver_settle();
}

static void approach(GtkWidget *widget, double x, double y)
{
  g_assert_nonnull(widget);
  GtkWindow *window = GTK_WINDOW(gtk_widget_get_root(widget));
  if (!gtk_window_is_active(window) && gtk_widget_get_native(widget) == GTK_NATIVE(window))
    lash_stage_focus(window);
  lash_driver_move(widget, x, y);
}

void lash_driver_click_at(GtkWidget *widget, double x, double y, int button)
{
  approach(widget, x, y);
  lash_driver_press(button);
  lash_driver_release(button);
}

void lash_driver_double_click_at(GtkWidget *widget, double x, double y)
{
  lash_driver_click_at(widget, x, y, GDK_BUTTON_PRIMARY);
  send_press(GDK_BUTTON_PRIMARY);
  lash_driver_release(GDK_BUTTON_PRIMARY);
}

void lash_driver_click(GtkWidget *widget)
{
  lash_driver_reveal(widget);
  lash_driver_click_at(widget, gtk_widget_get_width(widget) / 2.0, gtk_widget_get_height(widget) / 2.0,
                       GDK_BUTTON_PRIMARY);
}

void lash_driver_scroll(int steps)
{
  int button = steps > 0 ? WHEEL_DOWN : WHEEL_UP;
  for (int i = 0; i < abs(steps); i++) {
    XTestFakeButtonEvent(lash_stage_display(), button, True, CurrentTime);
    lash_driver_release(button);
  }
}

void lash_driver_drag(GtkWidget *widget, double from_x, double from_y, double to_x, double to_y)
{
  graphene_point_t from = on_screen(widget, from_x, from_y);
  graphene_point_t to = on_screen(widget, to_x, to_y);
  approach(widget, from_x, from_y);
  lash_driver_press(GDK_BUTTON_PRIMARY);
  for (int step = 1; step <= DRAG_STEPS; step++) {
    graphene_point_t point;
    graphene_point_interpolate(&from, &to, (double)step / DRAG_STEPS, &point);
    move_on_screen(point);
  }
  lash_driver_release(GDK_BUTTON_PRIMARY);
}

/* The drop that the widget, or one round it, would accept now. */
static GdkDrop *hovering_drop(GtkWidget *widget)
{
  for (; widget; widget = gtk_widget_get_parent(widget)) {
    g_autoptr(GListModel) controllers = gtk_widget_observe_controllers(widget);
    for (guint i = 0; i < g_list_model_get_n_items(controllers); i++) {
      g_autoptr(GObject) controller = g_list_model_get_item(controllers, i);
      GdkDrop *drop =
          GTK_IS_DROP_TARGET(controller) ? gtk_drop_target_get_current_drop(GTK_DROP_TARGET(controller)) : NULL;
      if (drop)
        return drop;
    }
  }
  return NULL;
}

/* Moves to and fro by a pixel, since a drag begins and is answered only as the pointer moves. */
static bool wiggle(graphene_point_t point)
{
  move_on_screen(GRAPHENE_POINT_INIT(point.x + 1, point.y));
  move_on_screen(point);
  return true;
}

static bool is_accepted(GtkWidget *target)
{
  GdkDrop *drop = hovering_drop(target);
  return drop && gdk_drag_get_selected_action(gdk_drop_get_drag(drop)) != 0;
}

void lash_driver_drag_and_drop(GtkWidget *source, GtkWidget *target, double x, double y)
{
  lash_driver_reveal(source);
  double middle_x = gtk_widget_get_width(source) / 2.0, middle_y = gtk_widget_get_height(source) / 2.0;
  approach(source, middle_x, middle_y);
  lash_driver_press(GDK_BUTTON_PRIMARY);
  lash_driver_move(source, middle_x + 20, middle_y);

  graphene_point_t point = on_screen(target, x, y);
  GtkWidget *beneath = gtk_widget_pick(target, x, y, GTK_PICK_DEFAULT);
  g_assert_nonnull(beneath);
  g_object_ref(beneath);
  lash_driver_wait_until(wiggle(point) && is_accepted(beneath));
  wiggle(point);
  lash_driver_release(GDK_BUTTON_PRIMARY);
  lash_driver_wait_until(hovering_drop(beneath) == NULL);
  g_object_unref(beneath);
  lash_driver_settle();
}

/* A dialog takes the keyboard while it is open, and another window gets it when that has closed. */
static void pass_focus_on(void)
{
  GListModel *windows = gtk_window_get_toplevels();
  GtkWindow *chosen = NULL;
  for (guint i = 0; i < g_list_model_get_n_items(windows); i++) {
    g_autoptr(GtkWindow) window = g_list_model_get_item(windows, i);
    if (!gtk_widget_get_mapped(GTK_WIDGET(window)))
      continue;
    if (!chosen || gtk_window_get_modal(window) || (!gtk_window_get_modal(chosen) && !gtk_window_is_active(chosen)))
      chosen = window;
  }
  if (chosen && !gtk_window_is_active(chosen))
    lash_stage_focus(chosen);
}

static void send_key(guint keyval, bool down)
{
  Display *display = lash_stage_display();
  KeyCode code = XKeysymToKeycode(display, keyval);
  g_assert_cmpuint(code, !=, 0);
  XTestFakeKeyEvent(display, code, down, CurrentTime);
}

static void send_modifiers(GdkModifierType modifiers, bool down)
{
  if (modifiers & GDK_CONTROL_MASK)
    send_key(GDK_KEY_Control_L, down);
  if (modifiers & GDK_ALT_MASK)
    send_key(GDK_KEY_Alt_L, down);
  if (modifiers & GDK_SHIFT_MASK)
    send_key(GDK_KEY_Shift_L, down);
}

static void strike(guint keyval, GdkModifierType modifiers)
{
  Display *display = lash_stage_display();
  if (XkbKeycodeToKeysym(display, XKeysymToKeycode(display, keyval), 0, 0) != keyval)
    modifiers |= GDK_SHIFT_MASK;
  send_modifiers(modifiers, true);
  send_key(keyval, true);
  send_key(keyval, false);
  send_modifiers(modifiers, false);
}

void lash_driver_key(const char *accelerator)
{
  guint keyval;
  GdkModifierType modifiers;
  g_assert_true(gtk_accelerator_parse(accelerator, &keyval, &modifiers));
  pass_focus_on();
  strike(keyval, modifiers);
  lash_driver_settle();
}

void lash_driver_hold(guint keyval, bool down)
{
  send_key(keyval, down);
  lash_driver_settle();
}

void lash_driver_type(const char *text)
{
  pass_focus_on();
  for (const char *letter = text; *letter; letter++)
    strike(gdk_unicode_to_keyval(*letter), 0);
  lash_driver_settle();
}
