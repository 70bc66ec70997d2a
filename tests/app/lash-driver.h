/* Drives real windows with real X events, on an X server of the test's own.
 *
 * Each call that sends events returns once GTK has handled them and drawn a frame. What happens on another thread
 * or after a timeout is awaited with lash_driver_wait_until(). Points are in the widget's own coordinates. */
#pragma once

#include <adwaita.h>
#include <stdbool.h>

/* In place of g_test_init(): also starts the X server, gives the test a scratch home, and starts GTK. */
void lash_driver_init(int *argc, char ***argv);
/* In place of g_test_run(). */
int lash_driver_run(void);
/* A path in the scratch home, which is removed after the run. */
char *lash_driver_scratch_path(const char *name);

/* Shows the window, gives it the keyboard, and waits until it is drawn. */
void lash_driver_present(GtkWindow *window);
/* The same for a new plain window of this size round one widget. */
GtkWindow *lash_driver_show(GtkWidget *child, int width, int height);
/* Destroys the window, and checks that it is freed. */
void lash_driver_destroy(GtkWindow *window);

/* Lets GTK handle all that has been sent, and lay out and draw a frame. */
void lash_driver_settle(void);

/* Runs the main loop until the condition holds. The limit is only there to name what hangs: it is four minutes, or
 * the seconds in LASH_TEST_PATIENCE. */
#define lash_driver_wait_until(condition)                                                                              \
  for (gint64 wait_began = g_get_monotonic_time(); !(condition);)                                                      \
  lash_driver_turn(wait_began, G_STRLOC ": " #condition)
void lash_driver_turn(gint64 wait_began, const char *awaited);

/* The first mapped widget at or below root, in the order of the tree, or NULL. A name is the widget's name, or its
 * id in a template. Text is a label's text, or a tooltip. */
GtkWidget *lash_driver_find_type(gpointer root, GType type);
GtkWidget *lash_driver_find_name(gpointer root, const char *name);
GtkWidget *lash_driver_find_text(gpointer root, const char *text);
/* Scrolls the windows round the widget until it can be seen. */
void lash_driver_reveal(GtkWidget *widget);

void lash_driver_move(GtkWidget *widget, double x, double y);
/* Buttons are GDK_BUTTON_PRIMARY and so on. */
void lash_driver_press(int button);
void lash_driver_release(int button);
/* One click, never taken for the second half of a double click. */
void lash_driver_click_at(GtkWidget *widget, double x, double y, int button);
void lash_driver_double_click_at(GtkWidget *widget, double x, double y);
/* Reveals the widget, and clicks its middle. */
void lash_driver_click(GtkWidget *widget);
/* Turns the wheel where the pointer is; steps above 0 scroll down. */
void lash_driver_scroll(int steps);
/* Presses, moves in several steps, and releases: for gestures and sliders. */
void lash_driver_drag(GtkWidget *widget, double from_x, double from_y, double to_x, double to_y);
/* Drag and drop, from the middle of a GtkDragSource's widget to a point of one that accepts the drop. */
void lash_driver_drag_and_drop(GtkWidget *source, GtkWidget *target, double x, double y);

/* As for gtk_accelerator_parse(): "<Control>z", "Return". */
void lash_driver_key(const char *accelerator);
/* Holds a key down, or lets it go: GDK_KEY_Shift_L round a click. */
void lash_driver_hold(guint keyval, bool down);
/* Types ASCII text. */
void lash_driver_type(const char *text);
