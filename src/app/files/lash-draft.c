#include "app/files/lash-draft.h"

#include "formats/lash-file.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <sys/file.h>

#define WORK_NAME "draft.lash"
#define ORIGIN_NAME "origin.ini"
#define GROUP "Origin"

struct _LashDraft {
  GObject parent_instance;
  GMutex mutex;   /* Round the folder, its lock, and its files. */
  char *folder;   /* NULL while there is nothing on the disk. */
  int lock;       /* A descriptor of that folder. */
  int generation; /* Atomic; counts writes and discards. */
};

typedef struct {
  LashOpening *work;
  int generation;
} Write;

G_DEFINE_FINAL_TYPE(LashDraft, lash_draft, G_TYPE_OBJECT)

static void let_go(LashDraft *self)
{
  if (self->folder)
    g_close(self->lock, NULL);
  g_clear_pointer(&self->folder, g_free);
}

static void lash_draft_finalize(GObject *object)
{
  let_go(LASH_DRAFT(object));
  g_mutex_clear(&LASH_DRAFT(object)->mutex);
  G_OBJECT_CLASS(lash_draft_parent_class)->finalize(object);
}

static void lash_draft_class_init(LashDraftClass *klass)
{
  G_OBJECT_CLASS(klass)->finalize = lash_draft_finalize;
}

static void lash_draft_init(LashDraft *self)
{
  g_mutex_init(&self->mutex);
}

LashDraft *lash_draft_new(void)
{
  return g_object_new(LASH_TYPE_DRAFT, NULL);
}

static char *drafts_folder(void)
{
  return g_build_filename(g_get_user_state_dir(), "lashline", "drafts", NULL);
}

static bool take(LashDraft *self, const char *folder)
{
  int lock = g_open(folder, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC, 0);
  if (lock < 0)
    return false;
  if (flock(lock, LOCK_EX | LOCK_NB) != 0) {
    g_close(lock, NULL);
    return false;
  }
  self->lock = lock;
  self->folder = g_strdup(folder);
  return true;
}

static GFile *file_in_folder(LashDraft *self, const char *name)
{
  return g_file_new_build_filename(self->folder, name, NULL);
}

GPtrArray *lash_draft_find_orphans(void)
{
  GPtrArray *orphans = g_ptr_array_new_with_free_func(g_object_unref);
  g_autofree char *parent = drafts_folder();
  g_autoptr(GDir) entries = g_dir_open(parent, 0, NULL);
  for (const char *name; entries && (name = g_dir_read_name(entries));) {
    g_autofree char *folder = g_build_filename(parent, name, NULL);
    g_autoptr(LashDraft) draft = lash_draft_new();
    if (!take(draft, folder))
      continue;
    g_autoptr(GFile) work = file_in_folder(draft, WORK_NAME);
    if (g_file_query_exists(work, NULL))
      g_ptr_array_add(orphans, g_steal_pointer(&draft));
    else
      lash_draft_discard(draft);
  }
  return orphans;
}

static bool make_folder(LashDraft *self, GError **error)
{
  g_autofree char *parent = drafts_folder();
  g_autofree char *folder = g_build_filename(parent, "XXXXXX", NULL);
  if (g_mkdir_with_parents(parent, 0700) == 0 && g_mkdtemp(folder) && take(self, folder))
    return true;
  int cause = errno;
  g_set_error_literal(error, G_IO_ERROR, g_io_error_from_errno(cause), g_strerror(cause));
  return false;
}

static bool write_files(LashDraft *self, const LashOpening *work, GError **error)
{
  if (self->folder && !g_file_test(self->folder, G_FILE_TEST_IS_DIR))
    let_go(self);
  if (!self->folder && !make_folder(self, error))
    return false;

  g_autoptr(GKeyFile) origin = g_key_file_new();
  g_autofree char *uri = work->file ? g_file_get_uri(work->file) : NULL;
  const char *const entries[][2] = {{"URI", uri}, {"Tag", work->etag}, {"Stem", work->stem}};
  for (gsize i = 0; i < G_N_ELEMENTS(entries); i++) {
    if (entries[i][1])
      g_key_file_set_string(origin, GROUP, entries[i][0], entries[i][1]);
  }
  g_autoptr(GFile) origin_file = file_in_folder(self, ORIGIN_NAME);
  g_autoptr(GFile) work_file = file_in_folder(self, WORK_NAME);
  return g_key_file_save_to_file(origin, g_file_peek_path(origin_file), error) &&
         lash_file_save(work_file, work->document, NULL, NULL, error);
}

