/* Which laws become components, and which of them hold the state.
 *
 * Modelica wants exactly as many equations as unknowns, at the start too. So each gap is offered to an elimination,
 * the strongest laws first. A tie that has no freedom left is redundant. A mass that has some holds a position and a
 * speed, and after that a damper that has some holds a position. All else follows from these. */
#include "formats/exchange/modelica/lash-sheet.h"

#include "engine/lash-elimination.h"

#include <glib/gi18n.h>
#include <math.h>

/* A friction that sticks still gives way, at most with this part of the acceleration that its breakaway force would
 * cause. Without that, Modelica finds two that hold one motion singular. */
#define GIVE 1e-8
#define MOST_BREAKS 10000

static int n_laws(const LashSheet *sheet)
{
  return (int)sheet->laws->laws->len;
}

static bool speed_jumps(const LashSheet *sheet, const LashLaw *law)
{
  int order = law->motion.is_speed ? 0 : 1;
  double time = 0, stop = sheet->machine->stop;
  for (int i = 0; i < MOST_BREAKS && (time = lash_waveform_next_break(law->waveform, time)) < stop; i++) {
    double before[2], after[2];
    lash_waveform_expand(law->waveform, nextafter(time, 0), time, stop, before, 2);
    lash_waveform_expand(law->waveform, time, time, stop, after, 2);
    if (fabs(after[order] - before[order]) > 1e-9 * (lash_waveform_size(law->waveform) + fabs(after[order])))
      return true;
  }
  return false;
}

/* The length of a body comes first, since a mass cannot be left out, and motions before the links that they drive. */
static int rank_of_tie(const LashSheet *sheet, int index)
{
  const LashLaw *law = lash_laws_get(sheet->laws, index);
  if (law->type == LASH_LAW_RIGID)
    return index > 0 && law[-1].block == law->block ? 0 : 2;
  return law->type == LASH_LAW_MOTION ? 1 : -1;
}

static void find_redundant(LashSheet *sheet, LashElimination *freedom)
{
  for (int rank = 0; rank < 3; rank++) {
    for (int i = 0; i < n_laws(sheet); i++) {
      const LashLaw *law = lash_laws_get(sheet->laws, i);
      if (rank_of_tie(sheet, i) != rank)
        continue;
      sheet->redundant[i] = lash_elimination_fix(freedom, &law->gap) < 0;
      if (sheet->redundant[i])
        lash_sheet_warn(
            sheet, law,
            _("Others hold what it holds, which Modelica does not allow. It was left out, and they bear its load."));
      else if (law->type == LASH_LAW_MOTION && speed_jumps(sheet, law))
        lash_sheet_warn(sheet, law, _("Its speed jumps. Modelica has no impulses, so momentum may not be kept there."));
    }
  }
}

/* With give in proportion to 1/√(the inertia that each sees), frictions on one motion share as they do here: each
 * bears the same part of its breakaway force. */
static double *find_gives(const LashSheet *sheet)
{
  double *gives = g_new0(double, n_laws(sheet) + 1), least = INFINITY;
  for (int i = 0; i < n_laws(sheet); i++) {
    const LashLaw *law = lash_laws_get(sheet->laws, i);
    if (law->type != LASH_LAW_FRICTION)
      continue;
    gives[i] = 1 / sqrt(lash_system_inertia_seen(sheet->machine->system, i));
    if (isnormal(gives[i] * law->friction.breakaway))
      least = fmin(least, gives[i] * law->friction.breakaway);
  }
  for (int i = 0; i < n_laws(sheet); i++)
    gives[i] = GIVE * (isnormal(gives[i] * least) ? gives[i] * least : 1);
  return gives;
}

static void add_components(LashSheet *sheet, bool gauges, const double *gives)
{
  for (const LashPart *part = sheet->machine->parts; part < sheet->machine->parts + sheet->machine->n_parts; part++) {
    for (int i = part->law; i < part->law + part->n_laws; i++) {
      if (!sheet->redundant[i] && (lash_laws_get(sheet->laws, i)->type == LASH_LAW_GAUGE) == gauges)
        lash_sheet_add_law(sheet, part, i, gives[i]);
    }
  }
}

static void start_position(LashSheet *sheet, const LashLaw *law)
{
  double gap = lash_gap_value(&law->gap, sheet->start->position) + lash_sheet_offset(sheet, law);
  g_string_append_printf(sheet->starts, "  %s = %s;\n", lash_sheet_gap(sheet, law), lash_sheet_number(sheet, gap));
}

