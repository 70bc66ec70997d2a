#include "formats/lash-csv.h"

#include "base/lash-number.h"

#include <math.h>
#include <stdbool.h>

/* Every cell is followed by a comma, which the end of the row turns into a line break. */

void lash_csv_add_number(GString *csv, double number)
{
  char buffer[G_ASCII_DTOSTR_BUF_SIZE];
  if (!isnan(number))
    g_string_append(csv, lash_number_write(number, buffer));
  g_string_append_c(csv, ',');
}

static bool looks_like_formula(const char *text)
{
  char first = text[strspn(text, " \t\r\n")];
  return first != '\0' && strchr("=+-@", first) != NULL;
}

void lash_csv_add_text(GString *csv, const char *text)
{
  bool quoted = strpbrk(text, ",;\"\t\r\n") != NULL;
  if (quoted)
    g_string_append_c(csv, '"');
  if (looks_like_formula(text))
    g_string_append_c(csv, '\'');
  for (const char *at = text; *at != '\0'; at++) {
    if (*at == '"')
      g_string_append_c(csv, '"');
    g_string_append_c(csv, *at);
  }
  g_string_append(csv, quoted ? "\"," : ",");
}

void lash_csv_end_row(GString *csv)
{
  if (csv->len > 0 && csv->str[csv->len - 1] == ',')
    csv->str[csv->len - 1] = '\n';
  else
    g_string_append_c(csv, '\n');
}

void lash_csv_add_header(GString *csv, const char *const *texts)
{
  for (; *texts != NULL; texts++)
    lash_csv_add_text(csv, *texts);
  lash_csv_end_row(csv);
}

void lash_csv_add_row(GString *csv, const double *numbers, int n)
{
  for (int i = 0; i < n; i++)
    lash_csv_add_number(csv, numbers[i]);
  lash_csv_end_row(csv);
}
