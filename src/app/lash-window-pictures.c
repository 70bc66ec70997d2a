/* Each view as a picture for a report: in the light colours, whatever the desktop's style. */
#include "app/lash-window-private.h"

#include "app/lash-widgets.h"
#include "draw/lash-render.h"

#include <glib/gi18n.h>

#define CLIPBOARD_SCALE 2
#define LEAST_WIDTH 900
#define LEAST_HEIGHT 400

static const LashTheme *paint_paper(cairo_t *cr)
{
  const LashTheme *theme = lash_theme_get(false, false);
  lash_colour_use(cr, theme->paper, 1);
  cairo_paint(cr);
  return theme;
}

static void paint_physical(cairo_t *cr, double width, double height, gpointer view)
{
  lash_physical_view_draw(view, cr, paint_paper(cr), width, height);
}

static void paint_plots(cairo_t *cr, double width, double height, gpointer view)
{
  lash_plot_view_draw(view, cr, paint_paper(cr), width, height);
}

/* A target is a view's name, which for a file is followed by its extension. The schematic is drawn whole; the other
 * two are drawn as they stand. */
static bool is_schematic(const char *target)
{
  return g_str_has_prefix(target, "schematic");
}

static LashPicture picture_of(LashWindow *self, const char *target)
{
  bool plots = g_str_has_prefix(target, "plots");
  GtkWidget *view = plots ? GTK_WIDGET(self->plots) : GTK_WIDGET(self->physical);
  return (LashPicture){MAX(gtk_widget_get_width(view), LEAST_WIDTH), MAX(gtk_widget_get_height(view), LEAST_HEIGHT),
                       plots ? paint_plots : paint_physical, view};
}

static void on_place_chosen(GtkWidget *owner, GFile *file, gpointer target)
{
  LashWindow *self = LASH_WINDOW(owner);
  if (!file)
    return;
  g_autoptr(GError) error = NULL;
  const char *path = g_file_peek_path(file);
  if (!path) {
    g_set_error_literal(&error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED, _("Pictures can only go to local folders."));
  } else if (is_schematic(target)) {
    g_autoptr(LashMachine) machine = lash_machine_new(lash_project_get_document(self->project));
    lash_render_save(machine, &(LashRenderOptions){LASH_VIEW_SCHEMATIC}, path, &error);
  } else {
    LashPicture picture = picture_of(self, target);
    lash_picture_save(&picture, path, &error);
  }
  lash_window_report_export(self, file, error);
}

static void activate_export_picture(GSimpleAction *action, GVariant *parameter, gpointer self)
{
  const char *target = g_intern_string(g_variant_get_string(parameter, NULL));
  g_autofree char *ending = g_strconcat("-", target, NULL);
  lash_window_choose_export(self, ending, on_place_chosen, target);
}

static cairo_surface_t *make_image(LashWindow *self, const char *target)
{
  if (is_schematic(target)) {
    g_autoptr(LashMachine) machine = lash_machine_new(lash_project_get_document(self->project));
    return lash_render_image(machine, &(LashRenderOptions){LASH_VIEW_SCHEMATIC}, CLIPBOARD_SCALE, NULL);
  }
  LashPicture picture = picture_of(self, target);
  return lash_picture_to_image(&picture, CLIPBOARD_SCALE);
}

static void activate_copy_picture(GSimpleAction *action, GVariant *target, gpointer data)
{
  LashWindow *self = data;
  g_autoptr(GdkTexture) texture = lash_widgets_texture(make_image(self, g_variant_get_string(target, NULL)));
  gdk_clipboard_set_texture(gtk_widget_get_clipboard(GTK_WIDGET(self)), texture);
  lash_project_notify(self->project, _("The picture is on the clipboard"));
}

void lash_window_add_picture_actions(LashWindow *self)
{
  static const GActionEntry entries[] = {
      {"export-picture", activate_export_picture, "s"},
      {"copy-picture", activate_copy_picture, "s"},
  };
  g_action_map_add_action_entries(G_ACTION_MAP(self), entries, G_N_ELEMENTS(entries), self);
}