static void write_in_thread(GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  LashDraft *self = source;
  Write *write = data;
  GError *error = NULL;
  g_mutex_lock(&self->mutex);
  bool done = write->generation != g_atomic_int_get(&self->generation) || write_files(self, write->work, &error);
  g_mutex_unlock(&self->mutex);
  if (done)
    g_task_return_boolean(task, TRUE);
  else
    g_task_return_error(task, error);
}

static void write_free(gpointer data)
{
  lash_opening_free(((Write *)data)->work);
  g_free(data);
}

void lash_draft_write_async(LashDraft *self, LashOpening *work, GAsyncReadyCallback callback, gpointer data)
{
  Write *write = g_new(Write, 1);
  *write = (Write){work, g_atomic_int_add(&self->generation, 1) + 1};
  g_autoptr(GTask) task = g_task_new(self, NULL, callback, data);
  g_task_set_task_data(task, write, write_free);
  g_task_run_in_thread(task, write_in_thread);
}

bool lash_draft_write_finish(GAsyncResult *result, GError **error)
{
  return g_task_propagate_boolean(G_TASK(result), error);
}

void lash_draft_discard(LashDraft *self)
{
  g_atomic_int_inc(&self->generation);
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->mutex);
  g_autoptr(GDir) entries = self->folder ? g_dir_open(self->folder, 0, NULL) : NULL;
  if (entries) {
    for (const char *name; (name = g_dir_read_name(entries));)
      unlinkat(self->lock, name, 0);
    g_rmdir(self->folder);
  }
  let_go(self);
}

/* Empty if it can't be read: the work is then merely untitled. */
static GKeyFile *read_origin(LashDraft *self)
{
  GKeyFile *origin = g_key_file_new();
  g_autoptr(GFile) file = file_in_folder(self, ORIGIN_NAME);
  g_key_file_load_from_file(origin, g_file_peek_path(file), G_KEY_FILE_NONE, NULL);
  return origin;
}

bool lash_draft_is_of(LashDraft *self, GFile *file)
{
  g_autoptr(GKeyFile) origin = read_origin(self);
  g_autofree char *uri = g_key_file_get_string(origin, GROUP, "URI", NULL);
  g_autofree char *other = file ? g_file_get_uri(file) : NULL;
  return uri && g_strcmp0(uri, other) == 0;
}

char *lash_draft_describe(LashDraft *self)
{
  g_autoptr(GKeyFile) origin = read_origin(self);
  g_autofree char *stem = g_key_file_get_string(origin, GROUP, "Stem", NULL);
  struct stat status = {0};
  fstat(self->lock, &status);
  g_autoptr(GDateTime) time = g_date_time_new_from_unix_local(status.st_mtime);
  g_autofree char *when = g_date_time_format(time, "%x %R");
  /* Translators: a project's name, and a date with a time. */
  return g_strdup_printf(_("“%s”, as it was on %s"), stem ? stem : _("Untitled"), when);
}

LashOpening *lash_draft_read(LashDraft *self, GError **error)
{
  g_autoptr(GFile) file = file_in_folder(self, WORK_NAME);
  LashDocument *document = lash_file_load(file, NULL, NULL, error);
  if (!document) {
    g_prefix_error(error, "%s: ", g_file_peek_path(file));
    return NULL;
  }
  g_autoptr(GKeyFile) origin = read_origin(self);
  g_autofree char *uri = g_key_file_get_string(origin, GROUP, "URI", NULL);
  g_autofree char *stem = g_key_file_get_string(origin, GROUP, "Stem", NULL);
  LashOpening *opening = lash_opening_new(document, stem);
  opening->file = uri ? g_file_new_for_uri(uri) : NULL;
  opening->etag = g_key_file_get_string(origin, GROUP, "Tag", NULL);
  opening->unsaved = true;
  return opening;
}
