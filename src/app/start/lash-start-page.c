#include "app/start/lash-start-page.h"

#include "app/lash-chooser.h"
#include "app/lash-settings.h"
#include "app/lash-style.h"
#include "app/lash-widgets.h"
#include "app/start/lash-example-tile.h"
#include "lash-bundled.h"

#include <adwaita.h>

struct _LashStartPage {
  GtkBox parent_instance;
  GCancellable *painting; /* Of the picture that is being made, or NULL. */
  GtkFlowBox *examples, *recent;
  GtkWidget *recent_section;
};

G_DEFINE_FINAL_TYPE(LashStartPage, lash_start_page, GTK_TYPE_BOX)

/* The button takes the focus, in place of the cell round it. */
static void add_button(GtkFlowBox *box, GtkWidget *button, const char *uri)
{
  gtk_actionable_set_action_target(GTK_ACTIONABLE(button), "s", uri);
  gtk_actionable_set_action_name(GTK_ACTIONABLE(button), "win.open-uri");
  gtk_flow_box_append(box, g_object_new(GTK_TYPE_FLOW_BOX_CHILD, "child", button, "focusable", FALSE, NULL));
}

static GtkWidget *new_line(const char *text, const char *style)
{
  GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "ellipsize", PANGO_ELLIPSIZE_MIDDLE,
                                  "max-width-chars", 20, NULL);
  gtk_widget_add_css_class(label, style);
  return label;
}

static void add_recent(LashStartPage *self, const char *uri)
{
  g_autoptr(GFile) file = g_file_new_for_uri(uri);
  g_autofree char *name = lash_chooser_display_name(file);
  g_autofree char *place = g_file_get_parse_name(file);
  g_autofree char *folder = g_path_get_dirname(place);
  GtkWidget *lines = gtk_box_new(GTK_ORIENTATION_VERTICAL, 2);
  gtk_box_append(GTK_BOX(lines), new_line(name, "heading"));
  gtk_box_append(GTK_BOX(lines), new_line(folder, "folder"));
  GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "child", lines, "tooltip-text", place, "css-classes",
                                   (const char *[]){"card", "recent", NULL}, NULL);
  lash_widgets_name(button, name);
  add_button(self->recent, button, uri);
}

static void fill_recent(LashStartPage *self)
{
  for (GtkFlowBoxChild *child; (child = gtk_flow_box_get_child_at_index(self->recent, 0));)
    gtk_flow_box_remove(self->recent, GTK_WIDGET(child));
  g_auto(GStrv) uris = g_settings_get_strv(lash_settings_get(), "recent-files");
  for (char **uri = uris; *uri; uri++)
    add_recent(self, *uri);
  gtk_widget_set_visible(self->recent_section, *uris != NULL);
}

static void fill_examples(LashStartPage *self)
{
  static const char *const names[] = {LASH_EXAMPLES};
  for (gsize i = 0; i < G_N_ELEMENTS(names); i++) {
    g_autofree char *uri = g_strconcat("resource:///org/lashline/Lashline/examples/", names[i], NULL);
    add_button(self->examples, lash_example_tile_new(uri), uri);
  }
}

static void paint_next(LashStartPage *self);

static void on_painted(GObject *source, GAsyncResult *result, gpointer tile)
{
  if (g_task_had_error(G_TASK(result)))
    return;
  LashStartPage *self = LASH_START_PAGE(gtk_widget_get_ancestor(tile, LASH_TYPE_START_PAGE));
  lash_example_tile_paint_finish(tile, result);
  g_clear_object(&self->painting);
  paint_next(self);
}

/* One at a time and only while the page is shown, so that the solver never has to share its core with them. */
static void paint_next(LashStartPage *self)
{
  if (self->painting || !gtk_widget_get_mapped(GTK_WIDGET(self)))
    return;
  GtkFlowBoxChild *child;
  for (int i = 0; (child = gtk_flow_box_get_child_at_index(self->examples, i)); i++) {
    LashExampleTile *tile = LASH_EXAMPLE_TILE(gtk_flow_box_child_get_child(child));
    if (lash_example_tile_get_theme(tile) != lash_style_get_theme()) {
      self->painting = g_cancellable_new();
      lash_example_tile_paint_async(tile, lash_style_get_theme(), self->painting, on_painted, tile);
      return;
    }
  }
}

static void lash_start_page_map(GtkWidget *widget)
{
  LashStartPage *self = LASH_START_PAGE(widget);
  if (!gtk_flow_box_get_child_at_index(self->examples, 0))
    fill_examples(self);
  fill_recent(self);
  GTK_WIDGET_CLASS(lash_start_page_parent_class)->map(widget);
  gtk_widget_grab_focus(gtk_flow_box_child_get_child(gtk_flow_box_get_child_at_index(self->examples, 0)));
  paint_next(self);
}

static void lash_start_page_unmap(GtkWidget *widget)
{
  LashStartPage *self = LASH_START_PAGE(widget);
  g_cancellable_cancel(self->painting);
  g_clear_object(&self->painting);
  GTK_WIDGET_CLASS(lash_start_page_parent_class)->unmap(widget);
}

static void on_recent_changed(LashStartPage *self)
{
  if (gtk_widget_get_mapped(GTK_WIDGET(self)))
    fill_recent(self);
}

static void lash_start_page_class_init(LashStartPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
  widget_class->map = lash_start_page_map;
  widget_class->unmap = lash_start_page_unmap;
  gtk_widget_class_set_template_from_resource(widget_class, "/org/lashline/Lashline/window/lash-start-page.ui");
  gtk_widget_class_bind_template_child(widget_class, LashStartPage, examples);
  gtk_widget_class_bind_template_child(widget_class, LashStartPage, recent);
  gtk_widget_class_bind_template_child(widget_class, LashStartPage, recent_section);
}

static void lash_start_page_init(LashStartPage *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
  AdwStyleManager *style = adw_style_manager_get_default();
  g_signal_connect_object(style, "notify::dark", G_CALLBACK(paint_next), self, G_CONNECT_SWAPPED);
  g_signal_connect_object(style, "notify::high-contrast", G_CALLBACK(paint_next), self, G_CONNECT_SWAPPED);
  g_signal_connect_object(lash_settings_get(), "changed::recent-files", G_CALLBACK(on_recent_changed), self,
                          G_CONNECT_SWAPPED);
}
