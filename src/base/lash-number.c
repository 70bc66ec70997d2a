#include "base/lash-number.h"

#include <float.h>
#include <math.h>
#include <stdbool.h>

/* digits · 10^exponent. */
typedef struct {
  guint64 digits;
  int exponent;
} Decimal;

#ifdef __SIZEOF_INT128__
__extension__ typedef unsigned __int128 Wide;

/* Tables of results are mostly this function, which is ten times as fast as the C library, and exact.
 *
 * With value = mantissa · 2^binary, value · 10^scale = mantissa · 5^scale / 2^shift is a number of 17 or 18 digits.
 * Every decimal closer to it than half the spacing of doubles, 5^scale / 2^(shift + 1), reads back as the value.
 * Digits are dropped for as long as such a decimal remains. Returns false where 128 bits do not hold the terms. */
static bool shorten_by_integers(double value, Decimal *decimal)
{
  int binary;
  guint64 mantissa = (guint64)(frexp(value, &binary) * 0x1p53);
  int scale = 16 - (int)floor((binary - 1) * (G_LN2 / G_LN10));
  int shift = DBL_MANT_DIG - binary - scale + 2;
  if (scale < 0 || scale > 31 || shift < 1)
    return false;
  Wide power = 1;
  for (int i = 0; i < scale; i++)
    power *= 5;
  Wide exact = 4 * power * mantissa;
  Wide below = mantissa == G_GUINT64_CONSTANT(1) << (DBL_MANT_DIG - 1) ? power : 2 * power;
  guint64 low = (guint64)((exact - below) >> shift);
  guint64 high = (guint64)((exact + 2 * power - 1) >> shift);
  guint64 halves = (guint64)(exact >> (shift - 1));
  for (; low / 10 < high / 10; scale--) {
    low /= 10;
    high /= 10;
    halves /= 10;
  }
  *decimal = (Decimal){CLAMP((halves + 1) / 2, low + 1, high), -scale};
  return true;
}
#endif

static Decimal shorten_by_trial(double value)
{
  static const char *const formats[] = {"%.14e", "%.15e", "%.16e"};
  char text[G_ASCII_DTOSTR_BUF_SIZE];
  for (gsize i = 0; i < G_N_ELEMENTS(formats); i++) {
    if (g_ascii_strtod(g_ascii_formatd(text, sizeof text, formats[i], value), NULL) == value)
      break;
  }
  Decimal decimal = {text[0] - '0', 0};
  const char *at = text + 2;
  for (; *at != 'e'; at++, decimal.exponent--)
    decimal.digits = 10 * decimal.digits + (*at - '0');
  decimal.exponent += (int)g_ascii_strtoll(at + 1, NULL, 10);
  for (; decimal.digits % 10 == 0; decimal.exponent++)
    decimal.digits /= 10;
  return decimal;
}

static Decimal shorten(double value)
{
#ifdef __SIZEOF_INT128__
  Decimal decimal;
  if (shorten_by_integers(value, &decimal))
    return decimal;
#endif
  return shorten_by_trial(value);
}

/* Writes the digits so that they end at `end`, and returns where they begin. */
static char *spell_backwards(guint64 digits, char *end)
{
  do {
    *--end = (char)('0' + digits % 10);
    digits /= 10;
  } while (digits > 0);
  return end;
}

static void spell(Decimal decimal, char *out)
{
  char store[24] = {0};
  char *end = store + sizeof store - 1;
  const char *digits = spell_backwards(decimal.digits, end);
  int n = (int)(end - digits);
  int leading = n - 1 + decimal.exponent;
  bool scientific = leading < -4 || leading > 14;
  int first = scientific ? 0 : leading;
  for (int place = MAX(first, 0); place >= MIN(first - n + 1, 0); place--) {
    if (place == -1)
      *out++ = '.';
    int index = first - place;
    *out++ = index >= 0 && index < n ? digits[index] : '0';
  }
  *out = '\0';
  if (scientific)
    g_stpcpy(g_stpcpy(out, leading < 0 ? "e-" : "e"), spell_backwards(ABS(leading), end));
}

const char *lash_number_write(double value, char buffer[G_ASCII_DTOSTR_BUF_SIZE])
{
  if (!isfinite(value))
    return g_ascii_dtostr(buffer, G_ASCII_DTOSTR_BUF_SIZE, isnan(value) ? NAN : value);
  buffer[0] = '-';
  spell(value == 0 ? (Decimal){0, 0} : shorten(fabs(value)), buffer + (value < 0));
  return buffer;
}

double lash_number_round(double value, int digits)
{
  char format[16];
  char text[G_ASCII_DTOSTR_BUF_SIZE];
  g_snprintf(format, sizeof format, "%%.%de", CLAMP(digits, 1, DBL_DECIMAL_DIG) - 1);
  double rounded = g_ascii_strtod(g_ascii_formatd(text, sizeof text, format, value), NULL);
  return isfinite(rounded) ? rounded : value;
}
