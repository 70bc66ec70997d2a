#include "formats/lash-json.h"
#include "formats/lash-table.h"
#include "support/lash-test.h"

static LashTable *read_table(const char *text, LashDecimalMark mark, GError **error)
{
  g_autoptr(GBytes) bytes = g_bytes_new_static(text, strlen(text));
  return lash_table_read(bytes, mark, error);
}

/* The proposed force against time as JSON, or else the error's message. */
static char *read_force(const char *text, LashDecimalMark mark)
{
  g_autoptr(GError) error = NULL;
  g_autoptr(LashTable) table = read_table(text, mark, &error);
  if (table == NULL)
    return g_strdup(error->message);
  LashTablePick pick = lash_table_propose(table, &lash_force);
  g_autoptr(LashValue) points = lash_table_points(table, &pick, &error);
  if (points == NULL)
    return g_strdup(error->message);
  GString *json = g_string_new(NULL);
  lash_json_append(json, points);
  return g_string_free(json, FALSE);
}

static void assert_reads(const char *text, LashDecimalMark mark, const char *expected)
{
  g_autofree char *result = read_force(text, mark);
  if (strstr(result, expected) == NULL)
    g_error("This table:\n%s\ngives “%s”, not “%s”", text, result, expected);
}

static void test_spellings(void)
{
  static const char *const spellings[] = {
      "t,F\n0,0\n0.5,1500\n1,-2.5\n",
      "0,0\n0.5,1500\n1,-2.5",
      "\ufeff0,0\r\n0.5,1500\r\n1,-2.5\r\n",
      "t,F\r0,0\r0.5,1500\r1,-2.5\r",
      "t\tF\n0\t0\n0.5\t1500\n1\t-2.5\n",
      "t;F\n0;0\n0,5;1500\n1;-2,5\n",
      "sep=;\nt;F\n0;0\n0,5;1.500\n1;−2,5\n",
      "t\tF\n0\t0\n0,5\t1\u202f500,0\n1\t-2,5\n",
      "t|F\n---|---\n0|0\n0.5|1'500\n1|-2.5\n",
      "# t [s]   F [kN]\n  0   0\n  0.5 1.5\n  1  -0.0025\n",
      "0 0\n0,5 1500\n1 -2,5\n",
      "t, F\n0, 0\n0.5, 1500\n1, -2.5\n",
      "\"t\",\"F, \"\"net\"\"\"\n\"0\",\"0\"\n\"0.5\",\"1,500\"\n\"1\",\"-2.5\"\n",
      "t,F\n0,0\n\"0,5\",1500\n1,\"-2,5\"\n",
      "t,\"Force\n[kN]\"\n0,0\n0.5,1.5\n1,-0.0025\n",
      "Rig 4, run 2\nRate,1000,Channels,2\n2024\n\nt,F\n0,0\n0.5,1500\n1,-2.5\n",
      "Test;;\n;;\nt;F;\n\n0;0;\n;;\n0,5;1500;\n1;-2,5;\n;;\n\n",
      ",t,F\n,0,0\n,0.5,1500\n,1,-2.5\n",
      "t,F\n0,0\n0.25,\n# paused\nt,F\n0.5,1500\n1,-2.5\nTotal,1497.5\nEnd of data\n",
      "t (ms),Force [kN]\n0,0\n500,1.5\n1000,-0.0025\n",
      "time_ms,force_kN\n0,0\n500,1.5\n1000,-0.0025\n",
      "Zeit in ms;F / kN\n0;0\n500;1,5\n1000;-0,0025\n",
      "t,F\nms,kN\n0,0\n500,1.5\n1000,-0.0025\n",
      "t,F\n[ms],[kN]\n0,0\n500,1.5\n1000,-0.0025\n",
      "t (ms),F [kN]\nms,-\n0,0\n500,1.5\n1000,-0.0025\n",
      "t（ms）,F［kN］\n0,0\n500,1.5\n1000,-0.0025\n",
      "T (MS),FORCE [KN]\n0,0\n500,1.5\n1000,-0.0025\n",
      "TIME_MS,FORCE_KN\n0,0\n500,1.5\n1000,-0.0025\n",
      "TIME,FORCE\nMS,KN\n0,0\n500,1.5\n1000,-0.0025\n",
      "t;F\n29.02.2024 23:59:59,5;0\n01.03.2024 00:00:00;1500\n01.03.2024 00:00:00,5;-2,5\n",
      "t,F\n2024/02/29 23:59:59.5,0\n2024/03/01 00:00:00,1500\n2024/03/01 00:00:00.5,-2.5\n",
      "t,F\n0 s,0 N\n500 ms,1.5 kN\n1 s,-2.5N\n",
      "F,Time\n0,0\n1500,0.5\n-2.5,1\n",
      "No,t [s],x [mm],F [N],Remark\n1,0,7,0,\"a, b\"\n2,.5,8,+1.5E3,\n3,1.,9,-25e-1,Gr\366\337e\n",
      "Time [hh:mm:ss];F\n14:59:59,5;0\n15:00:00;1500\n15:00:00,5;-2,5\n",
      "t,F\n00:00.0,0\n00:00.5,1500\n00:01.0,-2.5\n",
      "Stamp,F\n2024-02-29 23:59:59.5,0\n2024-03-01T00:00:00,1500\n2024-03-01 00:00:00.5,-2.5\n",
  };
  for (gsize i = 0; i < G_N_ELEMENTS(spellings); i++)
    assert_reads(spellings[i], LASH_DECIMAL_AUTO, "[[0, 0], [0.5, 1500], [1, -2.5]]");
}

