/* Changes to a model that must not make its run much slower. Each is timed from the document to the end of the run, as
 * an edit is. */
#include "lash-solve-time.h"

#define ROUNDS 5

/* Between a port and a World of its own. */
static LashDocument *add_across(const LashDocument *plain, const char *domain, const char *kind, const char *params,
                                const char *port)
{
  LashDocument *document = lash_document_copy(plain);
  g_autoptr(LashValue) values = lash_test_value(params);
  g_autofree char *added = g_strjoin(".", domain, kind, NULL), *world = g_strconcat(domain, ".world", NULL);

  lash_document_add_block(document, &(LashBlock){(char *)"added", added, .params = values});
  lash_document_add_block(document, &(LashBlock){(char *)"added_world", world});
  lash_document_add_wire(document, "added.B", "added_world.R");
  lash_document_add_wire(document, "added.F", port);
  return document;
}

static void add_block(LashDocument *document, const char *id, const char *kind, const char *params)
{
  g_autoptr(LashValue) values = lash_test_value(params);

  lash_document_add_block(document, &(LashBlock){(char *)id, (char *)kind, .params = values});
}

/* A limited PID loop that works on the body's position. */
static LashDocument *add_controller(const LashDocument *plain, const char *body, const char *port, bool is_rail)
{
  LashDocument *document = lash_document_copy(plain);
  g_autofree char *position = g_strconcat(body, is_rail ? ".x" : ".phi", NULL);

  add_block(document, "added", "signal.pid", "{'kp': 1e-9, 'ki': 1e-9, 'limit': 1}");
  add_block(document, "added_drive", is_rail ? "rail.force" : "shaft.torque", "{}");
  lash_document_add_wire(document, position, "added.measured");
  lash_document_add_wire(document, "added.y", "added_drive.value");
  lash_document_add_wire(document, "added_drive.R", port);
  return document;
}

/* The last outside its components, or NULL. */
static const LashPart *find_last(const LashMachine *machine, unsigned role)
{
  for (int i = machine->n_parts - 1; i >= 0; i--) {
    if (lash_kind_is(machine->parts[i].kind, role) && machine->parts[i].instance < 0)
      return &machine->parts[i];
  }
  return NULL;
}

/* Each on its last body, or else where its last source acts, and too weak to change the motion. */
static bool add_blocks(const char *path)
{
  g_autoptr(LashMachine) machine = lash_test_load_machine(path);
  const LashPart *body = find_last(machine, LASH_KIND_BODY);
  const LashDocument *plain = machine->document;

  body = body != NULL ? body : find_last(machine, LASH_KIND_SOURCE);
  g_assert_nonnull(body);

  bool is_rail = body->kind->domain == LASH_DOMAIN_RAIL;
  g_autofree char *port = g_strjoin(".", body->block->id, body->kind->ports[0].name, NULL);
  g_autofree char *with_drag = g_strconcat(strrchr(path, '/') + 1, " with a drag", NULL);
  g_autofree char *with_loop = g_strconcat(strrchr(path, '/') + 1, " with a controller", NULL);
  g_autoptr(LashDocument) dragged = add_across(plain, is_rail ? "rail" : "shaft", "drag", "{'k': 1e-9}", port);
  g_autoptr(LashDocument) controlled = add_controller(plain, body->block->id, port, is_rail);
  bool holds = lash_solve_compare(with_drag, machine->document, dragged, true, ROUNDS, 3);

  return lash_solve_compare(with_loop, machine->document, controlled, true, ROUNDS, 3) && holds;
}

static bool smooth_friction(void)
{
  g_autoptr(LashDocument) servo = lash_test_load("data/examples/hunting-servo.lash");
  g_autoptr(LashDocument) sticking =
      add_across(servo, "shaft", "friction", "{'coulomb': 0.3, 'breakaway': 0.4}", "load.R");
  g_autoptr(LashDocument) smooth =
      add_across(servo, "shaft", "friction", "{'coulomb': 0.3, 'breakaway': 0.4, 'law': 'smooth'}", "load.R");

  return lash_solve_compare("the hunting servo with smooth friction", sticking, smooth, true, ROUNDS, 10);
}

/* The damper takes the fan's torque at the last speed. */
static bool fan(void)
{
  g_autoptr(LashDocument) with_fan = lash_test_load("tests/benchmarks/gearbox-fan.lash");
  g_autoptr(LashDocument) bare = lash_document_copy(with_fan);

  for (int i = 0; i < 2; i++)
    lash_document_remove_wire(bare, lash_document_n_wires(bare) - 1);
  lash_document_remove_block(bare, lash_document_index_of(bare, "fan"));
  g_autoptr(LashDocument) damped = add_across(bare, "shaft", "damper", "{'d': 7}", "j2.R");
  return lash_solve_compare("gearbox-fan", damped, with_fan, true, 3, 3);
}

static LashSolveTime time_chain(int n)
{
  g_autoptr(GString) blocks = g_string_new(NULL), wires = g_string_new(NULL);

  for (int i = 1; i <= n; i++) {
    g_string_append_printf(blocks,
                           ", {'id': 'm%d', 'kind': 'rail.mass_friction', 'params': {'m': 1, 'mu': 0.1}},"
                           "{'id': 'k%d', 'kind': 'rail.spring_damper', 'params': {'c': 1e6, 'd': 10}}",
                           i, i);
    g_string_append_printf(wires, ", ['m%d.R', 'k%d.B'], ['k%d.F', 'm%d.R']", i - 1, i, i, i);
  }
  g_autoptr(LashDocument) chain =
      lash_test_document("'settings': {'stop': 1}, 'blocks': [{'id': 'm0', 'kind': 'rail.world'},"
                         "{'id': 'push', 'kind': 'rail.force', 'params': {'value': {'wave': 'sine', 'amplitude': 1000, "
                         "'frequency': 5}}}%s],"
                         "'wires': [['push.R', 'm%d.R']%s]",
                         blocks->str, n, wires->str);
  return lash_solve_time(chain, false);
}

static bool friction_chain(void)
{
  LashSolveTime few = time_chain(100), many = time_chain(1000);
  double ratio = many.time / many.n_events / (few.time / few.n_events);

  printf("1,000 sliding masses: %.0f ms for %d events against %.0f ms for %d: %.1f times for each (goal 15)\n",
         many.time, many.n_events, few.time, few.n_events, ratio);
  return ratio <= 15;
}

/* Takes the paths of further projects. */
int main(int argc, char **argv)
{
  static const char *const folders[] = {"data/examples", "tests/benchmarks"};
  g_autoptr(LashDocument) humming = lash_test_load("tests/benchmarks/undamped-rest.lash");
  LashSolveTime hum = lash_solve_time(humming, false);
  bool holds = smooth_friction();

  printf("undamped-rest: %.0f ms in %d steps\n", hum.time, hum.n_steps);
  holds &= fan();
  holds &= friction_chain();
  for (gsize i = 0; i < G_N_ELEMENTS(folders); i++) {
    g_auto(GStrv) paths = lash_test_files(folders[i], ".lash");

    for (char **path = paths; *path != NULL; path++)
      holds &= strstr(*path, "gearbox-fan") != NULL || strstr(*path, "undamped-rest") != NULL || add_blocks(*path);
  }
  for (int i = 1; i < argc; i++)
    holds &= add_blocks(argv[i]);
  return holds ? 0 : 1;
}
