#include "formats/lash-csv.h"

#include <math.h>

static void test_numbers(void)
{
  g_autoptr(GString) csv = g_string_new(NULL);
  lash_csv_add_row(csv, (double[]){NAN, -0.1, 1e-9, NAN}, 4);
  lash_csv_add_row(csv, (double[]){1.0 / 3}, 1);
  g_assert_cmpstr(csv->str, ==, ",-0.1,1e-9,\n0.3333333333333333\n");
}

static void test_text_stays_text(void)
{
  g_autoptr(GString) csv = g_string_new(NULL);
  lash_csv_add_header(csv, (const char *[]){"play.f", "<b>&\"", "a\nb", "x,", "=1+1", " @cmd", "-2", "", NULL});
  g_assert_cmpstr(csv->str, ==, "play.f,\"<b>&\"\"\",\"a\nb\",\"x,\",'=1+1,' @cmd,'-2,\n");
}

int main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/csv/numbers", test_numbers);
  g_test_add_func("/csv/text-stays-text", test_text_stays_text);
  return g_test_run();
}
