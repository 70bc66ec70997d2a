/* What one nonlinear block or controller costs each example, from the document to the end of the run. */
#include "lash-across.h"
#include "lash-solve-time.h"

#define ROUNDS 5

/* A block that is added to a model, too weak to change its motion. One that reads a signal of a body drives that. */
typedef struct {
  const char *name, *kind, *params;
  const char *input, *rail_signal, *shaft_signal;
} Addition;

static const Addition additions[] = {
    {"a drag", "drag", "{'k': 1e-9}"},
    {"smooth friction", "friction", "{'coulomb': 1e-9, 'breakaway': 1.3e-9, 'law': 'smooth'}"},
    {"Stribeck friction", "friction", "{'coulomb': 1e-9, 'breakaway': 1.3e-9, 'law': 'stribeck'}"},
    {"a Hertzian contact", "backlash", "{'c': 1e-9, 'd': 0, 'b': 1e-3, 'exponent': 1.5, 'depth': 1e-3}"},
    {"a formula", "signal.formula", "{'formula': '-1e-9*tanh(u1)'}", "added.u1", "v", "w"},
    {"a controller", "signal.pid", "{'kp': 1e-9, 'ki': 1e-9, 'limit': 1}", "added.measured", "x", "phi"},
};

static LashDocument *add_to(const LashDocument *plain, const LashPart *body, const Addition *addition)
{
  bool is_rail = body->kind->domain == LASH_DOMAIN_RAIL;
  g_autofree char *port = g_strjoin(".", body->block->id, body->kind->ports[0].name, NULL);

  if (addition->input == NULL)
    return lash_add_across(plain, is_rail ? "rail" : "shaft", addition->kind, addition->params, port);

  LashDocument *document = lash_document_copy(plain);
  g_autofree char *signal =
      g_strjoin(".", body->block->id, is_rail ? addition->rail_signal : addition->shaft_signal, NULL);

  lash_add_block(document, "added", addition->kind, addition->params);
  lash_add_block(document, "added_drive", is_rail ? "rail.force" : "shaft.torque", "{}");
  lash_document_add_wire(document, signal, addition->input);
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

/* Each on its last body, or else where its last source acts. */
static bool add_blocks(const char *path)
{
  g_autoptr(LashMachine) machine = lash_test_load_machine(path);
  const LashPart *body = find_last(machine, LASH_KIND_BODY);
  bool holds = true;

  body = body != NULL ? body : find_last(machine, LASH_KIND_SOURCE);
  g_assert_nonnull(body);
  for (const Addition *addition = additions; addition < additions + G_N_ELEMENTS(additions); addition++) {
    g_autofree char *name = g_strconcat(strrchr(path, '/') + 1, " with ", addition->name, NULL);
    g_autoptr(LashDocument) changed = add_to(machine->document, body, addition);

    holds &= lash_solve_compare(name, machine->document, changed, true, ROUNDS, 3);
  }
  return holds;
}

/* Takes the paths of further projects. */
int main(int argc, char **argv)
{
  static const char *const folders[] = {"data/examples", "tests/benchmarks"};
  bool holds = true;

  for (gsize i = 0; i < G_N_ELEMENTS(folders); i++) {
    g_auto(GStrv) paths = lash_test_files(folders[i], ".lash");

    for (char **path = paths; *path != NULL; path++)
      holds &= strstr(*path, "gearbox-fan") != NULL || strstr(*path, "undamped-rest") != NULL || add_blocks(*path);
  }
  for (int i = 1; i < argc; i++)
    holds &= add_blocks(argv[i]);
  return holds ? 0 : 1;
}
