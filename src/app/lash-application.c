#include "app/lash-application.h"

#include "app/files/lash-recovery.h"
#include "app/help/lash-help-window.h"
#include "app/lash-settings.h"
#include "app/lash-window.h"
#include "lash-config.h"

#include <glib/gi18n.h>

#define STYLE_FOLDER "/org/lashline/Lashline/css/"

struct _LashApplication {
  AdwApplication parent_instance;
};

G_DEFINE_FINAL_TYPE(LashApplication, lash_application, ADW_TYPE_APPLICATION)

static const struct {
  const char *action;
  const char *keys[3];
} accelerators[] = {
    {"app.new-window", {"<Control><Shift>n"}},
    {"app.quit", {"<Control>q"}},
    {"app.help", {"F1"}},
    {"window.close", {"<Control>w"}},
    {"win.shortcuts", {"<Control>question"}},
    {"win.new", {"<Control>n"}},
    {"win.open", {"<Control>o"}},
    {"win.start-page", {"<Control><Shift>o"}},
    {"win.save", {"<Control>s"}},
    {"win.save-as", {"<Control><Shift>s"}},
    {"win.undo", {"<Control>z"}},
    {"win.redo", {"<Control><Shift>z", "<Control>y"}},
    {"win.find-block", {"<Control>f"}},
    {"win.focus-values", {"<Control>e"}},
    {"win.focus-views", {"<Control>m"}},
    {"win.view::schematic", {"<Alt>1"}},
    {"win.view::physical", {"<Alt>2"}},
    {"win.view::both", {"<Alt>3"}},
    {"win.mode::replay", {"<Alt>4"}},
    {"win.mode::live", {"<Alt>5"}},
    {"win.show-palette", {"F9"}},
    {"win.show-inspector", {"<Shift>F9"}},
    {"win.play", {"<Control>space"}},
    {"win.restart", {"<Control>r"}},
    {"win.step-contact(-1)", {"<Alt>Left"}},
    {"win.step-contact(1)", {"<Alt>Right"}},
};

/* The window that holds the file, or with NULL a vacant one; NULL if there is none. */
static LashWindow *find_window(GtkApplication *application, GFile *file)
{
  for (GList *link = gtk_application_get_windows(application); link; link = link->next) {
    if (!LASH_IS_WINDOW(link->data))
      continue;
    GFile *held = lash_window_get_file(link->data);
    if (file ? held && g_file_equal(held, file) : lash_window_is_vacant(link->data))
      return link->data;
  }
  return NULL;
}

static LashWindow *vacant_window(GtkApplication *application)
{
  LashWindow *window = find_window(application, NULL);
  return window ? window : lash_window_new(application);
}

static void lash_application_activate(GApplication *application)
{
  LashWindow *window = vacant_window(GTK_APPLICATION(application));
  gtk_window_present(GTK_WINDOW(window));
  lash_recovery_offer(window);
}

static void lash_application_open(GApplication *application, GFile **files, int n_files, const char *hint)
{
  LashWindow *window = NULL;
  for (int i = 0; i < n_files; i++) {
    window = find_window(GTK_APPLICATION(application), files[i]);
    bool is_open = window != NULL;
    if (!is_open)
      window = vacant_window(GTK_APPLICATION(application));
    /* First, so that a table's dialog comes above it. */
    gtk_window_present(GTK_WINDOW(window));
    if (!is_open)
      lash_window_open(window, files[i]);
  }
  if (window)
    lash_recovery_offer(window);
}

static void activate_new_window(GSimpleAction *action, GVariant *parameter, gpointer self)
{
  gtk_window_present(GTK_WINDOW(lash_window_new(self)));
}

/* Each window asks about its own unsaved work, and the application ends with the last of them. */
static void activate_quit(GSimpleAction *action, GVariant *parameter, gpointer self)
{
  g_autoptr(GList) windows = g_list_copy(gtk_application_get_windows(self));
  for (GList *link = windows; link; link = link->next)
    gtk_window_close(link->data);
}

