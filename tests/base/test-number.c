#include "base/lash-number.h"

#include <float.h>
#include <math.h>

static void test_spelling(void)
{
  static const struct {
    double value;
    const char *text;
  } cases[] = {{0, "0"},
               {-0.0, "0"},
               {0.1, "0.1"},
               {-2.5, "-2.5"},
               {100000, "100000"},
               {1e-4, "0.0001"},
               {1e-8, "1e-8"},
               {1.5e-20, "1.5e-20"},
               {1e15, "1e15"},
               {1e23, "1e23"},
               {0.1 + 0.2, "0.30000000000000004"},
               {DBL_MAX, "1.7976931348623157e308"},
               {-INFINITY, "-inf"},
               {NAN, "nan"}};
  char buffer[G_ASCII_DTOSTR_BUF_SIZE];
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++)
    g_assert_cmpstr(lash_number_write(cases[i].value, buffer), ==, cases[i].text);
}

static void assert_reads_back(double value)
{
  char buffer[G_ASCII_DTOSTR_BUF_SIZE];
  g_assert_cmpfloat(g_ascii_strtod(lash_number_write(value, buffer), NULL), ==, value);
}

static void test_reads_back(void)
{
  for (int exponent = -1074; exponent < 1024; exponent++) {
    assert_reads_back(ldexp(1, exponent));
    assert_reads_back(nextafter(ldexp(1, exponent), 0));
  }
  g_autoptr(GRand) random = g_rand_new_with_seed(1);
  for (int i = 0; i < 200000; i++)
    assert_reads_back(ldexp(g_rand_double_range(random, -1, 1), g_rand_int_range(random, -70, 70)));
}

/* Any decimal of up to 15 digits is the shortest spelling of its double. */
static void test_is_shortest(void)
{
  g_autoptr(GRand) random = g_rand_new_with_seed(2);
  for (int i = 0; i < 50000; i++) {
    g_autofree char *typed =
        g_strdup_printf("%d.%d7", g_rand_int_range(random, 0, 9999), g_rand_int_range(random, 1, 1 << 30));
    char buffer[G_ASCII_DTOSTR_BUF_SIZE];
    g_assert_cmpstr(lash_number_write(g_ascii_strtod(typed, NULL), buffer), ==, typed);
  }
}

static void test_round(void)
{
  g_assert_cmpfloat(lash_number_round(0.0123456, 3), ==, 0.0123);
  g_assert_cmpfloat(lash_number_round(-999.6, 3), ==, -1000);
  g_assert_cmpfloat(lash_number_round(DBL_MAX, 1), ==, DBL_MAX);
}

int main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/number/spelling", test_spelling);
  g_test_add_func("/number/reads-back", test_reads_back);
  g_test_add_func("/number/is-shortest", test_is_shortest);
  g_test_add_func("/number/round", test_round);
  return g_test_run();
}
