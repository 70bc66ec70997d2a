#include "app/lash-application.h"
#include "lash-config.h"

#include <glib/gi18n.h>
#include <locale.h>

/* The path, from the program's own folder; NULL if nothing is there. */
static char *find_beside_program(const char *relative)
{
  g_autofree char *program = g_file_read_link("/proc/self/exe", NULL);
  g_autofree char *folder = g_path_get_dirname(program ? program : ".");
  g_autofree char *path = g_build_filename(folder, relative, NULL);
  return g_file_test(path, G_FILE_TEST_EXISTS) ? g_steal_pointer(&path) : NULL;
}

/* The program runs from its build folder, and from a prefix that the desktop doesn't know of. */
static void find_data(void)
{
  g_autofree char *built_schemas = find_beside_program("../../data/gschemas.compiled");
  g_autofree char *schemas =
      built_schemas ? g_path_get_dirname(built_schemas) : find_beside_program("../share/glib-2.0/schemas");
  if (schemas)
    g_setenv("GSETTINGS_SCHEMA_DIR", schemas, FALSE);
  g_autofree char *built_translations = built_schemas ? find_beside_program("../../po") : NULL;
  bindtextdomain(GETTEXT_PACKAGE, built_translations ? built_translations : LASH_LOCALE_DIR);
}

int main(int argc, char **argv)
{
  setlocale(LC_ALL, "");
  find_data();
  bind_textdomain_codeset(GETTEXT_PACKAGE, "UTF-8");
  textdomain(GETTEXT_PACKAGE);
  g_set_application_name("Lashline");
  g_autoptr(LashApplication) application = lash_application_new();
  return g_application_run(G_APPLICATION(application), argc, argv);
}
