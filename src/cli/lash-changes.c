#include "cli/lash-changes.h"

#include "base/lash-names.h"
#include "blocks/lash-address.h"
#include "blocks/lash-catalogue.h"
#include "cli/lash-command.h"
#include "formats/lash-path.h"
#include "formats/lash-project-file.h"
#include "formats/lash-table.h"
#include "live/lash-panels.h"

#include <glib/gi18n.h>

typedef enum {
  CHANGE_SET,
  CHANGE_TABLE,
  CHANGE_OVERLAY
} ChangeType;

typedef struct {
  ChangeType type;
  char *name, *text; /* The two sides of the = sign. */
  GStrv columns, units;
  int mark;
} Change;

struct LashChanges {
  GArray *list;
};

static void change_clear(gpointer data)
{
  Change *change = data;
  g_free(change->name);
  g_free(change->text);
  g_strfreev(change->columns);
  g_strfreev(change->units);
}

LashChanges *lash_changes_new(void)
{
  LashChanges *changes = g_new(LashChanges, 1);
  changes->list = g_array_new(FALSE, FALSE, sizeof(Change));
  g_array_set_clear_func(changes->list, change_clear);
  return changes;
}

void lash_changes_free(LashChanges *changes)
{
  g_array_unref(changes->list);
  g_free(changes);
}

static gboolean add_change(const char *option, const char *text, gpointer data, GError **error)
{
  LashChanges *changes = data;
  const char *sign = strchr(text, '=');
  if (sign == NULL || sign == text)
    return lash_usage_error(error, _("%s needs a name, an = sign and a value, not “%s”."), option, text);
  Change change = {.name = g_strstrip(g_strndup(text, sign - text)), .text = g_strstrip(g_strdup(sign + 1))};
  if (!g_str_equal(option, "--set"))
    change.type = g_str_equal(option, "--table") ? CHANGE_TABLE : CHANGE_OVERLAY;
  g_array_append_val(changes->list, change);
  return TRUE;
}

static gboolean describe_table(const char *option, const char *text, gpointer data, GError **error)
{
  GArray *list = ((LashChanges *)data)->list;
  Change *change = list->len > 0 ? &g_array_index(list, Change, list->len - 1) : NULL;
  if (change == NULL || change->type == CHANGE_SET)
    return lash_usage_error(error, _("%s must follow a --table or an --overlay."), option);
  if (g_str_equal(option, "--decimal"))
    return lash_option_choice(option, text, (const char *const[]){"auto", "point", "comma", NULL}, &change->mark,
                              error);
  GStrv *pair = g_str_equal(option, "--columns") ? &change->columns : &change->units;
  g_strfreev(*pair);
  *pair = g_strsplit(text, ",", 2);
  if (g_strv_length(*pair) != 2)
    return lash_usage_error(error, _("%s needs two entries, for the time and the value, with a comma between."),
                            option);
  g_strstrip((*pair)[0]);
  g_strstrip((*pair)[1]);
  return TRUE;
}

GOptionGroup *lash_changes_options(LashChanges *changes)
{
  static const GOptionEntry entries[] = {
      {"set", 0, 0, G_OPTION_ARG_CALLBACK, add_change, N_("Change a value, as in play.b=2mm"), N_("NAME=VALUE")},
      {"table", 0, 0, G_OPTION_ARG_CALLBACK, add_change, N_("Drive a source by a CSV file, as in push.value=load.csv"),
       N_("NAME=FILE")},
      {"overlay", 0, 0, G_OPTION_ARG_CALLBACK, add_change, N_("Lay a CSV file over the plot of a signal"),
       N_("SIGNAL=FILE")},
      {"columns", 0, 0, G_OPTION_ARG_CALLBACK, describe_table, N_("The columns of that file, by name or number"),
       N_("TIME,VALUE")},
      {"units", 0, 0, G_OPTION_ARG_CALLBACK, describe_table, N_("Their units, if not those of the header"),
       N_("TIME,VALUE")},
      {"decimal", 0, 0, G_OPTION_ARG_CALLBACK, describe_table, N_("Its decimal mark"), "auto|point|comma"},
      G_OPTION_ENTRY_NULL};
  GOptionGroup *group = g_option_group_new("main", NULL, NULL, changes, NULL);
  g_option_group_set_translation_domain(group, GETTEXT_PACKAGE);
  g_option_group_add_entries(group, entries);
  return group;
}

