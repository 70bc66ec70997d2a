/* What a desktop makes of the icons, and of the MIME type in the file that the first argument names. */
#include "lash-config.h"

#include <gdk-pixbuf/gdk-pixbuf.h>
#include <gio/gio.h>

static void test_icons_load(void)
{
  const char *icons[] = {LASH_APP_ID ".svg", LASH_APP_ID "-symbolic.svg", NULL};
  for (const char **icon = icons; *icon != NULL; icon++) {
    g_autoptr(GError) error = NULL;
    g_autoptr(GdkPixbufLoader) loader = gdk_pixbuf_loader_new_with_type("svg", &error);
    g_assert_no_error(error);
    g_autofree char *svg = NULL;
    g_assert_true(
        g_file_get_contents(g_test_get_filename(G_TEST_DIST, "..", "data", "icons", *icon, NULL), &svg, NULL, NULL));
    g_assert_true(gdk_pixbuf_loader_write(loader, (const guchar *)svg, strlen(svg), NULL));
    gdk_pixbuf_loader_close(loader, &error);
    g_assert_no_error(error);
    g_assert_cmpint(gdk_pixbuf_get_width(gdk_pixbuf_loader_get_pixbuf(loader)), ==,
                    g_str_has_suffix(*icon, "-symbolic.svg") ? 16 : 128);
  }
}

static void test_mime_type(gconstpointer definition)
{
  g_autofree char *database = g_build_filename(g_get_user_data_dir(), "mime", NULL);
  g_autoptr(GFile) packages = g_file_new_build_filename(database, "packages", NULL);
  g_autoptr(GFile) source = g_file_new_for_path(definition);
  g_autoptr(GFile) copy = g_file_get_child(packages, LASH_APP_ID ".xml");
  g_assert_true(g_file_make_directory_with_parents(packages, NULL, NULL));
  g_assert_true(g_file_copy(source, copy, G_FILE_COPY_NONE, NULL, NULL, NULL, NULL));
  g_autoptr(GSubprocess) update =
      g_subprocess_new(G_SUBPROCESS_FLAGS_NONE, NULL, "update-mime-database", database, NULL);
  g_assert_true(g_subprocess_wait_check(update, NULL, NULL));

  g_content_type_set_mime_dirs((const char *[]){database, NULL});
  const char *project = "{\n  \"format\": \"lashline\",\n";
  g_autofree char *by_name = g_content_type_guess("gearbox.lash", NULL, 0, NULL);
  g_autofree char *by_contents = g_content_type_guess(NULL, (const guchar *)project, strlen(project), NULL);
  g_assert_cmpstr(by_name, ==, "application/x-lashline");
  g_assert_cmpstr(by_contents, ==, "application/x-lashline");
}

int main(int argc, char **argv)
{
  g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_assert_cmpint(argc, ==, 2);
  g_test_add_data_func("/desktop/mime-type", argv[1], test_mime_type);
  g_test_add_func("/desktop/icons-load", test_icons_load);
  return g_test_run();
}
