#include "support/lash-test.h"

#include "formats/lash-file.h"
#include "formats/lash-project-file.h"

LashValue *lash_test_value(const char *json)
{
  g_autofree char *text = g_strdelimit(g_strdup(json), "'", '"');
  g_autoptr(GError) error = NULL;
  LashValue *value = lash_json_read(text, -1, &error);
  g_assert_no_error(error);
  return value;
}

char *lash_test_project_text(const char *keys)
{
  return g_strdelimit(g_strdup_printf("{'format': 'lashline', 'version': 1, %s}", keys), "'", '"');
}

static LashDocument *G_GNUC_PRINTF(1, 0) read_document(const char *format, va_list arguments)
{
  g_autofree char *keys = g_strdup_vprintf(format, arguments);
  g_autofree char *text = lash_test_project_text(keys);
  g_autoptr(GError) error = NULL;
  LashDocument *document = lash_project_file_read(text, -1, &error);
  g_assert_no_error(error);
  return document;
}

static LashMachine *make_machine(LashDocument *document)
{
  LashMachine *machine = lash_machine_new(document);
  g_autoptr(GError) error = NULL;
  lash_problems_check(machine->problems, &error);
  g_assert_no_error(error);
  return machine;
}

LashDocument *lash_test_document(const char *format, ...)
{
  va_list arguments;
  va_start(arguments, format);
  LashDocument *document = read_document(format, arguments);
  va_end(arguments);
  return document;
}

LashMachine *lash_test_machine(const char *format, ...)
{
  va_list arguments;
  va_start(arguments, format);
  g_autoptr(LashDocument) document = read_document(format, arguments);
  va_end(arguments);
  return make_machine(document);
}

char *lash_test_path(const char *relative)
{
  return g_canonicalize_filename(relative, LASH_SOURCE_DIR);
}

static int compare_paths(gconstpointer a, gconstpointer b)
{
  return strcmp(*(const char *const *)a, *(const char *const *)b);
}

GStrv lash_test_files(const char *folder, const char *suffix)
{
  g_autofree char *path = lash_test_path(folder);
  g_autoptr(GError) error = NULL;
  g_autoptr(GDir) dir = g_dir_open(path, 0, &error);
  g_assert_no_error(error);
  GPtrArray *files = g_ptr_array_new();
  for (const char *name = g_dir_read_name(dir); name != NULL; name = g_dir_read_name(dir)) {
    if (g_str_has_suffix(name, suffix))
      g_ptr_array_add(files, g_build_filename(path, name, NULL));
  }
  g_assert_cmpuint(files->len, >, 0);
  g_ptr_array_sort(files, compare_paths);
  g_ptr_array_add(files, NULL);
  return (GStrv)g_ptr_array_free(files, FALSE);
}

LashDocument *lash_test_load(const char *path)
{
  g_autofree char *full = lash_test_path(path);
  g_autoptr(GFile) file = g_file_new_for_path(full);
  g_autoptr(GPtrArray) notes = lash_problems_new();
  g_autoptr(GError) error = NULL;
  LashDocument *document = lash_file_load(file, notes, NULL, &error);
  g_assert_no_error(error);
  return document;
}

LashMachine *lash_test_load_machine(const char *path)
{
  g_autoptr(LashDocument) document = lash_test_load(path);
  return make_machine(document);
}

char *lash_test_scratch(const char *name, const char *contents)
{
  g_assert_true(g_str_has_prefix(g_get_user_cache_dir(), g_get_tmp_dir()));
  g_assert_cmpint(g_mkdir_with_parents(g_get_user_cache_dir(), 0700), ==, 0);
  char *path = g_build_filename(g_get_user_cache_dir(), name, NULL);
  if (contents != NULL)
    g_assert_true(g_file_set_contents_full(path, contents, -1, G_FILE_SET_CONTENTS_NONE, 0644, NULL));
  return path;
}
