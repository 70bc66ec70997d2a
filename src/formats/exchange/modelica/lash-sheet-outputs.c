/* Signals as outputs, with Lashline's signs. They read connectors, and so are the same whoever defines the classes. */
#include "formats/exchange/modelica/lash-sheet.h"

#include <glib/gi18n.h>
#include <math.h>

static const char *keep(LashSheet *sheet, const GString *sum)
{
  return sum->len > 0 ? lash_sheet_print(sheet, 0, "(%s)", sum->str) : "0";
}

static const char *declare(LashSheet *sheet, const char *wish, const char *value)
{
  const char *name = lash_sheet_name(sheet, wish);
  g_string_append_printf(sheet->variables, "  Real %s = %s;\n", name, value);
  return name;
}

static const char *rate_of(LashSheet *sheet, int index)
{
  const LashLaw *law = lash_laws_get(sheet->laws, index);
  if (law->type == LASH_LAW_INERTIA)
    return lash_sheet_print(sheet, lash_law_domain(law), "%s.$v", sheet->of_law[index]->name);
  return lash_sheet_print(sheet, 0, "der(%s)", lash_sheet_gap(sheet, law));
}

/* A connector takes in the opposite of what the law applies to its point. */
static const char *force_of(LashSheet *sheet, int index)
{
  const LashLaw *law = lash_laws_get(sheet->laws, index);
  const LashComponent *component = sheet->of_law[index];
  g_autoptr(GString) sum = g_string_new(NULL);
  if (law->type == LASH_LAW_INERTIA) {
    lash_sheet_add_term(sheet, sum, law->inertia.weight, NULL);
    lash_sheet_add_term(sheet, sum, -law->inertia.mass, lash_sheet_print(sheet, 0, "%s.a", component->name));
  } else if (component != NULL && component->outlet != NULL) {
    lash_sheet_add_term(sheet, sum, -1 / component->outlet_weight, component->outlet);
  }
  return keep(sheet, sum);
}

static const char *contact_of(LashSheet *sheet, const LashLaw *law)
{
  if (law->type != LASH_LAW_CONTACT)
    return "0";
  const char *gap = lash_sheet_gap(sheet, law), *upper = "";
  if (isfinite(law->contact.upper))
    upper = lash_sheet_print(sheet, 0, "if %s > %s then 1 else", gap, lash_sheet_number(sheet, law->contact.upper));
  return lash_sheet_print(sheet, 0, "(%sif %s < %s then -1 else 0)", upper, gap,
                          lash_sheet_number(sheet, law->contact.lower));
}

static void add_square(LashSheet *sheet, GString *sum, double factor, const LashLaw *law, double from, const char *clip)
{
  g_autoptr(GString) depth = g_string_new(lash_sheet_gap(sheet, law));
  lash_sheet_add_term(sheet, depth, -from, NULL);
  lash_sheet_add_term(sheet, sum, factor / 2, lash_sheet_print(sheet, 0, "%s%s)^2", clip, depth->str));
}

static const char *kinetic_energy(LashSheet *sheet)
{
  g_autoptr(GString) sum = g_string_new(NULL);
  for (int i = 0; i < (int)sheet->laws->laws->len; i++) {
    const LashLaw *law = lash_laws_get(sheet->laws, i);
    if (law->type == LASH_LAW_INERTIA)
      lash_sheet_add_term(sheet, sum, law->inertia.mass / 2, lash_sheet_print(sheet, 0, "%s^2", rate_of(sheet, i)));
  }
  return keep(sheet, sum);
}

/* NULL if there is a curve spring, whose energy is not written. */
static const char *potential_energy(LashSheet *sheet)
{
  g_autoptr(GString) sum = g_string_new(NULL);
  for (int i = 0; i < (int)sheet->laws->laws->len; i++) {
    const LashLaw *law = lash_laws_get(sheet->laws, i);
    if (law->type == LASH_LAW_CURVE)
      return NULL;
    if (law->type == LASH_LAW_SPRING)
      add_square(sheet, sum, law->spring.c, law, law->spring.rest, "(");
    if (law->type == LASH_LAW_CONTACT)
      add_square(sheet, sum, law->contact.c, law, law->contact.lower, "min(0, ");
    if (law->type == LASH_LAW_CONTACT && isfinite(law->contact.upper))
      add_square(sheet, sum, law->contact.c, law, law->contact.upper, "max(0, ");
    if (law->type == LASH_LAW_INERTIA) {
      lash_sheet_add_term(sheet, sum, -law->inertia.weight, lash_sheet_gap(sheet, law));
      lash_sheet_add_term(sheet, sum, law->inertia.weight * lash_gap_value(&law->gap, sheet->start->position), NULL);
    }
  }
  return keep(sheet, sum);
}

