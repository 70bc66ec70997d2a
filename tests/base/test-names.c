#include "base/lash-names.h"

static void test_nearest(void)
{
  const char *kinds[] = {"rail.mass", "shaft.backlash", "rail.backlash", "rail.stop"};
  g_assert_cmpstr(lash_names_nearest("rail.backlsah", kinds, 4), ==, "rail.backlash");
  g_assert_cmpstr(lash_names_nearest("RAIL.STOP", kinds, 4), ==, "rail.stop");
  g_assert_cmpstr(lash_names_nearest("damping", (const char *[]){"c", "b", "d", "rest"}, 4), ==, "d");
  g_assert_null(lash_names_nearest("x", NULL, 0));
}

static void test_join(void)
{
  const char *added[] = {"a", "b", "a", "c"};
  const char *expected[] = {"“a”", "“a” and “b”", "“a” and “b”", "“a”, “b” and “c”"};
  g_autoptr(GPtrArray) names = g_ptr_array_new();
  for (gsize i = 0; i < G_N_ELEMENTS(added); i++) {
    g_ptr_array_add(names, (gpointer)added[i]);
    g_autofree char *joined = lash_names_join(names);
    g_assert_cmpstr(joined, ==, expected[i]);
  }
}

static void test_compare(void)
{
  const char *rising[] = {
      "", "a", "w", "w02", "w2", "w2a", "w10", "w99999999999999999999998", "w99999999999999999999999", "x1"};
  for (gsize i = 0; i < G_N_ELEMENTS(rising); i++) {
    for (gsize j = 0; j < G_N_ELEMENTS(rising); j++) {
      int order = lash_names_compare(rising[i], rising[j]);
      g_assert_cmpint((order > 0) - (order < 0), ==, (i > j) - (i < j));
    }
  }
}

static void test_validity(void)
{
  g_assert_true(lash_name_is_valid("Stage_2"));
  const char *invalid[] = {"", "2nd", "_a", "a.b", "a b", "größe"};
  for (gsize i = 0; i < G_N_ELEMENTS(invalid); i++)
    g_assert_false(lash_name_is_valid(invalid[i]));
}

static void test_excerpt(void)
{
  g_autofree char *odd = lash_text_excerpt("a\nb\xff");
  g_assert_cmpstr(odd, ==, "a b\xef\xbf\xbd");
  g_autofree char *endless = g_strnfill(100000, 'x');
  g_autofree char *cut = lash_text_excerpt(endless);
  g_assert_cmpint(g_utf8_strlen(cut, -1), ==, 81);
  g_assert_true(g_str_has_suffix(cut, "…"));
}

int main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/names/nearest", test_nearest);
  g_test_add_func("/names/join", test_join);
  g_test_add_func("/names/compare", test_compare);
  g_test_add_func("/names/validity", test_validity);
  g_test_add_func("/names/excerpt", test_excerpt);
  return g_test_run();
}
