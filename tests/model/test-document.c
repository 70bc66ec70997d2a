#include "formats/lash-json.h"
#include "model/lash-document.h"

static LashValue *parse(const char *json)
{
  return lash_json_read(json, -1, NULL);
}

static void assert_with(const char *before, const char *path, const char *item, const char *after)
{
  g_autoptr(LashValue) value = parse(before);
  g_autoptr(LashValue) changed = lash_value_with(value, path, parse(item));
  g_autoptr(LashValue) expected = parse(after);
  g_assert_true(lash_value_equal(changed, expected));
  g_autoptr(LashValue) original = parse(before);
  g_assert_true(lash_value_equal(value, original));
}

static void test_value_paths(void)
{
  assert_with("null", "a.b", "1", "{\"a\": {\"b\": 1}}");
  assert_with("{\"a\": 1, \"b\": 2}", "a", "3", "{\"a\": 3, \"b\": 2}");
  assert_with("{\"a\": 1, \"b\": 2}", "a", "null", "{\"b\": 2}");
  assert_with("{\"a\": 1}", "b.c", "null", "{\"a\": 1}");
  assert_with("{\"a\": 1}", "a.c", "2", "{\"a\": {\"c\": 2}}");
  assert_with("[1, [2, 3]]", "1.0", "4", "[1, [4, 3]]");
  assert_with("[1, 2]", "2", "3", "[1, 2, 3]");
  assert_with("[1, 2]", "0", "null", "[2]");
  g_autoptr(LashValue) value = parse("{\"of\": [{\"x\": 5}], \"a.b\": true}");
  g_assert_cmpfloat(lash_value_number(lash_value_get(value, "of.0.x"), 0), ==, 5);
  g_assert_null(lash_value_get(value, "of.1.x"));
  g_assert_null(lash_value_get(value, "o"));
  g_assert_true(lash_value_boolean(lash_value_find(value, "a.b")));
}

static void add_block(LashDocument *document, const char *id)
{
  lash_document_add_block(document, &(LashBlock){(char *)id, (char *)"rail.mass"});
}

static void test_copies_are_apart(void)
{
  g_autoptr(LashDocument) first = lash_document_new();
  add_block(first, "a");
  g_autoptr(LashDocument) second = lash_document_copy(first);
  g_assert_true(lash_document_equal(first, second));
  lash_document_set_placement(second, 0, (LashPlacement){true, 10, 20});
  lash_document_add_note(second, &(LashNote){(char *)"Watch this."});
  g_assert_false(lash_document_equal(first, second));
  g_assert_true(lash_document_same_physics(first, second));
  lash_document_set_param(second, 0, "m", lash_value_new_number(2));
  g_assert_false(lash_document_same_physics(first, second));
  g_assert_null(lash_document_block(first, 0)->params);
  lash_document_set_param(second, 0, "m", NULL);
  g_assert_true(lash_document_same_physics(first, second));
  add_block(second, "b");
  g_assert_null(lash_document_find(first, "b"));
}

static int search(const LashDocument *document, const char *id)
{
  for (int i = 0; i < lash_document_n_blocks(document); i++) {
    if (g_str_equal(lash_document_block(document, i)->id, id))
      return i;
  }
  return -1;
}

static void test_index_follows_edits(void)
{
  g_autoptr(GRand) random = g_rand_new_with_seed(3);
  g_autoptr(LashDocument) document = lash_document_new();
  g_autoptr(LashDocument) kept = lash_document_new();
  for (int step = 0; step < 5000; step++) {
    int n = lash_document_n_blocks(document);
    char id[] = {(char)g_rand_int_range(random, 'a', 'z'), '\0'};
    int action = n == 0 ? 0 : g_rand_int_range(random, n > 12, 4);
    if (action == 0) {
      add_block(document, id);
    } else if (action == 1) {
      lash_document_remove_block(document, g_rand_int_range(random, 0, n));
    } else if (action == 2) {
      lash_document_replace_block(document, g_rand_int_range(random, 0, n), &(LashBlock){id, id});
    } else {
      lash_document_unref(kept);
      kept = lash_document_copy(document);
    }
    for (id[0] = 'a'; id[0] < 'z'; id[0]++) {
      g_assert_cmpint(lash_document_index_of(document, id), ==, search(document, id));
      g_assert_cmpint(lash_document_index_of(kept, id), ==, search(kept, id));
    }
  }
}

int main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/document/value-paths", test_value_paths);
  g_test_add_func("/document/copies-are-apart", test_copies_are_apart);
  g_test_add_func("/document/index-follows-edits", test_index_follows_edits);
  return g_test_run();
}
