/* Each set of the palette, given other numbers of teeth, is run, and its speeds are held to the textbook. */
#include "edit/lash-stock.h"
#include "support/lash-test.h"

#include <math.h>

#define TIME 0.1

static LashDocument *drop_set(const char *name)
{
  LashDocument *document = lash_document_new();
  g_strfreev(lash_stock_add(lash_stock_find(name), document, (LashPlacement){0}));
  return document;
}

/* With rigid meshes, and the named parameters in this JSON. */
static LashMachine *make_rigid(const char *name, const char *parameters)
{
  g_autoptr(LashDocument) document = drop_set(name);
  g_autoptr(LashValue) changes = lash_test_value(parameters);
  for (int i = 0; i < lash_value_count(changes); i++) {
    const LashValue *names = lash_document_section(document, LASH_SECTION_PARAMETERS);
    g_assert_nonnull(lash_value_find(names, lash_value_key(changes, i)));
    lash_document_set_section(
        document, LASH_SECTION_PARAMETERS,
        lash_value_with_key(names, lash_value_key(changes, i), lash_value_ref(lash_value_item(changes, i))));
  }
  for (int i = 0; i < lash_document_n_blocks(document); i++)
    if (g_str_equal(lash_document_block(document, i)->kind, "gear.mesh")) {
      lash_document_set_param(document, i, "c", NULL);
      lash_document_set_param(document, i, "d", NULL);
      lash_document_set_param(document, i, "b", NULL);
    }
  LashMachine *machine = lash_machine_new(document);
  g_assert_nonnull(machine->system);
  return machine;
}

static double ratio_of(const LashMachine *machine, const char *first, const char *second)
{
  double speed = lash_test_read(machine, second, TIME);
  g_assert_cmpfloat(fabs(speed), >, 1e-3);
  return lash_test_read(machine, first, TIME) / speed;
}

static void test_pairs(void)
{
  static const struct {
    const char *set, *parameters, *first, *second;
    double ratio;
  } pairs[] = {
      {"set.spur", "{'z1': 17, 'z2': 53, 'module': '3 mm'}", "pinion.w", "wheel.w", -53.0 / 17},
      {"set.internal", "{'z1': 19, 'z2': 71}", "pinion.w", "ring.w", 71.0 / 19},
      {"set.helical", "{'z1': 23, 'z2': 41, 'helix': '33 deg'}", "pinion.w", "wheel.w", -41.0 / 23},
      {"set.bevel", "{'z1': 15, 'z2': 44}", "pinion.w", "wheel.w", -44.0 / 15},
      {"set.worm", "{'starts': 2, 'teeth': 45, 'diameter': '28 mm'}", "worm.w", "wheel.w", 22.5},
      {"set.rack", "{'teeth': 25, 'module': '4 mm'}", "pinion.w", "rack.v", 1 / 0.05},
  };
  for (guint i = 0; i < G_N_ELEMENTS(pairs); i++) {
    g_autoptr(LashMachine) machine = make_rigid(pairs[i].set, pairs[i].parameters);
    g_test_message("%s", pairs[i].set);
    g_assert_cmpfloat_with_epsilon(ratio_of(machine, pairs[i].first, pairs[i].second), pairs[i].ratio, 1e-9);
    g_assert_cmpfloat_with_epsilon(lash_machine_find_part(machine, "mesh")->ratio, pairs[i].ratio, 1e-9);
  }
}

/* Willis's equation, with a ring of 21 + 2·24 teeth. */
static void test_planetary(void)
{
  g_autoptr(LashMachine) machine = make_rigid("set.planetary", "{'z_sun': 21, 'z_planet': 24}");
  g_assert_cmpfloat_with_epsilon(ratio_of(machine, "sun.w", "carrier.w"), 1 + 69.0 / 21, 1e-9);
  g_assert_cmpfloat_with_epsilon(ratio_of(machine, "planet.w", "carrier.w"), 1 - 69.0 / 24, 1e-9);
}

static void test_differential(void)
{
  g_autoptr(LashMachine) machine = make_rigid("set.differential", "{'z_side': 18, 'z_spider': 10}");
  double left = ratio_of(machine, "left.w", "cage.w"), right = ratio_of(machine, "right.w", "cage.w");
  g_assert_cmpfloat(left - right, >, 0.1);
  g_assert_cmpfloat_with_epsilon(left + right, 2, 1e-9);
  g_assert_cmpfloat_with_epsilon(fabs(ratio_of(machine, "spider.w", "cage.w")), (left - right) / 2 * 18 / 10, 1e-9);
}

/* As it comes, each has no problem, and rocks from flank to flank. */
static void test_ready_to_run(void)
{
  int n, sets = 0;
  const LashStock *stock = lash_stock_list(&n);
  for (int i = 0; i < n; i++) {
    if (stock[i].kind)
      continue;
    g_autoptr(LashDocument) document = drop_set(stock[i].name);
    g_autoptr(LashMachine) machine = lash_machine_new(document);
    g_auto(GStrv) signals = lash_machine_default_signals(machine);
    g_test_message("%s", stock[i].name);
    g_assert_cmpuint(machine->problems->len, ==, 0);
    g_assert_true(g_str_has_suffix(signals[0], "mesh.f"));
    double least = 0, most = 0;
    for (int instant = 1; instant < 40; instant++) {
      double force = lash_test_read(machine, signals[0], instant / 80.0);
      least = fmin(least, force);
      most = fmax(most, force);
    }
    g_assert_true(least < 0 && most > 0);
    sets++;
  }
  g_assert_cmpint(sets, ==, 8);
}

int main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/gear-sets/pairs", test_pairs);
  g_test_add_func("/gear-sets/planetary", test_planetary);
  g_test_add_func("/gear-sets/differential", test_differential);
  g_test_add_func("/gear-sets/ready-to-run", test_ready_to_run);
  return g_test_run();
}
