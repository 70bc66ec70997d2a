#include "app/help/lash-help-window.h"

#include "app/help/lash-markdown.h"
#include "app/lash-widgets.h"
#include "lash-bundled.h"

#define FOLDER "/org/lashline/Lashline/docs/"

struct _LashHelpWindow {
  AdwWindow parent_instance;
  char *anchor; /* The heading to scroll to once the page is laid out, or NULL. */
  GtkListBox *contents;
  GtkScrolledWindow *scroller;
  GtkBox *page;
};

static const char *const pages[] = {LASH_MANUAL_PAGES};

G_DEFINE_FINAL_TYPE(LashHelpWindow, lash_help_window, ADW_TYPE_WINDOW)

/* A resource's data ends in a NUL, and lasts as long as the program. */
static const char *page_text(int index)
{
  g_autofree char *path = g_strconcat(FOLDER, pages[index], NULL);
  g_autoptr(GBytes) bytes = g_resources_lookup_data(path, G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);
  return g_bytes_get_data(bytes, NULL);
}

static gboolean scroll_to_anchor(GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
  LashHelpWindow *self = LASH_HELP_WINDOW(widget);
  GtkWidget *heading = gtk_widget_get_first_child(GTK_WIDGET(self->page));
  while (heading && !g_str_equal(gtk_widget_get_name(heading), self->anchor))
    heading = gtk_widget_get_next_sibling(heading);
  if (heading && gtk_widget_get_height(heading) == 0)
    return G_SOURCE_CONTINUE;
  graphene_rect_t bounds;
  if (heading && gtk_widget_compute_bounds(heading, GTK_WIDGET(self->page), &bounds))
    gtk_adjustment_set_value(gtk_scrolled_window_get_vadjustment(self->scroller), bounds.origin.y);
  return G_SOURCE_REMOVE;
}

static gboolean follow_link(LashHelpWindow *self, const char *target)
{
  if (g_uri_peek_scheme(target))
    return GDK_EVENT_PROPAGATE;
  g_auto(GStrv) parts = g_strsplit(target, "#", 2);
  for (gsize i = 0; parts[0] && i < G_N_ELEMENTS(pages); i++) {
    if (g_str_equal(parts[0], pages[i]))
      gtk_list_box_select_row(self->contents, gtk_list_box_get_row_at_index(self->contents, (int)i));
  }
  if (parts[0] && parts[1]) {
    g_free(self->anchor);
    self->anchor = g_strdup(parts[1]);
    gtk_widget_add_tick_callback(GTK_WIDGET(self), scroll_to_anchor, NULL, NULL);
  }
  return GDK_EVENT_STOP;
}

static void on_page_selected(LashHelpWindow *self, GtkListBoxRow *row)
{
  if (!row)
    return;
  gtk_widget_grab_focus(GTK_WIDGET(row));
  lash_widgets_clear(self->page);
  lash_markdown_append(self->page, page_text(gtk_list_box_row_get_index(row)), FOLDER, G_CALLBACK(follow_link), self);
  gtk_adjustment_set_value(gtk_scrolled_window_get_vadjustment(self->scroller), 0);
}

/* Its first heading, without the marks round code. */
static char *page_title(int index)
{
  const char *heading = strstr(page_text(index), "# ");
  GString *title = heading ? g_string_new_len(heading + 2, strcspn(heading + 2, "\n")) : g_string_new(pages[index]);
  g_string_replace(title, "`", "", 0);
  return g_string_free(title, FALSE);
}

static void lash_help_window_finalize(GObject *object)
{
  g_free(LASH_HELP_WINDOW(object)->anchor);
  G_OBJECT_CLASS(lash_help_window_parent_class)->finalize(object);
}

static void lash_help_window_class_init(LashHelpWindowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
  G_OBJECT_CLASS(klass)->finalize = lash_help_window_finalize;
  gtk_widget_class_set_template_from_resource(widget_class, "/org/lashline/Lashline/window/lash-help-window.ui");
  gtk_widget_class_bind_template_child(widget_class, LashHelpWindow, contents);
  gtk_widget_class_bind_template_child(widget_class, LashHelpWindow, scroller);
  gtk_widget_class_bind_template_child(widget_class, LashHelpWindow, page);
  gtk_widget_class_bind_template_callback(widget_class, on_page_selected);
  gtk_widget_class_add_binding_action(widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
}

static void lash_help_window_init(LashHelpWindow *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
  for (int i = 0; i < (int)G_N_ELEMENTS(pages); i++) {
    g_autofree char *title = page_title(i);
    GtkWidget *label =
        g_object_new(GTK_TYPE_LABEL, "label", title, "xalign", 0.0, "wrap", TRUE, "max-width-chars", 22, NULL);
    gtk_list_box_append(self->contents, label);
    lash_widgets_name(gtk_widget_get_parent(label), title);
  }
  gtk_list_box_select_row(self->contents, gtk_list_box_get_row_at_index(self->contents, 0));
}

GtkWidget *lash_help_window_new(GtkApplication *application)
{
  return g_object_new(LASH_TYPE_HELP_WINDOW, "application", application, NULL);
}
