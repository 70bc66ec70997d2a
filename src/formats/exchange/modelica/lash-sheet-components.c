/* Each law as a component. */
#include "formats/exchange/modelica/lash-sheet.h"

#include "base/lash-number.h"

#include <glib/gi18n.h>
#include <math.h>

static const LashSpot left = {-10, 0}, right = {10, 0}, below = {0, -10}, middle = {0, 0};

/* One law while it is added. */
typedef struct {
  LashSheet *sheet;
  const LashPart *part;
  const LashLaw *law;
  int index;
  LashDomain domain;
  int from, to; /* Its points, if its gap is to − from. */
} Job;

static LashComponent *add(const Job *job, LashClass class)
{
  const char *role = job->index == job->part->law ? NULL : "friction";
  return job->sheet->of_law[job->index] = lash_sheet_add(job->sheet, job->part, role, class, job->domain);
}

static void attach_outlet(const Job *job, LashComponent *component, int point, const char *connector, LashSpot spot,
                          double weight)
{
  const char *path = lash_sheet_attach(job->sheet, point, component, connector, spot);
  component->outlet = lash_sheet_print(job->sheet, job->sheet->machine->points[point].domain, "%s.$f", path);
  component->outlet_weight = weight;
}

static void hold(const Job *job, const LashComponent *component, const char *connector)
{
  const LashComponent *fixed = lash_sheet_add(job->sheet, job->part, "ground", LASH_CLASS_FIXED, job->domain);
  g_string_append_printf(job->sheet->equations, "  connect(%s.flange, %s.%s);\n", fixed->name, component->name,
                         connector);
}

/* A gap is empty where both ports are one point. */
static LashComponent *add_two_port(const Job *job, LashClass class)
{
  LashComponent *component = add(job, class);
  if (job->from != LASH_GROUND)
    lash_sheet_attach(job->sheet, job->from, component, "flange_a", left);
  else
    hold(job, component, "flange_a");
  if (job->to != LASH_GROUND)
    lash_sheet_attach(job->sheet, job->to, component, "flange_b", right);
  else
    hold(job, component, "flange_b");
  component->outlet = lash_sheet_print(job->sheet, job->domain, "%s.flange_b.$f", component->name);
  component->outlet_weight = 1;
  return component;
}

static LashComponent *add_source(const Job *job, LashClass class, const char *input)
{
  LashComponent *component = add(job, class);
  if (job->to != LASH_GROUND)
    lash_sheet_attach(job->sheet, job->to, component, "flange", right);
  else
    hold(job, component, "flange");
  component->outlet = lash_sheet_print(job->sheet, job->domain, "%s.flange.$f", component->name);
  component->outlet_weight = 1;
  if (job->from != LASH_GROUND) {
    lash_sheet_modify(job->sheet, component, "useSupport", "true");
    lash_sheet_attach(job->sheet, job->from, component, "support", below);
  }
  const char *value = lash_sheet_waveform(job->sheet, job->law->waveform, component->name);
  if (class == LASH_CLASS_SERVO)
    lash_sheet_modify(job->sheet, component, input, value);
  else
    g_string_append(job->sheet->equations,
                    lash_sheet_print(job->sheet, job->domain, "  %s.%s = %s;\n", component->name, input, value));
  return component;
}

static void add_inertia(const Job *job)
{
  LashSheet *sheet = job->sheet;
  bool turns = job->domain == LASH_DOMAIN_SHAFT;
  LashComponent *component = add(job, turns ? LASH_CLASS_INERTIA : LASH_CLASS_MASS);
  lash_sheet_set(sheet, component, turns ? "J" : "m", job->law->inertia.mass);
  lash_sheet_attach(sheet, job->to, component, "flange_a", left);
  if (job->part->n_laws > 1 && job->law[1].type == LASH_LAW_RIGID && job->law[1].gap.n > 0) {
    lash_sheet_set(sheet, component, "L", job->law[1].rigid.length);
    if (!sheet->redundant[job->index + 1])
      lash_sheet_attach(sheet, job->part->points[1], component, "flange_b", right);
  }
  if (job->law->inertia.weight != 0) {
    LashComponent *weight = lash_sheet_add(sheet, job->part, "weight", LASH_CLASS_WEIGHT, job->domain);
    lash_sheet_set(sheet, weight, "f_constant", job->law->inertia.weight);
    lash_sheet_attach(sheet, job->to, weight, "flange", right);
  }
}

