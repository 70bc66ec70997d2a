/* Every other test of the window trusts the driver, so it is tried on GTK's own widgets first. */
#include "lash-driver.h"

static void note_presses(GtkGestureClick *gesture, int n_presses, double x, double y, GString *log)
{
  g_string_append_printf(log, "%d at %.0f,%.0f; ", n_presses, x, y);
}

static void test_clicks(void)
{
  g_autoptr(GString) log = g_string_new(NULL);
  GtkWidget *area = gtk_drawing_area_new();
  GtkGesture *click = gtk_gesture_click_new();
  g_signal_connect(click, "pressed", G_CALLBACK(note_presses), log);
  gtk_widget_add_controller(area, GTK_EVENT_CONTROLLER(click));
  GtkWindow *window = lash_driver_show(area, 200, 200);

  lash_driver_click_at(area, 30, 40, GDK_BUTTON_PRIMARY);
  lash_driver_click_at(area, 30, 40, GDK_BUTTON_PRIMARY);
  lash_driver_double_click_at(area, 50, 60);
  g_assert_cmpstr(log->str, ==, "1 at 30,40; 1 at 30,40; 1 at 50,60; 2 at 50,60; ");
  lash_driver_destroy(window);
}

static void test_keys(void)
{
  GtkWidget *entry = gtk_entry_new();
  GtkWindow *window = lash_driver_show(entry, 300, 50);
  lash_driver_click(entry);
  lash_driver_type("wrong");
  lash_driver_key("<Control>a");
  lash_driver_type("=2 N*m/(Z_1) <b>&\"");
  g_assert_cmpstr(gtk_editable_get_text(GTK_EDITABLE(entry)), ==, "=2 N*m/(Z_1) <b>&\"");
  lash_driver_destroy(window);
}

static gboolean take_text(GtkDropTarget *target, const GValue *value, double x, double y, GtkLabel *label)
{
  g_autofree char *text = g_strdup_printf("%s at %.0f,%.0f", g_value_get_string(value), x, y);
  gtk_label_set_text(label, text);
  return TRUE;
}

static void test_drag_and_drop(void)
{
  GtkWidget *box = g_object_new(GTK_TYPE_BOX, "homogeneous", TRUE, NULL);
  GtkWidget *from = gtk_label_new("From"), *to = gtk_label_new("To");
  gtk_box_append(GTK_BOX(box), from);
  gtk_box_append(GTK_BOX(box), to);
  g_autoptr(GdkContentProvider) content = gdk_content_provider_new_typed(G_TYPE_STRING, "parcel");
  gtk_widget_add_controller(from, g_object_new(GTK_TYPE_DRAG_SOURCE, "content", content, NULL));
  GtkDropTarget *target = gtk_drop_target_new(G_TYPE_STRING, GDK_ACTION_COPY);
  g_signal_connect(target, "drop", G_CALLBACK(take_text), to);
  gtk_widget_add_controller(to, GTK_EVENT_CONTROLLER(target));
  GtkWindow *window = lash_driver_show(box, 400, 200);

  for (int x = 20; x < 80; x += 20) {
    lash_driver_drag_and_drop(from, to, x, 70);
    g_autofree char *expected = g_strdup_printf("parcel at %d,70", x);
    g_assert_cmpstr(gtk_label_get_text(GTK_LABEL(to)), ==, expected);
  }
  lash_driver_destroy(window);
}

int main(int argc, char **argv)
{
  lash_driver_init(&argc, &argv);
  g_test_add_func("/driver/clicks", test_clicks);
  g_test_add_func("/driver/keys", test_keys);
  g_test_add_func("/driver/drag-and-drop", test_drag_and_drop);
  return lash_driver_run();
}
