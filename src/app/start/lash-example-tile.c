#include "app/start/lash-example-tile.h"

#include "app/files/lash-example.h"
#include "app/lash-widgets.h"
#include "draw/lash-render.h"
#include "formats/lash-file.h"

/* The size at which the view is laid out, and how much smaller its picture is. */
#define VIEW_WIDTH 560
#define VIEW_HEIGHT 290
#define SHRINK 0.5
#define SHARE_OF_RUN 0.4

struct _LashExampleTile {
  GtkButton parent_instance;
  LashDocument *document;
  const LashTheme *theme;
  GtkPicture *picture;
  GtkLabel *title;
};

/* The thread may be the last to let go of its task, so the task must not hold the widget. */
typedef struct {
  LashDocument *document;
  const LashTheme *theme;
  double scale;
} Order;

G_DEFINE_FINAL_TYPE(LashExampleTile, lash_example_tile, GTK_TYPE_BUTTON)

GtkWidget *lash_example_tile_new(const char *uri)
{
  LashExampleTile *self = g_object_new(LASH_TYPE_EXAMPLE_TILE, NULL);
  g_autoptr(GFile) file = g_file_new_for_uri(uri);
  g_autoptr(GError) error = NULL;
  self->document = lash_file_load(file, NULL, NULL, &error);
  if (self->document)
    lash_example_translate(self->document);
  const char *title =
      self->document ? lash_value_text(lash_document_section(self->document, LASH_SECTION_TITLE)) : error->message;
  gtk_label_set_text(self->title, title);
  lash_widgets_name(GTK_WIDGET(self), title);
  return GTK_WIDGET(self);
}

const LashTheme *lash_example_tile_get_theme(LashExampleTile *self)
{
  return self->theme;
}

static void paint_in_thread(GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  const Order *order = data;
  g_autoptr(LashMachine) machine = order->document ? lash_machine_new(order->document) : NULL;
  cairo_surface_t *image = NULL;
  if (machine) {
    LashRenderOptions options = {
        LASH_VIEW_PHYSICAL, SHARE_OF_RUN * machine->stop, VIEW_WIDTH, VIEW_HEIGHT, order->theme, .thumbnail = true};
    image = lash_render_image(machine, &options, order->scale, NULL);
  }
  g_task_return_pointer(task, image, (GDestroyNotify)cairo_surface_destroy);
}

static void order_free(gpointer data)
{
  g_clear_pointer(&((Order *)data)->document, lash_document_unref);
  g_free(data);
}

void lash_example_tile_paint_async(LashExampleTile *self, const LashTheme *theme, GCancellable *cancellable,
                                   GAsyncReadyCallback callback, gpointer data)
{
  Order order = {self->document ? lash_document_ref(self->document) : NULL, theme,
                 SHRINK * gtk_widget_get_scale_factor(GTK_WIDGET(self))};
  g_autoptr(GTask) task = g_task_new(NULL, cancellable, callback, data);
  g_task_set_task_data(task, g_memdup2(&order, sizeof order), order_free);
  g_task_run_in_thread(task, paint_in_thread);
}

void lash_example_tile_paint_finish(LashExampleTile *self, GAsyncResult *result)
{
  cairo_surface_t *image = g_task_propagate_pointer(G_TASK(result), NULL);
  g_autoptr(GdkTexture) texture = image ? lash_widgets_texture(image) : NULL;
  gtk_picture_set_paintable(self->picture, GDK_PAINTABLE(texture));
  self->theme = ((const Order *)g_task_get_task_data(G_TASK(result)))->theme;
}

static void lash_example_tile_finalize(GObject *object)
{
  g_clear_pointer(&LASH_EXAMPLE_TILE(object)->document, lash_document_unref);
  G_OBJECT_CLASS(lash_example_tile_parent_class)->finalize(object);
}

static void lash_example_tile_class_init(LashExampleTileClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
  G_OBJECT_CLASS(klass)->finalize = lash_example_tile_finalize;
  gtk_widget_class_set_template_from_resource(widget_class, "/org/lashline/Lashline/window/lash-example-tile.ui");
  gtk_widget_class_bind_template_child(widget_class, LashExampleTile, picture);
  gtk_widget_class_bind_template_child(widget_class, LashExampleTile, title);
}

static void lash_example_tile_init(LashExampleTile *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
}