static LashComponent *add_gearing(const Job *job, LashClass class, double offset)
{
  LashComponent *component = add(job, class);
  const LashGap *gap = &job->law->gap;
  for (LashDomain domain = LASH_DOMAIN_RAIL; domain <= LASH_DOMAIN_SHAFT; domain++) {
    bool turns = domain == LASH_DOMAIN_SHAFT;
    double weights[LASH_GAP_TERMS];
    int n = 0;
    for (int i = 0; i < gap->n; i++) {
      if (job->sheet->machine->points[gap->point[i]].domain != domain)
        continue;
      weights[n++] = gap->weight[i];
      attach_outlet(job, component, gap->point[i],
                    lash_sheet_print(job->sheet, domain, "%s[%d]", turns ? "shaft" : "rail", n), turns ? left : right,
                    gap->weight[i]);
    }
    if (n > 0)
      lash_sheet_modify(job->sheet, component, turns ? "perTurn" : "perSlide",
                        lash_sheet_array(job->sheet, weights, n, 1, 1));
  }
  if (offset != 0)
    lash_sheet_set(job->sheet, component, "offset", offset);
  return component;
}

/* The library's gears tie the positions themselves, so they serve only where the start has them in step. */
static bool add_ideal_gear(const Job *job)
{
  LashSheet *sheet = job->sheet;
  const LashGap *gap = &job->law->gap;
  const LashPoint *points = sheet->machine->points;
  if (lash_gap_value(gap, sheet->start->position) != 0)
    return false;
  Job on_shaft = *job;
  on_shaft.domain = LASH_DOMAIN_SHAFT;
  if (job->part->kind->shape == LASH_SHAPE_PLANETARY && gap->n == 3) {
    LashComponent *component = add(&on_shaft, LASH_CLASS_IDEAL_PLANETARY);
    lash_sheet_set(sheet, component, "ratio", job->part->ratio - 1);
    lash_sheet_attach(sheet, job->part->points[0], component, "sun", left);
    lash_sheet_attach(sheet, job->part->points[2], component, "ring", right);
    attach_outlet(job, component, job->part->points[1], "carrier", (LashSpot){-10, 4}, 1);
    return true;
  }
  if (gap->n != 2)
    return false;
  int output = gap->weight[1] == 1 || points[gap->point[1]].domain == LASH_DOMAIN_RAIL ||
               job->part->kind->shape == LASH_SHAPE_MESH;
  output = points[gap->point[0]].domain == LASH_DOMAIN_RAIL ? 0 : output;
  if (points[gap->point[!output]].domain == LASH_DOMAIN_RAIL)
    return false;
  bool is_rack = points[gap->point[output]].domain == LASH_DOMAIN_RAIL;
  LashComponent *component = add(&on_shaft, is_rack ? LASH_CLASS_IDEAL_RACK : LASH_CLASS_IDEAL_GEAR);
  lash_sheet_set(sheet, component, "ratio", -gap->weight[output] / gap->weight[!output]);
  lash_sheet_attach(sheet, gap->point[!output], component, is_rack ? "flangeR" : "flange_a", left);
  attach_outlet(job, component, gap->point[output], is_rack ? "flangeT" : "flange_b", right, gap->weight[output]);
  return true;
}

static void add_rigid(const Job *job)
{
  LashSheet *sheet = job->sheet;
  double length =
      job->law->rigid.has_length ? job->law->rigid.length : lash_gap_value(&job->law->gap, sheet->start->position);
  if (job->law->relative) {
    if (!add_ideal_gear(job))
      add_gearing(job, LASH_CLASS_RIGID_GEAR, -length);
  } else if (job->from == LASH_GROUND) {
    attach_outlet(job, add(job, LASH_CLASS_FIXED), job->to, "flange", middle, 1);
  } else if (job->part->kind->shape == LASH_SHAPE_SENSOR) {
    add_two_port(job, LASH_CLASS_FORCE_SENSOR);
  } else {
    lash_sheet_set(sheet, add_two_port(job, LASH_CLASS_ROD), "L", length);
  }
}

