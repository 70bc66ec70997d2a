/* Between values as a file holds them and as the user types them, with the locale's decimal mark. */
#pragma once

#include "base/lash-measure.h"
#include "model/lash-value.h"

/* As it was typed. A bare number gets the SI unit that it stands for. Empty for what is neither number nor text. */
char *lash_typing_show(const LashValue *value, const LashMeasure *measure);
/* Empty text gives NULL. What is read has decimal points, whatever the locale. It fails only where a mark could be
 * taken to part thousands. */
bool lash_typing_read(const char *text, LashValue **value, GError **error);

/* text may be NULL. */
bool lash_typing_is_expression(const char *text);
/* A key that the map lacks: the stem itself, or the stem with a number. */
char *lash_typing_fresh_name(const LashValue *map, const char *stem);
