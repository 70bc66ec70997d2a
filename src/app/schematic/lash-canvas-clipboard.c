/* The clipboard holds a fragment as the text of a project, so it passes between windows, and through any editor. */
#include "app/schematic/lash-canvas.h"

#include "draw/schematic/lash-layout.h"
#include "edit/lash-fragment.h"
#include "formats/lash-project-file.h"

#include <glib/gi18n.h>

static LashDocument *extract_selection(LashCanvas *self)
{
  g_autoptr(LashDocument) document = lash_canvas_begin_edit(self);
  LashDocument *fragment = lash_fragment_extract(document, lash_project_get_selection(self->project));
  for (int i = 0; i < lash_document_n_notes(document); i++) {
    if (gtk_bitset_contains(self->notes, i))
      lash_document_add_note(fragment, lash_document_note(document, i));
  }
  return fragment;
}

void lash_canvas_copy(LashCanvas *self)
{
  g_autoptr(LashDocument) fragment = extract_selection(self);
  g_autoptr(GBytes) bytes = lash_project_file_write(fragment);
  g_autofree char *text = g_strndup(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
  gdk_clipboard_set_text(gtk_widget_get_clipboard(GTK_WIDGET(self)), text);
}

static void add_fragment(LashCanvas *self, const LashDocument *fragment, double dx, double dy, const char *name)
{
  g_autoptr(LashDocument) document = lash_canvas_begin_edit(self);
  if (lash_document_n_blocks(document) + lash_document_n_blocks(fragment) > LASH_MAX_BLOCKS) {
    lash_project_notify(self->project, _("That would make more blocks than a project can hold."));
    return;
  }
  g_auto(GStrv) ids = lash_arrange_paste(document, fragment, dx, dy);
  int n_notes = lash_document_n_notes(fragment), first_note = lash_document_n_notes(document) - n_notes;
  g_autoptr(GtkBitset) notes = gtk_bitset_new_range(first_note, n_notes);
  lash_canvas_commit(self, g_steal_pointer(&document), name, NULL);
  lash_canvas_select_all_of(self, (const char *const *)ids, notes);
  lash_canvas_reveal_selection(self);
}

void lash_canvas_duplicate(LashCanvas *self)
{
  g_autoptr(LashDocument) fragment = extract_selection(self);
  add_fragment(self, fragment, lash_document_n_blocks(fragment) == 0 ? 2 * LASH_GRID : 0, 2 * LASH_GRID,
               _("Duplicate"));
}

static void on_text_read(GObject *clipboard, GAsyncResult *result, gpointer data)
{
  g_autoptr(LashCanvas) self = data;
  g_autofree char *text = gdk_clipboard_read_text_finish(GDK_CLIPBOARD(clipboard), result, NULL);
  g_autoptr(LashDocument) fragment = text ? lash_project_file_read(text, -1, NULL) : NULL;
  if (!gtk_widget_get_root(GTK_WIDGET(self)))
    return;
  if (!fragment) {
    lash_project_notify(self->project, _("The clipboard holds no blocks."));
    return;
  }
  lash_layout_pin(fragment);
  LashBox extent = lash_arrange_extent(fragment, NULL), place = self->asked_place;
  add_fragment(self, fragment, place.x - extent.x - extent.width / 2, place.y - extent.y - extent.height / 2,
               _("Paste"));
}

void lash_canvas_paste(LashCanvas *self)
{
  self->asked_place = lash_canvas_place_of_interest(self);
  gdk_clipboard_read_text_async(gtk_widget_get_clipboard(GTK_WIDGET(self)), NULL, on_text_read, g_object_ref(self));
}