/* Asking for the rate would make a state of a point that has neither mass nor damping. */
static void set_damping(const Job *job, LashComponent *component, double d)
{
  LashSheet *sheet = job->sheet;
  lash_sheet_set(sheet, component, "d", d);
  component->lossy = true;
  if (d > 0 || lash_system_inertia_seen(sheet->machine->system, job->index) > 0)
    return;
  if (g_str_has_prefix(component->class_name, "Parts."))
    lash_sheet_modify(sheet, component, "hasRate", "false");
  else
    lash_sheet_warn(sheet, job->law,
                    _("The library’s class for it needs a mass on each side. Add a small one, or export standalone."));
}

static LashComponent *add_teeth(const Job *job, double c, double d)
{
  LashComponent *component = add_gearing(job, LASH_CLASS_ELASTIC_GEAR, lash_sheet_offset(job->sheet, job->law));
  lash_sheet_set(job->sheet, component, "c", c);
  set_damping(job, component, d);
  return component;
}

static void add_spring(const Job *job)
{
  const LashSpringLaw *spring = &job->law->spring;
  if (job->law->relative) {
    add_teeth(job, spring->c, spring->d);
    return;
  }
  LashComponent *component = add_two_port(job, spring->d == 0   ? LASH_CLASS_SPRING
                                               : spring->c == 0 ? LASH_CLASS_DAMPER
                                                                : LASH_CLASS_SPRING_DAMPER);
  component->lossy = spring->d != 0;
  if (spring->c != 0 || spring->d == 0)
    lash_sheet_set(job->sheet, component, "c", spring->c);
  if (spring->d != 0)
    lash_sheet_set(job->sheet, component, "d", spring->d);
  if (spring->rest != 0)
    lash_sheet_set(job->sheet, component, "$s_rel0", spring->rest);
}

static void add_contact(const Job *job)
{
  const LashContactLaw *contact = &job->law->contact;
  bool has_play = isfinite(contact->upper);
  LashComponent *component;
  if (job->law->relative) {
    component = add_teeth(job, contact->c, contact->d);
    if (contact->continuous)
      lash_sheet_modify(job->sheet, component, "continuous", "true");
  } else {
    component =
        add_two_port(job, has_play ? (contact->continuous ? LASH_CLASS_CONTINUOUS_BACKLASH : LASH_CLASS_BACKLASH)
                                   : (contact->continuous ? LASH_CLASS_CONTINUOUS_STOP : LASH_CLASS_STOP));
    lash_sheet_set(job->sheet, component, "c", contact->c);
    set_damping(job, component, contact->d);
    lash_sheet_set(job->sheet, component, "$s_rel0", has_play ? (contact->lower + contact->upper) / 2 : contact->lower);
  }
  if (has_play)
    lash_sheet_set(job->sheet, component, "b", lash_number_round(contact->upper - contact->lower, 13));
}

static void add_curve(const Job *job)
{
  const LashCurveLaw *curve = &job->law->curve;
  LashComponent *component = add_two_port(job, LASH_CLASS_CURVE);
  lash_sheet_modify(job->sheet, component, "x", lash_sheet_array(job->sheet, curve->points, curve->n, 2, 1));
  lash_sheet_modify(job->sheet, component, "y", lash_sheet_array(job->sheet, curve->points + 1, curve->n, 2, -1));
  set_damping(job, component, curve->d);
}

static LashComponent *add_rubbing(const Job *job, LashClass class, double viscous)
{
  LashComponent *component = add_two_port(job, class);
  lash_sheet_set(job->sheet, component, "viscous", viscous);
  if (job->law->waveform != NULL)
    lash_sheet_modify(job->sheet, component, "engage",
                      lash_sheet_waveform(job->sheet, job->law->waveform, component->name));
  component->lossy = true;
  return component;
}

static void add_friction(const Job *job, double give)
{
  LashComponent *component = add_rubbing(job, LASH_CLASS_FRICTION, job->law->friction.viscous);
  const double *speeds = job->sheet->start->speed;
  double rate = lash_gap_value(&job->law->gap, speeds);
  lash_sheet_set(job->sheet, component, "coulomb", job->law->friction.coulomb);
  lash_sheet_set(job->sheet, component, "breakaway", job->law->friction.breakaway);
  lash_sheet_set(job->sheet, component, "give", lash_number_round(give, 6));
  if (fabs(rate) > 1e-12 * lash_gap_size(&job->law->gap, speeds))
    lash_sheet_set(job->sheet, component, "mode0", copysign(1, rate));
}

