#include "app/files/lash-recovery.h"

#include "app/lash-widgets.h"

#include <glib/gi18n.h>

static void recover(LashWindow *asker, LashDraft *draft)
{
  g_autoptr(GError) error = NULL;
  bool superseded =
      lash_draft_is_of(draft, lash_window_get_file(asker)) && !lash_project_is_modified(lash_window_get_project(asker));
  LashWindow *window = lash_window_is_vacant(asker) || superseded
                           ? asker
                           : lash_window_new(gtk_window_get_application(GTK_WINDOW(asker)));
  gtk_window_present(GTK_WINDOW(window));
  if (!lash_window_recover(window, draft, &error))
    lash_widgets_tell(GTK_WIDGET(window), _("The work could not be recovered"), error->message);
}

static void on_response(AdwMessageDialog *dialog, const char *response, LashWindow *window)
{
  g_autoptr(GPtrArray) orphans = g_object_steal_data(G_OBJECT(dialog), "orphans");
  for (guint i = 0; orphans && i < orphans->len; i++) {
    if (g_str_equal(response, "recover"))
      recover(window, orphans->pdata[i]);
    else if (g_str_equal(response, "discard"))
      lash_draft_discard(orphans->pdata[i]);
  }
}

void lash_recovery_offer(LashWindow *window)
{
  g_autoptr(GPtrArray) orphans = lash_draft_find_orphans();
  if (orphans->len == 0)
    return;
  g_autoptr(GString) body = g_string_new(_("Lashline ended before this was saved:"));
  for (guint i = 0; i < orphans->len; i++) {
    g_autofree char *description = lash_draft_describe(orphans->pdata[i]);
    g_string_append_printf(body, "\n%s", description);
  }

  AdwMessageDialog *dialog =
      ADW_MESSAGE_DIALOG(adw_message_dialog_new(GTK_WINDOW(window), _("Recover unsaved work?"), body->str));
  adw_message_dialog_add_responses(dialog, "later", _("_Not Now"), "discard", _("_Discard"), "recover", _("_Recover"),
                                   NULL);
  adw_message_dialog_set_response_appearance(dialog, "discard", ADW_RESPONSE_DESTRUCTIVE);
  adw_message_dialog_set_response_appearance(dialog, "recover", ADW_RESPONSE_SUGGESTED);
  adw_message_dialog_set_default_response(dialog, "recover");
  adw_message_dialog_set_close_response(dialog, "later");
  g_object_set_data_full(G_OBJECT(dialog), "orphans", g_steal_pointer(&orphans), (GDestroyNotify)g_ptr_array_unref);
  g_signal_connect_object(dialog, "response", G_CALLBACK(on_response), window, 0);
  gtk_window_present(GTK_WINDOW(dialog));
}