static const char *energy_put_in(LashSheet *sheet)
{
  g_autoptr(GString) power = g_string_new(NULL);
  for (int i = 0; i < (int)sheet->laws->laws->len; i++) {
    LashLawType type = lash_laws_get(sheet->laws, i)->type;
    if (type == LASH_LAW_FORCE || type == LASH_LAW_MOTION || type == LASH_LAW_SERVO)
      lash_sheet_add_term(sheet, power, 1, lash_sheet_print(sheet, 0, "%s*%s", force_of(sheet, i), rate_of(sheet, i)));
  }
  const char *name = lash_sheet_name(sheet, "work");
  g_string_append_printf(sheet->variables, "  Real %s(start = 0, fixed = true) \"Of all sources\";\n", name);
  g_string_append_printf(sheet->equations, "  der(%s) = %s;\n", name, keep(sheet, power));
  return name;
}

/* By the balance, which also counts the spring of a flank that has let go. */
static const char *energy_lost(LashSheet *sheet)
{
  const char *potential = potential_energy(sheet);
  if (potential == NULL)
    return NULL;
  const char *stored =
      declare(sheet, "stored", lash_sheet_print(sheet, 0, "%s + %s", kinetic_energy(sheet), potential));
  const char *first = lash_sheet_name(sheet, "stored_at_first");
  g_string_append_printf(sheet->variables, "  parameter Real %s(fixed = false);\n", first);
  g_string_append_printf(sheet->starts, "  %s = %s;\n", first, stored);
  return lash_sheet_print(sheet, 0, "(%s + %s - %s)", energy_put_in(sheet), first, stored);
}

static const char *member(LashSheet *sheet, int index, const char *name)
{
  return lash_sheet_print(sheet, 0, "%s.%s", sheet->of_law[index]->name, name);
}

/* An expression that can stand as a factor, or NULL. */
static const char *aspect_of(LashSheet *sheet, int index, LashAspect aspect)
{
  const LashLaw *law = lash_laws_get(sheet->laws, index);
  switch (aspect) {
  case LASH_ASPECT_GAP:
    return lash_sheet_print(sheet, 0, "(%s)", lash_sheet_gap(sheet, law));
  case LASH_ASPECT_RATE:
    return rate_of(sheet, index);
  case LASH_ASPECT_ACCELERATION:
    if (law->type == LASH_LAW_INERTIA)
      return member(sheet, index, "a");
    return lash_sheet_print(sheet, 0, "der(%s)",
                            declare(sheet, lash_sheet_print(sheet, 0, "%s_rate", law->block), rate_of(sheet, index)));
  case LASH_ASPECT_FORCE:
    return force_of(sheet, index);
  case LASH_ASPECT_CONTACT:
    return contact_of(sheet, law);
  case LASH_ASPECT_STUCK:
    return law->type == LASH_LAW_FRICTION
               ? lash_sheet_print(sheet, 0, "(if %s == 0 then 1 else 0)", member(sheet, index, "mode"))
               : "0";
  case LASH_ASPECT_LOSS_POWER:
    return sheet->of_law[index] != NULL && sheet->of_law[index]->lossy ? member(sheet, index, "lossPower") : "0";
  case LASH_ASPECT_ERROR:
    return member(sheet, index, "error");
  case LASH_ASPECT_TEMPERATURE:
    return member(sheet, index, "T");
  case LASH_ASPECT_KINETIC:
    return kinetic_energy(sheet);
  case LASH_ASPECT_POTENTIAL:
    return potential_energy(sheet);
  case LASH_ASPECT_INPUT:
    return energy_put_in(sheet);
  case LASH_ASPECT_LOST:
    return energy_lost(sheet);
  case LASH_ASPECT_IMBALANCE:
    break;
  }
  return NULL;
}

static void add_output(LashSheet *sheet, const char *name)
{
  LashSignal signal;
  lash_machine_find_signal(sheet->machine, name, &signal, NULL);
  g_autoptr(GString) sum = g_string_new(NULL);
  for (int i = 0; i < signal.probe.n; i++) {
    const char *term = aspect_of(sheet, signal.probe.term[i].law, signal.probe.term[i].aspect);
    if (term == NULL) {
      lash_problems_add(sheet->notes, LASH_SEVERITY_WARNING, NULL, _("The signal “%s” has no output in Modelica."),
                        name);
      return;
    }
    bool is_bare = signal.probe.n == 1 && signal.probe.term[0].weight == 1 && term[0] == '(';
    lash_sheet_add_term(sheet, sum, signal.probe.term[i].weight,
                        is_bare ? lash_sheet_print(sheet, 0, "%.*s", (int)strlen(term) - 2, term + 1) : term);
  }
  g_autofree char *wish = g_strdelimit(g_strdup(name), ".", '_');
  g_string_append_printf(sheet->variables, "  output Real %s = %s \"%s\";\n", lash_sheet_name(sheet, wish), sum->str,
                         name);
}

void lash_sheet_add_outputs(LashSheet *sheet)
{
  g_auto(GStrv) names = lash_machine_plotted_signals(sheet->machine);
  for (char **name = names; *name != NULL; name++)
    add_output(sheet, *name);
}
