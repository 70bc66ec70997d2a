#include "model/lash-value.h"

#include "base/lash-shared.h"

/* A value is one allocation: its text, or its items and then its keys, follow the struct. */
struct LashValue {
  LashValueType type;
  union {
    bool truth;
    double number;
    int count;
  };
};

static LashValue *value_new(LashValueType type, gsize extra)
{
  LashValue *value = lash_shared_new(sizeof *value + extra);
  value->type = type;
  return value;
}

static LashValue **items_of(const LashValue *value)
{
  return (LashValue **)(value + 1);
}

static char **keys_of(const LashValue *value)
{
  return (char **)(items_of(value) + value->count);
}

LashValue *lash_value_new_boolean(bool truth)
{
  LashValue *value = value_new(LASH_VALUE_BOOLEAN, 0);
  value->truth = truth;
  return value;
}

LashValue *lash_value_new_number(double number)
{
  LashValue *value = value_new(LASH_VALUE_NUMBER, 0);
  value->number = number;
  return value;
}

LashValue *lash_value_new_text(const char *text)
{
  gsize size = strlen(text) + 1;
  LashValue *value = value_new(LASH_VALUE_TEXT, size);
  memcpy(value + 1, text, size);
  return value;
}

LashValue *lash_value_new_list(LashValue *const *items, int n)
{
  LashValue *value = value_new(LASH_VALUE_LIST, n * sizeof(LashValue *));
  value->count = n;
  for (int i = 0; i < n; i++)
    items_of(value)[i] = items[i];
  return value;
}

LashValue *lash_value_new_map(const char *const *keys, LashValue *const *items, int n)
{
  LashValue *value = value_new(LASH_VALUE_MAP, n * (sizeof(LashValue *) + sizeof(char *)));
  value->count = n;
  for (int i = 0; i < n; i++) {
    items_of(value)[i] = items[i];
    keys_of(value)[i] = g_strdup(keys[i]);
  }
  return value;
}

LashValue *lash_value_new_points(const double *points, int n)
{
  LashValue *list = value_new(LASH_VALUE_LIST, n * sizeof(LashValue *));
  list->count = n;
  for (int i = 0; i < n; i++) {
    LashValue *pair[] = {lash_value_new_number(points[2 * i]), lash_value_new_number(points[2 * i + 1])};
    items_of(list)[i] = lash_value_new_list(pair, 2);
  }
  return list;
}

LashValue *lash_value_ref(LashValue *value)
{
  return lash_shared_ref(value);
}

static void value_clear(gpointer data)
{
  LashValue *value = data;
  for (int i = 0; i < lash_value_count(value); i++) {
    lash_value_unref(items_of(value)[i]);
    if (value->type == LASH_VALUE_MAP)
      g_free(keys_of(value)[i]);
  }
}

void lash_value_unref(LashValue *value)
{
  lash_shared_unref(value, value_clear);
}

LashValueType lash_value_type(const LashValue *value)
{
  return value != NULL ? value->type : LASH_VALUE_NONE;
}

bool lash_value_boolean(const LashValue *value)
{
  return lash_value_type(value) == LASH_VALUE_BOOLEAN && value->truth;
}

double lash_value_number(const LashValue *value, double fallback)
{
  return lash_value_type(value) == LASH_VALUE_NUMBER ? value->number : fallback;
}

const char *lash_value_text(const LashValue *value)
{
  return lash_value_type(value) == LASH_VALUE_TEXT ? (const char *)(value + 1) : NULL;
}

int lash_value_count(const LashValue *value)
{
  LashValueType type = lash_value_type(value);
  return type == LASH_VALUE_LIST || type == LASH_VALUE_MAP ? value->count : 0;
}

LashValue *lash_value_item(const LashValue *value, int index)
{
  return index >= 0 && index < lash_value_count(value) ? items_of(value)[index] : NULL;
}

const char *lash_value_key(const LashValue *value, int index)
{
  return lash_value_type(value) == LASH_VALUE_MAP && index >= 0 && index < value->count ? keys_of(value)[index] : NULL;
}

/* The place of one step of a path in a list or a map, or -1. In a list it may lie past the end. */
static int find_step(const LashValue *value, const char *step, gsize length)
{
  if (lash_value_type(value) == LASH_VALUE_LIST) {
    bool is_index = length > 0 && length < 10 && strspn(step, G_CSET_DIGITS) == length;
    return is_index ? (int)g_ascii_strtoll(step, NULL, 10) : -1;
  }
  for (int i = 0; i < lash_value_count(value); i++) {
    const char *key = keys_of(value)[i];
    if (strncmp(key, step, length) == 0 && key[length] == '\0')
      return i;
  }
  return -1;
}

LashValue *lash_value_find(const LashValue *value, const char *key)
{
  return lash_value_item(value, find_step(value, key, strlen(key)));
}

LashValue *lash_value_get(const LashValue *value, const char *path)
{
  gsize length = strcspn(path, ".");
  LashValue *item = lash_value_item(value, find_step(value, path, length));
  return item == NULL || path[length] == '\0' ? item : lash_value_get(item, path + length + 1);
}

LashValue *lash_value_with_key(const LashValue *value, const char *key, LashValue *item)
{
  int index = find_step(value, key, strlen(key));
  bool is_list = lash_value_type(value) == LASH_VALUE_LIST && (index >= 0 || item == NULL);
  int n = is_list || lash_value_type(value) == LASH_VALUE_MAP ? value->count : 0;
  if (index < 0 || index > n)
    index = n;
  if (item == NULL && index == n)
    return lash_value_ref((LashValue *)value);
  g_autofree LashValue **items = g_new(LashValue *, n + 1);
  g_autofree const char **keys = g_new(const char *, n + 1);
  int kept = 0;
  for (int i = 0; i < MAX(n, index + 1); i++) {
    if (i == index && item == NULL)
      continue;
    keys[kept] = i == index ? key : lash_value_key(value, i);
    items[kept++] = i == index ? item : lash_value_ref(items_of(value)[i]);
  }
  return is_list ? lash_value_new_list(items, kept) : lash_value_new_map(keys, items, kept);
}

LashValue *lash_value_with(const LashValue *value, const char *path, LashValue *item)
{
  const char *dot = strchr(path, '.');
  if (dot == NULL)
    return lash_value_with_key(value, path, item);
  g_autofree char *key = g_strndup(path, dot - path);
  return lash_value_with_key(value, key, lash_value_with(lash_value_find(value, key), dot + 1, item));
}

bool lash_value_equal(const LashValue *a, const LashValue *b)
{
  if (a == b)
    return true;
  if (a == NULL || b == NULL || a->type != b->type)
    return false;
  if (a->type == LASH_VALUE_BOOLEAN)
    return a->truth == b->truth;
  if (a->type == LASH_VALUE_NUMBER)
    return a->number == b->number;
  if (a->type == LASH_VALUE_TEXT)
    return g_str_equal(lash_value_text(a), lash_value_text(b));
  if (a->count != b->count)
    return false;
  for (int i = 0; i < a->count; i++) {
    if (g_strcmp0(lash_value_key(a, i), lash_value_key(b, i)) != 0 || !lash_value_equal(items_of(a)[i], items_of(b)[i]))
      return false;
  }
  return true;
}
