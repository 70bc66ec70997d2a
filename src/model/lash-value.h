/* A value as the user wrote it: an immutable tree in the shape of JSON, shared freely between threads. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef enum {
  LASH_VALUE_NONE, /* What NULL is. Every reader below takes NULL. */
  LASH_VALUE_BOOLEAN,
  LASH_VALUE_NUMBER,
  LASH_VALUE_TEXT,
  LASH_VALUE_LIST,
  LASH_VALUE_MAP /* Keeps the order of its keys. */
} LashValueType;

typedef struct LashValue LashValue;

LashValue *lash_value_new_boolean(bool truth);
LashValue *lash_value_new_number(double number);
LashValue *lash_value_new_text(const char *text);
/* These two take over the references to the items. */
LashValue *lash_value_new_list(LashValue *const *items, int n);
LashValue *lash_value_new_map(const char *const *keys, LashValue *const *items, int n);
/* [[x, y], …] from n pairs of numbers. */
LashValue *lash_value_new_points(const double *points, int n);
/* Both take NULL. */
LashValue *lash_value_ref(LashValue *value);
void lash_value_unref(LashValue *value);

LashValueType lash_value_type(const LashValue *value);
/* false, the fallback or NULL for a value of another type. */
bool lash_value_boolean(const LashValue *value);
double lash_value_number(const LashValue *value, double fallback);
const char *lash_value_text(const LashValue *value);
/* Of a list or a map. Items are borrowed. */
int lash_value_count(const LashValue *value);
LashValue *lash_value_item(const LashValue *value, int index);
const char *lash_value_key(const LashValue *value, int index);
/* Follows keys and list indices, joined by dots: "value.of.0.amplitude". NULL if nothing is there. */
LashValue *lash_value_get(const LashValue *value, const char *path);
/* A new tree with item (taken over) at path, or without that entry if item is NULL. Missing maps are made, and the
 * index just past a list's end appends. */
LashValue *lash_value_with(const LashValue *value, const char *path, LashValue *item);
/* The same two for one key of a map, which may hold dots. */
LashValue *lash_value_find(const LashValue *value, const char *key);
LashValue *lash_value_with_key(const LashValue *value, const char *key, LashValue *item);
/* The order of a map's keys counts, as it does in a file. */
bool lash_value_equal(const LashValue *a, const LashValue *b);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(LashValue, lash_value_unref)