static void activate_help(GSimpleAction *action, GVariant *parameter, gpointer self)
{
  GList *link = gtk_application_get_windows(self);
  while (link && !LASH_IS_HELP_WINDOW(link->data))
    link = link->next;
  gtk_window_present(link ? link->data : GTK_WINDOW(lash_help_window_new(self)));
}

static void activate_about(GSimpleAction *action, GVariant *parameter, gpointer self)
{
  adw_show_about_window(gtk_application_get_active_window(self), "application-name", "Lashline", "application-icon",
                        LASH_APP_ID, "version", LASH_VERSION, "comments",
                        _("Simulates machines that move along a line or about an axis, above all with backlash. "
                          "Its translations are model-written."),
                        NULL);
}

static void follow_colour_scheme(LashApplication *self)
{
  g_autofree char *scheme = g_settings_get_string(lash_settings_get(), "color-scheme");
  adw_style_manager_set_color_scheme(adw_style_manager_get_default(),
                                     g_str_equal(scheme, "dark")    ? ADW_COLOR_SCHEME_FORCE_DARK
                                     : g_str_equal(scheme, "light") ? ADW_COLOR_SCHEME_FORCE_LIGHT
                                                                    : ADW_COLOR_SCHEME_DEFAULT);
}

static void load_style_sheets(void)
{
  g_auto(GStrv) names = g_resources_enumerate_children(STYLE_FOLDER, G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);
  for (char **name = names; *name; name++) {
    g_autofree char *path = g_strconcat(STYLE_FOLDER, *name, NULL);
    g_autoptr(GtkCssProvider) provider = gtk_css_provider_new();
    gtk_css_provider_load_from_resource(provider, path);
    gtk_style_context_add_provider_for_display(gdk_display_get_default(), GTK_STYLE_PROVIDER(provider),
                                               GTK_STYLE_PROVIDER_PRIORITY_APPLICATION);
  }
}

static void lash_application_startup(GApplication *application)
{
  static const GActionEntry entries[] = {
      {"new-window", activate_new_window},
      {"quit", activate_quit},
      {"help", activate_help},
      {"about", activate_about},
  };
  G_APPLICATION_CLASS(lash_application_parent_class)->startup(application);
  gtk_window_set_default_icon_name(LASH_APP_ID);
  load_style_sheets();
  g_action_map_add_action_entries(G_ACTION_MAP(application), entries, G_N_ELEMENTS(entries), application);
  for (gsize i = 0; i < G_N_ELEMENTS(accelerators); i++)
    gtk_application_set_accels_for_action(GTK_APPLICATION(application), accelerators[i].action, accelerators[i].keys);

  g_autoptr(GAction) scheme = g_settings_create_action(lash_settings_get(), "color-scheme");
  g_action_map_add_action(G_ACTION_MAP(application), scheme);
  g_signal_connect_object(lash_settings_get(), "changed::color-scheme", G_CALLBACK(follow_colour_scheme), application,
                          G_CONNECT_SWAPPED);
  follow_colour_scheme(LASH_APPLICATION(application));
}

static int lash_application_handle_local_options(GApplication *application, GVariantDict *options)
{
  if (!g_variant_dict_contains(options, "version"))
    return -1;
  g_print("lashline %s\n", LASH_VERSION);
  return EXIT_SUCCESS;
}

static void lash_application_class_init(LashApplicationClass *klass)
{
  GApplicationClass *application_class = G_APPLICATION_CLASS(klass);
  application_class->startup = lash_application_startup;
  application_class->activate = lash_application_activate;
  application_class->open = lash_application_open;
  application_class->handle_local_options = lash_application_handle_local_options;
}

static void lash_application_init(LashApplication *self)
{
  g_application_set_option_context_parameter_string(G_APPLICATION(self), _("[FILE…]"));
  g_application_add_main_option(G_APPLICATION(self), "version", 0, G_OPTION_FLAG_NONE, G_OPTION_ARG_NONE,
                                _("Show the version"), NULL);
}

LashApplication *lash_application_new(void)
{
  return g_object_new(LASH_TYPE_APPLICATION, "application-id", LASH_APP_ID, "flags", G_APPLICATION_HANDLES_OPEN, NULL);
}
