/* What the text of an export must hold. build-aux/compare-openmodelica tries whether it runs, and runs right. */
#include "formats/exchange/lash-modelica.h"
#include "support/lash-test.h"

static char *export(const LashMachine *machine, const char *name, bool standalone, GPtrArray *notes)
{
  g_autoptr(GError) error = NULL;
  g_autoptr(GBytes) bytes = lash_modelica_write(machine, name, standalone, notes, &error);
  g_assert_no_error(error);
  return g_strndup(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
}

static char *export_case(const char *name, bool standalone, GPtrArray *notes)
{
  g_autofree char *path = g_strdup_printf("tests/blocks/cases/%s.lash", name);
  g_autoptr(LashMachine) machine = lash_test_load_machine(path);
  return export(machine, name, standalone, notes);
}

/* Every class that a declaration or an extends names is built in, the library's, or defined in the file. */
static void expect_whole(const char *text)
{
  g_autoptr(GRegex) use = g_regex_new(
      "^ +(?:extends )?(?!Real |Integer |Boolean |Modelica\\.)(?:\\w+\\.)*([A-Z]\\w+)[ ;]", G_REGEX_MULTILINE, 0, NULL);
  g_autoptr(GMatchInfo) match = NULL;
  g_assert_true(g_regex_match(use, text, 0, &match) || strstr(text, "  Modelica.") != NULL);
  for (; g_match_info_matches(match); g_match_info_next(match, NULL)) {
    g_autofree char *name = g_match_info_fetch(match, 1),
                    *pattern = g_strdup_printf("(model|block|connector) %s ", name);
    if (!g_regex_match_simple(pattern, text, 0, 0))
      g_error("%s is used but not defined in:\n%s", name, text);
  }
}

static void test_every_case_is_whole(void)
{
  g_auto(GStrv) paths = lash_test_files("tests/blocks/cases", ".lash");
  for (char **path = paths; *path != NULL; path++) {
    g_autoptr(LashMachine) machine = lash_test_load_machine(*path);
    g_autofree char *alone = export(machine, "M", true, NULL), *usual = export(machine, "M", false, NULL);
    g_assert_null(strstr(alone, "Modelica."));
    lash_assert_contains(usual, "uses(Modelica(");
    expect_whole(alone);
    expect_whole(usual);
  }
}

static void test_library_is_used_where_it_matches(void)
{
  g_autofree char *rail = export_case("backlash-bounce", false, NULL),
                  *shaft = export_case("backlash-spinning", false, NULL);
  lash_assert_contains(rail, "  Modelica.Mechanics.Translational.Components.Mass load(m = 1)");
  lash_assert_contains(rail, "  Parts.Translational.ElastoBacklash2 play(");
  lash_assert_contains(rail, "connector Flange = Modelica.Mechanics.Translational.Interfaces.Flange_a;");
  lash_assert_contains(shaft, "  Modelica.Mechanics.Rotational.Components.ElastoBacklash2 play(");
  g_autofree char *gear = export_case("gear-spur", false, NULL);
  lash_assert_contains(gear, "  Modelica.Mechanics.Rotational.Components.IdealGear mesh(ratio = -3)");
}

static void test_sign_of_f(void)
{
  g_autofree char *text = export_case("backlash-bounce", true, NULL);
  lash_assert_contains(text, "output Real play_f = -play.flange_b.f \"play.f\";");
}

/* The seat and the lift stop meet one motion. */
static void test_one_of_dependent_gaps_is_a_state(void)
{
  g_autofree char *text = export_case("rail-valve", true, NULL);
  const char *first = strstr(text, "isState = true");
  g_assert_nonnull(first);
  g_assert_null(strstr(first + 1, "isState = true"));
}

static void test_names_and_labels_stay_text(void)
{
  g_autoptr(LashDocument) document =
      lash_test_document("'title': '<html>', 'blocks': [{'id': 'end', 'kind': 'shaft.world'}, {'id': 'end_', 'kind': "
                         "'shaft.inertia', 'params': {'J': 3e9}}],"
                         "'wires': [['end.R', 'end_.R']]");
  LashBlock block = *lash_document_block(document, 0);
  block.label = (char *)"=<b>&\"\n*/\\";
  lash_document_replace_block(document, 0, &block);
  lash_document_add_note(document, &(LashNote){(char *)"5 %name \"", 0, 0, 100});
  g_autoptr(LashMachine) machine = lash_machine_new(document);
  g_autofree char *text = export(machine, "2 Größen; x", true, NULL);
  lash_assert_contains(text, "\nmodel Model_2_Grossen__x \" <html>\"\n");
  lash_assert_contains(text, "Fixed end_ \"=<b>&\\\"\\n*/\\\\\"\n");
  lash_assert_contains(text, "Inertia end__(J = 3000000000.0)");
  lash_assert_contains(text, "textString = \"5 %%name \\\"\"");
}

static void expect_note(const char *keys, const char *block, const char *cause)
{
  g_autoptr(LashMachine) machine = lash_test_machine("%s", keys);
  g_autoptr(GPtrArray) notes = lash_problems_new();
  g_free(export(machine, "M", true, notes));
  g_assert_cmpuint(notes->len, ==, 1);
  lash_assert_contains(((LashProblem *)notes->pdata[0])->message, block);
  lash_assert_contains(((LashProblem *)notes->pdata[0])->message, cause);
}

static void test_differences_are_noted(void)
{
  expect_note("'blocks': [{'id': 'one', 'kind': 'shaft.world'}, {'id': 'two', 'kind': 'shaft.world'}], 'wires': "
              "[['one.R', 'two.R']]",
              "two", "left out");
  expect_note("'blocks': [{'id': 'kick', 'kind': 'shaft.speed', 'params': {'value': {'wave': 'step', 'height': 1, "
              "'start': 0.5}}}]",
              "kick", "impulses");
}

int main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/modelica/every-case-is-whole", test_every_case_is_whole);
  g_test_add_func("/modelica/library-is-used-where-it-matches", test_library_is_used_where_it_matches);
  g_test_add_func("/modelica/sign-of-f", test_sign_of_f);
  g_test_add_func("/modelica/one-of-dependent-gaps-is-a-state", test_one_of_dependent_gaps_is_a_state);
  g_test_add_func("/modelica/names-and-labels-stay-text", test_names_and_labels_stay_text);
  g_test_add_func("/modelica/differences-are-noted", test_differences_are_noted);
  return g_test_run();
}