static bool apply_set(const Change *change, LashDocument *document, GError **error)
{
  const char *text = change->text;
  if (text[0] == '\0')
    return lash_address_set(document, change->name, NULL, error);
  g_autoptr(GError) cause = NULL;
  LashValue *value = lash_json_read(text, -1, &cause);
  if (value == NULL && strchr("[{", text[0]) != NULL)
    return lash_usage_error(error, "--set %s: %s", change->name, cause->message);
  return lash_address_set(document, change->name, value != NULL ? value : lash_value_new_text(text), error);
}

static bool pick_columns(const Change *change, const LashTable *table, LashTablePick *pick, GError **error)
{
  if (change->units != NULL) {
    pick->time_unit = change->units[0][0] != '\0' ? change->units[0] : NULL;
    pick->value_unit = change->units[1][0] != '\0' ? change->units[1] : NULL;
  }
  if (change->columns != NULL)
    return lash_table_find_column(table, change->columns[0], &pick->time_column, error) &&
           lash_table_find_column(table, change->columns[1], &pick->value_column, error);
  return !pick->guessed ||
         lash_error_set(error, LASH_ERROR_INVALID,
                        _("More than one pair of columns could be meant. Pick them, as in --columns %d,%d."),
                        pick->time_column + 1, pick->value_column + 1);
}

static LashValue *read_points(const Change *change, const LashMeasure *measure, GError **error)
{
  g_autoptr(GBytes) bytes = lash_path_read(change->text, error);
  g_autoptr(LashTable) table = bytes != NULL ? lash_table_read(bytes, change->mark, error) : NULL;
  LashValue *points = NULL;
  if (table != NULL) {
    LashTablePick pick = lash_table_propose(table, measure);
    points = pick_columns(change, table, &pick, error) ? lash_table_points(table, &pick, error) : NULL;
  }
  if (points == NULL)
    g_prefix_error(error, "%s: ", change->text);
  return points;
}

static bool apply_table(const Change *change, LashDocument *document, GError **error)
{
  const LashMeasure *measure = lash_address_waveform(document, change->name, error);
  LashValue *points = measure != NULL ? read_points(change, measure, error) : NULL;
  if (points == NULL)
    return false;
  LashValue *items[] = {lash_value_new_text("table"), points};
  return lash_address_set(document, change->name, lash_value_new_map((const char *[]){"wave", "points"}, items, 2),
                          error);
}

static bool apply_overlay(const Change *change, LashDocument *document, GError **error)
{
  g_autoptr(LashDocument) snapshot = lash_document_copy(document);
  g_autoptr(LashMachine) machine = lash_machine_new(snapshot);
  LashSignal signal;
  if (!lash_machine_find_signal(machine, change->name, &signal, error))
    return false;
  g_autoptr(LashValue) points = read_points(change, signal.measure, error);
  if (points == NULL)
    return false;
  g_autofree char *name = g_path_get_basename(change->text);
  lash_measurement_store(document, name, signal.measure, points);
  g_autoptr(GPtrArray) panels = lash_panels_read(document, machine);
  if (lash_panels_find(panels, change->name) == NULL)
    lash_panels_add(panels, NULL, machine, change->name);
  lash_panels_add_measured(panels, document, name);
  lash_panels_write(panels, document);
  return true;
}

bool lash_changes_apply(const LashChanges *changes, LashDocument *document, GError **error)
{
  static bool (*const apply[])(const Change *, LashDocument *, GError **) = {
      [CHANGE_SET] = apply_set, [CHANGE_TABLE] = apply_table, [CHANGE_OVERLAY] = apply_overlay};
  g_autoptr(GPtrArray) problems = lash_problems_new();
  for (guint i = 0; i < changes->list->len; i++) {
    const Change *change = &g_array_index(changes->list, Change, i);
    if (!apply[change->type](change, document, error))
      return false;
    lash_catalogue_check_names(document, problems);
    if (!lash_problems_check(problems, error))
      return false;
  }
  return true;
}
