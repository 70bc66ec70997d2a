#include "app/inspector/lash-typing.h"

#include "base/lash-error.h"
#include "base/lash-number.h"

#include <glib/gi18n.h>
#include <locale.h>
#include <math.h>

static bool locale_has_comma(void)
{
  return g_str_equal(localeconv()->decimal_point, ",");
}

/* Only a mark before a digit is decimal: N.m stays as it is. */
static void swap_decimal_marks(char *text, char from, char to)
{
  for (char *at = text; *at; at++) {
    if (*at == from && g_ascii_isdigit(at[1]))
      *at = to;
  }
}

/* As it is printed: N*m as N·m. Both spellings are read. */
static char *typeset(const char *quantity)
{
  static const char *const signs[][2] = {{"*", "·"}, {"^2", "²"}, {"^3", "³"}};
  GString *text = g_string_new(quantity);
  bool plain = g_regex_match_simple("^[-+.\\deE ]+(?:[A-Za-z]++(?:\\^[23])?[*/]?)+$", quantity, 0, 0);
  for (gsize i = 0; plain && i < G_N_ELEMENTS(signs); i++)
    g_string_replace(text, signs[i][0], signs[i][1], 0);
  return g_string_free(text, FALSE);
}

char *lash_typing_show(const LashValue *value, const LashMeasure *measure)
{
  char *text;
  if (lash_value_type(value) == LASH_VALUE_NUMBER) {
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    lash_number_write(lash_value_number(value, 0), digits);
    text = *measure->unit ? g_strjoin(" ", digits, measure->unit, NULL) : g_strdup(digits);
  } else {
    text = typeset(lash_value_text(value) ? lash_value_text(value) : "");
  }
  if (locale_has_comma())
    swap_decimal_marks(text, '.', ',');
  return text;
}

static LashValue *number_or_text(const char *text)
{
  char *end;
  double number = g_ascii_strtod(text, &end);
  bool plain = !*end && isfinite(number) && strspn(text, "0123456789+-.eE") == strlen(text);
  return plain ? lash_value_new_number(number) : lash_value_new_text(text);
}

bool lash_typing_read(const char *text, LashValue **value, GError **error)
{
  g_autofree char *typed = g_strstrip(g_strdup(text));
  if (locale_has_comma()) {
    if (g_regex_match_simple("(?<![\\w.,])[1-9]\\d{0,2}\\.\\d{3}(?!\\d)", typed, 0, 0)) {
      g_set_error(error, LASH_ERROR, LASH_ERROR_INVALID,
                  _("The point in “%s” could part thousands or decimals. Leave it out, or use a comma."), typed);
      return false;
    }
    swap_decimal_marks(typed, ',', '.');
  }
  *value = *typed ? number_or_text(typed) : NULL;
  return true;
}

bool lash_typing_is_expression(const char *text)
{
  return text && text[strspn(text, " \t")] == '=';
}

char *lash_typing_fresh_name(const LashValue *map, const char *stem)
{
  char *name = g_strdup(stem);
  for (int number = 2; lash_value_get(map, name); number++) {
    g_free(name);
    name = g_strdup_printf("%s%d", stem, number);
  }
  return name;
}
