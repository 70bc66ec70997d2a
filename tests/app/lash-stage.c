/* The X server, the scratch home and the main loop of a test. */
#include "lash-stage.h"

#include <ftw.h>
#include <gdk/x11/gdkx.h>
#include <stdio.h>

#define PATIENCE_SECONDS 240
#define NEVER_MS 600000

static Display *display;
static char *home;

/* The server ends by itself with its last client, also where the test crashes. */
static void start_server(void)
{
  g_autoptr(GError) error = NULL;
  g_autoptr(GSubprocess) server =
      g_subprocess_new(G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_SILENCE, &error, "Xvfb", "-displayfd",
                       "1", "-screen", "0", "1600x1000x24", "-nolisten", "tcp", "-terminate", NULL);
  g_assert_no_error(error);
  g_autoptr(GDataInputStream) output = g_data_input_stream_new(g_subprocess_get_stdout_pipe(server));
  g_autofree char *number = g_data_input_stream_read_line(output, NULL, NULL, &error);
  g_assert_no_error(error);
  g_assert_nonnull(number);

  g_autofree char *name = g_strconcat(":", number, NULL);
  g_setenv("DISPLAY", name, TRUE);
  display = XOpenDisplay(name);
  g_assert_nonnull(display);
  XAutoRepeatOff(display);
}

static void set_environment(void)
{
  static const char *const folders[] = {"HOME",           "XDG_CACHE_HOME",  "XDG_CONFIG_HOME", "XDG_DATA_HOME",
                                        "XDG_STATE_HOME", "XDG_RUNTIME_DIR", "LOCPATH"};
  static const char *const settings[][2] = {
      {"ADW_DISABLE_PORTAL", "1"},
      {"DBUS_SESSION_BUS_ADDRESS", "disabled:"},
      {"GDK_BACKEND", "x11"},
      {"GDK_DEBUG", "gl-disable"},
      {"GIO_USE_VFS", "local"},
      {"GSETTINGS_BACKEND", "memory"},
      {"GSK_RENDERER", "cairo"},
      {"GTK_A11Y", "test"},
      {"GSETTINGS_SCHEMA_DIR", LASH_SCHEMA_DIR},
      {"GDK_SCALE", "1"},
      {"GTK_IM_MODULE", "simple"},
  };
  home = g_dir_make_tmp("lashline-test-XXXXXX", NULL);
  g_assert_nonnull(home);
  for (gsize i = 0; i < G_N_ELEMENTS(folders); i++)
    g_setenv(folders[i], home, TRUE);
  for (gsize i = 0; i < G_N_ELEMENTS(settings); i++)
    g_setenv(settings[i][0], settings[i][1], TRUE);
}

void lash_driver_init(int *argc, char ***argv)
{
  set_environment();
  start_server();
  g_test_init(argc, argv, NULL);
  adw_init();
  /* On a loaded machine a click can last any time, so nothing may depend on how long it does. */
  g_object_set(gtk_settings_get_default(), "gtk-enable-animations", FALSE, "gtk-cursor-blink", FALSE,
               "gtk-double-click-time", NEVER_MS, "gtk-long-press-time", NEVER_MS, NULL);
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk)
{
  return remove(path);
}

int lash_driver_run(void)
{
  int status = g_test_run();
  nftw(home, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
  return status;
}

char *lash_driver_scratch_path(const char *name)
{
  return g_build_filename(home, name, NULL);
}

Display *lash_stage_display(void)
{
  return display;
}

Window lash_stage_x_window(GtkNative *native)
{
  return gdk_x11_surface_get_xid(gtk_native_get_surface(native));
}

static gboolean keep_waking(gpointer data)
{
  return G_SOURCE_CONTINUE;
}

void lash_driver_turn(gint64 wait_began, const char *awaited)
{
  const char *patience = g_getenv("LASH_TEST_PATIENCE");
  gint64 seconds = patience ? g_ascii_strtoll(patience, NULL, 10) : PATIENCE_SECONDS;
  if (g_get_monotonic_time() - wait_began > seconds * G_TIME_SPAN_SECOND)
    g_error("Never came true: %s", awaited);
  guint alarm = g_timeout_add(10, keep_waking, NULL);
  g_main_context_iteration(NULL, TRUE);
  g_source_remove(alarm);
}

static gboolean raise_flag(gpointer flag)
{
  *(bool *)flag = true;
  return G_SOURCE_REMOVE;
}

/* Waiting for an idle main loop instead would never end while playback keeps a slow machine busy. */
static void handle_events(void)
{
  bool handled = false;
  XSync(display, False);
  gdk_display_sync(gdk_display_get_default());
  g_idle_add_full(G_PRIORITY_HIGH_IDLE + 15, raise_flag, &handled, NULL);
  lash_driver_wait_until(handled);
}

static void draw_frame(GtkWidget *window)
{
  if (!gtk_widget_get_mapped(window))
    return;
  g_autoptr(GdkFrameClock) clock = g_object_ref(gtk_widget_get_frame_clock(window));
  gint64 frame = gdk_frame_clock_get_frame_counter(clock);
  gdk_frame_clock_request_phase(clock, GDK_FRAME_CLOCK_PHASE_UPDATE);
  lash_driver_wait_until(gdk_frame_clock_get_frame_counter(clock) > frame || !gtk_widget_get_mapped(window));
}

void lash_driver_settle(void)
{
  handle_events();
  GList *windows = gtk_window_list_toplevels();
  for (GList *link = windows; link; link = link->next)
    g_object_ref(link->data);
  for (GList *link = windows; link; link = link->next)
    draw_frame(link->data);
  g_list_free_full(windows, g_object_unref);
  handle_events();
}

static bool is_viewable(Window window)
{
  XWindowAttributes attributes;
  return XGetWindowAttributes(display, window, &attributes) && attributes.map_state == IsViewable;
}

void lash_stage_focus(GtkWindow *window)
{
  Window x_window = lash_stage_x_window(GTK_NATIVE(window));
  gdk_display_sync(gdk_display_get_default());
  lash_driver_wait_until(is_viewable(x_window));
  XRaiseWindow(display, x_window);
  XSetInputFocus(display, x_window, RevertToParent, CurrentTime);
  lash_driver_settle();
}

void lash_driver_present(GtkWindow *window)
{
  gtk_window_present(window);
  lash_driver_wait_until(gtk_widget_get_mapped(GTK_WIDGET(window)));
  lash_stage_focus(window);
  lash_driver_wait_until(gtk_widget_get_width(GTK_WIDGET(window)) > 0);
}

GtkWindow *lash_driver_show(GtkWidget *child, int width, int height)
{
  GtkWindow *window = GTK_WINDOW(gtk_window_new());
  gtk_window_set_default_size(window, width, height);
  gtk_window_set_child(window, child);
  lash_driver_present(window);
  return window;
}

void lash_driver_destroy(GtkWindow *window)
{
  gpointer alive = window;
  g_object_add_weak_pointer(G_OBJECT(window), &alive);
  gtk_window_destroy(window);
  lash_driver_wait_until(alive == NULL);
}
