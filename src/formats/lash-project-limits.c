/* Counts what a project's text holds without parsing it, which would take seconds and a gigabyte at the limits. */
#include "base/lash-error.h"
#include "formats/lash-path.h"
#include "formats/lash-project-file.h"

#include <glib/gi18n.h>

enum {
  MAX_DEPTH = 64,
  MAX_OTHER_VALUES = 1000000
};

typedef struct {
  int depth;
  const char *string; /* The last one, from its opening quote: before a bracket, that is its key. */
  gsize string_length;
  bool in_blocks;
  int table_depth; /* Of the list of points that is open; else 0. */
  int blocks, points, table_values, other_values;
} Tally;

static bool key_is(const Tally *tally, const char *quoted)
{
  return tally->string_length == strlen(quoted) && memcmp(tally->string, quoted, tally->string_length) == 0;
}

static void count_value(Tally *tally)
{
  if (tally->table_depth > 0)
    tally->table_values++;
  else
    tally->other_values++;
}

static void open_bracket(Tally *tally)
{
  tally->depth++;
  if (tally->table_depth > 0) {
    tally->points++;
    return;
  }
  tally->other_values++;
  if (tally->depth == 2)
    tally->in_blocks = key_is(tally, "\"blocks\"");
  tally->blocks += tally->depth == 3 && tally->in_blocks;
  if (tally->depth > 3 && key_is(tally, "\"points\""))
    tally->table_depth = tally->depth;
}

static void close_bracket(Tally *tally)
{
  if (tally->depth == tally->table_depth)
    tally->table_depth = 0;
  tally->depth = MAX(tally->depth - 1, 0);
}

static bool check(const Tally *tally, GError **error)
{
  if (tally->blocks > LASH_MAX_BLOCKS)
    return lash_error_set(error, LASH_ERROR_LIMIT, _("The project goes past the limit of 20,000 blocks."));
  if (tally->points > LASH_MAX_TABLE_POINTS || tally->table_values > 2 * LASH_MAX_TABLE_POINTS)
    return lash_error_set(error, LASH_ERROR_LIMIT, _("The project goes past the limit of a million table points."));
  if (tally->other_values > MAX_OTHER_VALUES)
    return lash_error_set(error, LASH_ERROR_LIMIT,
                          _("The project goes past the limit of a million values outside its tables."));
  if (tally->depth > MAX_DEPTH)
    return lash_error_set(error, LASH_ERROR_LIMIT, _("The project goes past the limit of %d nested brackets."),
                          MAX_DEPTH);
  return true;
}

bool lash_project_file_check_limits(const char *text, gsize length, GError **error)
{
  if (!lash_file_check_size(length, error))
    return false;
  Tally tally = {0};
  for (gsize i = 0; i < length; i++) {
    switch (text[i]) {
    case '"':
      tally.string = text + i;
      for (i++; i < length && text[i] != '"'; i++)
        i += text[i] == '\\';
      tally.string_length = i < length ? (gsize)(text + i + 1 - tally.string) : 0;
      continue;
    case '[':
    case '{':
      open_bracket(&tally);
      break;
    case ']':
    case '}':
      close_bracket(&tally);
      continue;
    case ',':
      count_value(&tally);
      break;
    default:
      continue;
    }
    if (!check(&tally, error))
      return false;
  }
  return true;
}