static void add_resistance(const Job *job)
{
  const LashResistanceLaw *resistance = &job->law->resistance;
  LashComponent *component = add_rubbing(job, LASH_CLASS_RESISTANCE, resistance->viscous);
  g_autoptr(GRegex) own = g_regex_new("\\b[vk]\\b", 0, 0, NULL);
  g_autofree char *curve = g_regex_replace(own, resistance->formula, -1, 0,
                                           lash_sheet_print(job->sheet, 0, "%s.\\0", component->name), 0, NULL);
  lash_sheet_modify(job->sheet, component, "k", lash_sheet_array(job->sheet, resistance->constants, 4, 1, 1));
  lash_sheet_modify(job->sheet, component, "curve", curve);
}

static void add_servo(const Job *job)
{
  LashSheet *sheet = job->sheet;
  const LashServoLaw *servo = &job->law->servo;
  LashComponent *component = add_source(job, LASH_CLASS_SERVO, "command");
  lash_sheet_set(sheet, component, "kp", servo->kp);
  lash_sheet_set(sheet, component, "ki", servo->ki);
  lash_sheet_set(sheet, component, "kd", servo->kd);
  if (isfinite(servo->limit))
    lash_sheet_set(sheet, component, "limit", servo->limit);
  if (servo->lag > 0)
    lash_sheet_set(sheet, component, "lag", servo->lag);
  if (servo->sense >= 0) {
    lash_sheet_modify(sheet, component, "useSense", "true");
    lash_sheet_attach(sheet, lash_laws_get(sheet->laws, servo->sense)->gap.point[0], component, "sense", left);
  }
}

static void add_heat(const Job *job)
{
  LashComponent *component = add(job, LASH_CLASS_THERMAL_BODY);
  lash_sheet_set(job->sheet, component, "C", job->law->heat.capacity);
  lash_sheet_set(job->sheet, component, "G", job->law->heat.conductance);
  lash_sheet_set(job->sheet, component, "ambient", job->law->heat.ambient);
  lash_sheet_attach(job->sheet, job->sheet->machine->n_points + job->index, component, "port", below);
}

/* Joints have no component: meshes hold their geometry. Nor has a sensor on a point that nothing else has. */
static void add_gauge(const Job *job)
{
  if (job->index == job->part->law && job->part->kind->shape != LASH_SHAPE_JOINT && job->law->gap.n == 2 &&
      job->sheet->connectors[job->from]->len > 0 && job->sheet->connectors[job->to]->len > 0)
    add_two_port(job, LASH_CLASS_MOTION_SENSOR);
}

void lash_sheet_add_law(LashSheet *sheet, const LashPart *part, int index, double give)
{
  const LashLaw *law = lash_laws_get(sheet->laws, index);
  Job job = {sheet, part, law, index, lash_law_domain(law), LASH_GROUND, LASH_GROUND};
  for (int i = 0; i < law->gap.n; i++)
    *(law->gap.weight[i] > 0 ? &job.to : &job.from) = law->gap.point[i];
  switch (law->type) {
  case LASH_LAW_GAUGE:
    add_gauge(&job);
    break;
  case LASH_LAW_INERTIA:
    add_inertia(&job);
    break;
  case LASH_LAW_RIGID:
    if (index == part->law)
      add_rigid(&job);
    break;
  case LASH_LAW_MOTION:
    lash_sheet_modify(sheet,
                      law->motion.is_speed ? add_source(&job, LASH_CLASS_SPEED, "$v_ref")
                                           : add_source(&job, LASH_CLASS_POSITION, "$s_ref"),
                      "exact", "true");
    break;
  case LASH_LAW_FORCE:
    add_source(&job, LASH_CLASS_FORCE, "$f");
    break;
  case LASH_LAW_SPRING:
    add_spring(&job);
    break;
  case LASH_LAW_CURVE:
    add_curve(&job);
    break;
  case LASH_LAW_CONTACT:
    add_contact(&job);
    break;
  case LASH_LAW_FRICTION:
    add_friction(&job, give);
    break;
  case LASH_LAW_RESISTANCE:
    add_resistance(&job);
    break;
  case LASH_LAW_SERVO:
    add_servo(&job);
    break;
  case LASH_LAW_HEAT:
    add_heat(&job);
    break;
  }
}
