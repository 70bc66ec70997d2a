#include "analysis/lash-span.h"

#include "base/lash-error.h"
#include "base/lash-quantity.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

bool lash_span_split(char *text, LashSpanText *parts, GError **error)
{
  g_autofree char *whole = g_strdup(text);
  const char *from = strsep(&text, ":");
  const char *to = strsep(&text, ":");
  char *count = strsep(&text, ":");
  gint64 number;

  if (!count || (text && !g_str_equal(text, "log"))) {
    g_set_error(error, LASH_ERROR, LASH_ERROR_INVALID,
                _("“%s” is no range. Write FROM:TO:COUNT, or FROM:TO:COUNT:log for equal ratios."), whole);
    return false;
  }
  if (!g_ascii_string_to_signed(g_strstrip(count), 10, 1, LASH_MAX_SPAN_COUNT, &number, NULL)) {
    g_set_error(error, LASH_ERROR, LASH_ERROR_INVALID, _("The count in “%s” must be a whole number from 1 to %d."),
                whole, LASH_MAX_SPAN_COUNT);
    return false;
  }
  *parts = (LashSpanText){from, to, (int)number, text != NULL};
  return true;
}

bool lash_span_read(const LashSpanText *text, const LashMeasure *measure, GHashTable *names, LashSpan *span,
                    GError **error)
{
  *span = (LashSpan){.count = text->count, .logarithmic = text->logarithmic};
  if (!lash_quantity_parse(text->from, measure, names, &span->from, error) ||
      !lash_quantity_parse(text->to, measure, names, &span->to, error))
    return false;
  if (span->logarithmic && !(span->from > 0 && span->to > 0)) {
    g_set_error(error, LASH_ERROR, LASH_ERROR_INVALID,
                _("A logarithmic range needs both ends above 0, but this one goes from “%s” to “%s”."), text->from,
                text->to);
    return false;
  }
  return true;
}

double lash_span_value(const LashSpan *span, int index)
{
  int last = span->count - 1;

  if (index == 0 || index == last)
    return index == 0 ? span->from : span->to;

  double share = (double)index / last;
  double value = span->logarithmic ? pow(span->from, 1 - share) * pow(span->to, share)
                                   : span->from * (1 - share) + span->to * share;
  char digits[G_ASCII_DTOSTR_BUF_SIZE];

  if (!span->logarithmic && fabs(value) < 1e-14 * fmin(fabs(span->from), fabs(span->to)))
    return 0;
  return g_ascii_strtod(g_ascii_formatd(digits, sizeof digits, "%.14g", value), NULL);
}