static void test_refusals(void)
{
  static const char *const refusals[][2] = {
      {"t;F\n0;0\n1;1,500\n", "Line 3: “1,500” is ambiguous"},
      {"t\tF\n0\t0\n1\t1.500\n", "Line 3: “1.500” is ambiguous"},
      {"t,F\n0,0\n1,\"1,500\"\n", "Line 3: “1,500” is ambiguous"},
      {"t;F\n0;0,5\n1;1.5\n", "Line 3: “1.5” is not a number with a decimal comma"},
      {"t,F\n0,0\n0,5,1,5\n", "Line 3: The row has 4 cells"},
      {"t,F\r\n0,0\r\n\r\n2,1\r\n1,2\r\n", "Line 5: The time runs backwards"},
      {"t,F\n0,n/a\n1,2\n2,3\n", "Line 2: “n/a” is not a number"},
      {"t,F\nO.0,1\n1,2\n2,3\n", "Line 2: “O.0” is not a number"},
      {"t,F\n0,1\n1,2\n2.0.1,3\n", "Line 4: “2.0.1” is not a number"},
      {"t (ms),F [kN]\nNaN,1\n1,2\n2,3\n", "Line 2: “NaN” is not a number"},
      {"t,F\n1/3/2024 10:00:00,1\n1/3/2024 10:00:01,2\n", "the day or the month"},
      {"t,F\n0,1\n1,NaN\n2,3\n", "Line 3"},
      {"t,F\n0,1\n#REF!,2\n2,3\n", "Line 3"},
      {"t,F\n0,1\n1,2\n,3\n", "Line 4: The time is missing"},
      {"t,F\n0,1\n1,2 kg\n", "Line 3: “kg” is a mass"},
      {"t,F\n0,1\n1,2\n2,\"3\n", "Line 4: A quote is never closed"},
      {"t,F [mm]\n0,1\n1,2\n", "“mm” is a length"},
      {"t [\xb5s],F\n0,1\n1,2\n", "The unit of the column “t”"},
      {"t Axial force [kN]\n0 1\n1 2\n", "Line 1: The header does not match"},
      {"t,F\n12:30,1\n12:31,2\n", "no rows"},
      {"t,F\n", "no rows"},
      {"", "no rows"},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(refusals); i++)
    assert_reads(refusals[i][0], LASH_DECIMAL_AUTO, refusals[i][1]);
}

static void test_given_mark(void)
{
  assert_reads("t;F\n0;0\n1;1,500\n", LASH_DECIMAL_COMMA, "[1, 1.5]");
  assert_reads("t;F\n0;0\n1;1,500\n", LASH_DECIMAL_POINT, "[1, 1500]");
}

static void test_columns(void)
{
  g_autoptr(LashTable) table = read_table("t (ms),Left [kN],Right [kN],Note\n0,1,2,\"a \"\"b\"\"\"\n", 0, NULL);
  g_assert_cmpstr(lash_table_column(table, 1)->name, ==, "Left");
  g_assert_cmpstr(lash_table_column(table, 1)->unit, ==, "kN");
  g_assert_false(lash_table_column(table, 3)->numeric);
  g_autofree char *cell = lash_table_cell(table, 0, 3);
  g_assert_cmpstr(cell, ==, "a \"b\"");
  LashTablePick pick = lash_table_propose(table, NULL);
  g_assert_true(pick.guessed);
  g_assert_true(pick.measure == &lash_force);
  const char *names[] = {"Right", "RIGHT", "Right [kN]", "3"};
  for (gsize i = 0; i < G_N_ELEMENTS(names); i++) {
    int column = -1;
    g_assert_true(lash_table_find_column(table, names[i], &column, NULL));
    g_assert_cmpint(column, ==, 2);
  }
  g_autoptr(GError) error = NULL;
  g_assert_false(lash_table_find_column(table, "Rihgt", &pick.value_column, &error));
  lash_assert_contains(error->message, "nearest is “Right”");
}

static void test_limit(void)
{
  g_autoptr(GString) text = g_string_new("t,F\n");
  for (int i = 0; i < LASH_MAX_TABLE_POINTS; i++)
    g_string_append(text, "1,2\n");
  g_autoptr(LashTable) full = read_table(text->str, LASH_DECIMAL_AUTO, NULL);
  g_assert_cmpint(lash_table_n_rows(full), ==, LASH_MAX_TABLE_POINTS);
  assert_reads(g_string_append(text, "1,2\n")->str, LASH_DECIMAL_AUTO, "limit of a million points");
}

int main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/table/spellings", test_spellings);
  g_test_add_func("/table/refusals", test_refusals);
  g_test_add_func("/table/given-mark", test_given_mark);
  g_test_add_func("/table/columns", test_columns);
  g_test_add_func("/table/limit", test_limit);
  return g_test_run();
}
