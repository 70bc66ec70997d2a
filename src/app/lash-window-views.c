/* The window's actions on what is shown, on playback, and on the history. */
#include "app/lash-window-private.h"

#define VIEW_STATE_KEY "shown"

static bool is_on(LashWindow *self, const char *action)
{
  g_autoptr(GVariant) state = g_action_group_get_action_state(G_ACTION_GROUP(self), action);
  return g_variant_get_boolean(state);
}

/* The palette goes with the views, since nothing can be dropped without them. */
static void show_workbench(LashWindow *self)
{
  bool enlarged = is_on(self, "enlarge-results");
  gtk_widget_set_visible(GTK_WIDGET(self->views), !enlarged);
  gtk_widget_set_visible(GTK_WIDGET(self->palette_clamp), !enlarged && is_on(self, "show-palette"));
}

static void change_workbench(GSimpleAction *action, GVariant *state, gpointer data)
{
  g_simple_action_set_state(action, state);
  show_workbench(data);
}

static void show_views(LashWindow *self, const char *shown)
{
  g_action_group_change_action_state(G_ACTION_GROUP(self), "enlarge-results", g_variant_new_boolean(FALSE));
  bool schematic = g_strcmp0(shown, "physical") != 0, physical = g_strcmp0(shown, "schematic") != 0;
  gtk_widget_set_visible(GTK_WIDGET(self->schematic), schematic);
  gtk_widget_set_visible(GTK_WIDGET(self->physical), physical);
  GAction *action = g_action_map_lookup_action(G_ACTION_MAP(self), "view");
  g_simple_action_set_state(G_SIMPLE_ACTION(action), g_variant_new_string(schematic && physical ? "both" : shown));
}

static void restore_views(LashWindow *self)
{
  LashValue *state = lash_document_section(lash_project_get_document(self->project), LASH_SECTION_VIEW);
  show_views(self, lash_value_text(lash_value_get(state, VIEW_STATE_KEY)));
}

static void change_view(GSimpleAction *action, GVariant *state, gpointer data)
{
  LashWindow *self = data;
  const char *shown = g_variant_get_string(state, NULL);
  show_views(self, shown);
  lash_project_set_view_state(self->project, VIEW_STATE_KEY,
                              g_str_equal(shown, "both") ? NULL : lash_value_new_text(shown));
}

static void follow_mode(LashWindow *self)
{
  bool live = lash_playback_get_mode(self->playback) == LASH_MODE_LIVE;
  GAction *action = g_action_map_lookup_action(G_ACTION_MAP(self), "mode");
  g_simple_action_set_state(G_SIMPLE_ACTION(action), g_variant_new_string(live ? "live" : "replay"));
}

static void change_mode(GSimpleAction *action, GVariant *state, gpointer data)
{
  bool live = g_str_equal(g_variant_get_string(state, NULL), "live");
  lash_playback_set_mode(LASH_WINDOW(data)->playback, live ? LASH_MODE_LIVE : LASH_MODE_REPLAY);
}

static void change_inspector(GSimpleAction *action, GVariant *shown, gpointer data)
{
  g_simple_action_set_state(action, shown);
  gtk_widget_set_visible(GTK_WIDGET(LASH_WINDOW(data)->inspector_bin), g_variant_get_boolean(shown));
}

static void activate_undo(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  lash_window_finish_typing(data);
  lash_project_undo(LASH_WINDOW(data)->project);
}

static void activate_redo(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  lash_project_redo(LASH_WINDOW(data)->project);
}

static void activate_start_page(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  lash_window_show_editor(data, false);
}

static void activate_editor(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  lash_window_show_editor(data, LASH_WINDOW(data)->has_project);
}

static void activate_find_block(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  LashWindow *self = data;
  g_action_group_change_action_state(G_ACTION_GROUP(self), "enlarge-results", g_variant_new_boolean(FALSE));
  g_action_group_change_action_state(G_ACTION_GROUP(self), "show-palette", g_variant_new_boolean(TRUE));
  if (gtk_widget_get_mapped(self->editor))
    lash_palette_focus_search(self->palette);
}

static void activate_focus_values(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  LashWindow *self = data;
  g_action_group_change_action_state(G_ACTION_GROUP(self), "show-inspector", g_variant_new_boolean(TRUE));
  if (gtk_widget_get_mapped(self->editor))
    lash_inspector_focus_values(self->inspector);
}

static void activate_focus_views(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  LashWindow *self = data;
  gtk_window_set_focus(GTK_WINDOW(self), NULL);
  gtk_widget_child_focus(GTK_WIDGET(self->views), GTK_DIR_TAB_FORWARD);
}

static void activate_play(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  LashPlayback *playback = LASH_WINDOW(data)->playback;
  lash_playback_set_playing(playback, !lash_playback_get_playing(playback));
}

static void activate_restart(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  lash_playback_restart(LASH_WINDOW(data)->playback);
}

static void activate_step_contact(GSimpleAction *action, GVariant *direction, gpointer data)
{
  lash_playback_step_contact(LASH_WINDOW(data)->playback, g_variant_get_int32(direction));
}

static void activate_sweep(GSimpleAction *action, GVariant *name, gpointer data)
{
  lash_analysis_tabs_sweep(LASH_WINDOW(data)->tabs, g_variant_get_string(name, NULL));
}

/* Made when it is asked for: GTK's own help overlay would be built with every window. */
static void activate_shortcuts(GSimpleAction *action, GVariant *parameter, gpointer self)
{
  g_autoptr(GtkBuilder) builder = gtk_builder_new_from_resource("/org/lashline/Lashline/window/lash-shortcuts.ui");
  GtkWindow *window = GTK_WINDOW(gtk_builder_get_object(builder, "help_overlay"));
  gtk_window_set_transient_for(window, self);
  gtk_window_set_destroy_with_parent(window, TRUE);
  gtk_window_present(window);
}

void lash_window_add_view_actions(LashWindow *self)
{
  static const GActionEntry entries[] = {
      {"view", NULL, "s", "'both'", change_view},
      {"mode", NULL, "s", "'replay'", change_mode},
      {"show-palette", NULL, NULL, "true", change_workbench},
      {"show-inspector", NULL, NULL, "true", change_inspector},
      {"enlarge-results", NULL, NULL, "false", change_workbench},
      {"undo", activate_undo},
      {"redo", activate_redo},
      {"start-page", activate_start_page},
      {"editor", activate_editor},
      {"find-block", activate_find_block},
      {"focus-values", activate_focus_values},
      {"focus-views", activate_focus_views},
      {"play", activate_play},
      {"restart", activate_restart},
      {"step-contact", activate_step_contact, "i"},
      {"shortcuts", activate_shortcuts},
      {"sweep", activate_sweep, "s"},
  };
  g_action_map_add_action_entries(G_ACTION_MAP(self), entries, G_N_ELEMENTS(entries), self);
  g_signal_connect_swapped(self->project, "replaced", G_CALLBACK(restore_views), self);
  g_signal_connect_swapped(self->playback, "notify::live", G_CALLBACK(follow_mode), self);
}