static void start_masses(LashSheet *sheet, LashElimination *freedom)
{
  for (int i = 0; i < n_laws(sheet); i++) {
    const LashLaw *law = lash_laws_get(sheet->laws, i);
    if (law->type == LASH_LAW_MOTION && law->motion.is_speed && !sheet->redundant[i])
      start_position(sheet, law);
    if (law->type != LASH_LAW_INERTIA || lash_elimination_fix(freedom, &law->gap) < 0)
      continue;
    start_position(sheet, law);
    g_string_append(sheet->starts,
                    lash_sheet_print(sheet, lash_law_domain(law), "  %s.$v = %s;\n", sheet->of_law[i]->name,
                                     lash_sheet_number(sheet, lash_gap_value(&law->gap, sheet->start->speed))));
  }
}

static bool always_damps(const LashLaw *law)
{
  return (law->type == LASH_LAW_SPRING && law->spring.d > 0) || (law->type == LASH_LAW_CURVE && law->curve.d > 0) ||
         law->type == LASH_LAW_RESISTANCE || law->type == LASH_LAW_SERVO;
}

static void start_dampers(LashSheet *sheet, LashElimination *freedom)
{
  for (int i = 0; i < n_laws(sheet); i++) {
    const LashLaw *law = lash_laws_get(sheet->laws, i);
    if (law->type == LASH_LAW_FRICTION && lash_system_inertia_seen(sheet->machine->system, i) == 0)
      lash_sheet_warn(
          sheet, law,
          _("It sticks on a point without mass, which a Modelica tool cannot solve. Add a small mass there."));
    if (always_damps(law) && lash_elimination_fix(freedom, &law->gap) >= 0)
      start_position(sheet, law);
  }
  for (int i = 0; i < n_laws(sheet); i++) {
    const LashLaw *law = lash_laws_get(sheet->laws, i);
    if (law->type == LASH_LAW_CONTACT && law->contact.d > 0 && lash_elimination_fix(freedom, &law->gap) >= 0)
      lash_sheet_warn(
          sheet, law,
          _("It is damped and meets a point without mass, which a Modelica tool cannot solve. Add a small mass "
            "there."));
  }
}

/* A small gap between parts that have gone far keeps its digits only if it is a state itself. Of gaps that depend on
 * one another, only one may be. */
static void make_gaps_states(LashSheet *sheet)
{
  g_autoptr(LashElimination) freedom = lash_elimination_new(sheet->machine->n_points);
  for (int i = 0; i < n_laws(sheet); i++) {
    if (rank_of_tie(sheet, i) >= 0)
      lash_elimination_fix(freedom, &lash_laws_get(sheet->laws, i)->gap);
  }
  for (int i = 0; i < n_laws(sheet); i++) {
    const LashLaw *law = lash_laws_get(sheet->laws, i);
    if (law->type == LASH_LAW_CONTACT && lash_elimination_fix(freedom, &law->gap) >= 0 &&
        g_str_has_prefix(sheet->of_law[i]->class_name, "Parts.") &&
        lash_system_inertia_seen(sheet->machine->system, i) > 0)
      lash_sheet_modify(sheet, sheet->of_law[i], "isState", "true");
  }
}

static void conduct_heat(LashSheet *sheet)
{
  for (guint i = 0; i < sheet->laws->flows->len; i++) {
    const LashHeatFlow *flow = &g_array_index(sheet->laws->flows, LashHeatFlow, i);
    LashComponent *source = sheet->of_law[flow->from];
    if (source == NULL || !source->lossy)
      continue;
    lash_sheet_modify(sheet, source, "useHeatPort", "true");
    lash_sheet_attach(sheet, sheet->machine->n_points + flow->to, source, "heatPort", (LashSpot){-10, -10});
  }
}

void lash_sheet_add_laws(LashSheet *sheet)
{
  g_autoptr(LashElimination) freedom = lash_elimination_new(sheet->machine->n_points);
  g_autofree double *gives = find_gives(sheet);
  find_redundant(sheet, freedom);
  add_components(sheet, false, gives);
  add_components(sheet, true, gives);
  make_gaps_states(sheet);
  conduct_heat(sheet);
  start_masses(sheet, freedom);
  start_dampers(sheet, freedom);
}
