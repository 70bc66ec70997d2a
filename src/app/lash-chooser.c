#include "app/lash-chooser.h"

#include <glib/gi18n.h>

typedef struct {
  GtkFileChooserNative *chooser;
  GtkWidget *owner;
  char *extension; /* With its dot; NULL when opening. */
  LashChosen chosen;
  gpointer data;
} Request;

static void request_free(Request *request)
{
  g_signal_handlers_disconnect_by_data(request->owner, request);
  g_signal_handlers_disconnect_by_data(request->chooser, request);
  gtk_native_dialog_destroy(GTK_NATIVE_DIALOG(request->chooser));
  g_object_unref(request->chooser);
  g_free(request->extension);
  g_free(request);
}

/* Never onto a file that exists, since the user was not asked about replacing that one. */
static GFile *with_extension(GFile *file, const char *extension)
{
  g_autofree char *name = g_file_get_basename(file);
  if (!extension || strchr(name, '.'))
    return g_object_ref(file);
  g_autofree char *whole_name = g_strconcat(name, extension, NULL);
  g_autoptr(GFile) folder = g_file_get_parent(file);
  g_autoptr(GFile) whole = g_file_get_child(folder, whole_name);
  return g_object_ref(g_file_query_exists(whole, NULL) ? file : whole);
}

static void on_response(Request *request, int response)
{
  g_autoptr(GFile) picked =
      response == GTK_RESPONSE_ACCEPT ? gtk_file_chooser_get_file(GTK_FILE_CHOOSER(request->chooser)) : NULL;
  g_autoptr(GFile) file = picked ? with_extension(picked, request->extension) : NULL;
  Request answered = *request;
  request_free(request);
  answered.chosen(answered.owner, file, answered.data);
}

static Request *request_new(GtkWidget *owner, const char *title, GtkFileChooserAction action, LashChosen chosen,
                            gpointer data)
{
  Request *request = g_new0(Request, 1);
  *request = (Request){.owner = owner, .chosen = chosen, .data = data};
  request->chooser = gtk_file_chooser_native_new(title, GTK_WINDOW(gtk_widget_get_root(owner)), action, NULL, NULL);
  gtk_native_dialog_set_modal(GTK_NATIVE_DIALOG(request->chooser), TRUE);
  g_signal_connect_swapped(request->chooser, "response", G_CALLBACK(on_response), request);
  g_signal_connect_swapped(owner, "unrealize", G_CALLBACK(request_free), request);
  return request;
}

void lash_chooser_open(GtkWidget *owner, const char *title, const char *kind, const char *const *suffixes,
                       LashChosen chosen, gpointer data)
{
  Request *request = request_new(owner, title, GTK_FILE_CHOOSER_ACTION_OPEN, chosen, data);
  g_autoptr(GtkFileFilter) fitting = gtk_file_filter_new();
  gtk_file_filter_set_name(fitting, kind);
  for (; *suffixes; suffixes++)
    gtk_file_filter_add_suffix(fitting, *suffixes);
  g_autoptr(GtkFileFilter) all = gtk_file_filter_new();
  gtk_file_filter_set_name(all, _("All files"));
  gtk_file_filter_add_pattern(all, "*");
  gtk_file_chooser_add_filter(GTK_FILE_CHOOSER(request->chooser), fitting);
  gtk_file_chooser_add_filter(GTK_FILE_CHOOSER(request->chooser), all);
  gtk_native_dialog_show(GTK_NATIVE_DIALOG(request->chooser));
}

void lash_chooser_save(GtkWidget *owner, const char *title, const char *name, GFile *beside, LashChosen chosen,
                       gpointer data)
{
  Request *request = request_new(owner, title, GTK_FILE_CHOOSER_ACTION_SAVE, chosen, data);
  request->extension = g_strdup(strrchr(name, '.'));
  g_autoptr(GFile) folder = beside ? g_file_get_parent(beside) : NULL;
  if (folder && g_file_query_exists(folder, NULL))
    gtk_file_chooser_set_current_folder(GTK_FILE_CHOOSER(request->chooser), folder, NULL);
  gtk_file_chooser_set_current_name(GTK_FILE_CHOOSER(request->chooser), name);
  gtk_native_dialog_show(GTK_NATIVE_DIALOG(request->chooser));
}

char *lash_chooser_display_name(GFile *file)
{
  g_autofree char *name = g_file_get_basename(file);
  return g_filename_display_name(name ? name : "");
}
