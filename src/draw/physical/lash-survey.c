#include "draw/physical/lash-survey.h"

#include "base/lash-quantity.h"
#include "draw/schematic/lash-caption.h"

#include <glib/gi18n.h>
#include <math.h>

#define MOST_TEETH 100000

const char *lash_part_name(const LashPart *part)
{
  return part->block->label ? part->block->label : part->block->id;
}

int lash_part_point(const LashPart *part, const char *port)
{
  int index = lash_kind_find_port(part->kind, port);
  return index < 0 ? LASH_GROUND : part->points[index];
}

const LashContactLaw *lash_part_flanks(const LashMachine *machine, const LashPart *part)
{
  const LashLaw *law = part->law < 0 ? NULL : lash_laws_get(lash_system_laws(machine->system), part->law);
  return law && law->type == LASH_LAW_CONTACT ? &law->contact : NULL;
}

bool lash_part_is_source(const LashPart *part)
{
  LashShape shape = part->kind->shape;
  return shape == LASH_SHAPE_FORCE || shape == LASH_SHAPE_MOTION || shape == LASH_SHAPE_SERVO;
}

bool lash_part_is_two_port(const LashPart *part)
{
  const LashKind *kind = part->kind;
  return kind->n_ports >= 2 && g_str_equal(kind->ports[0].name, "B") && kind->ports[0].domain == kind->ports[1].domain;
}

static void index_parts(LashSurvey *survey)
{
  const LashMachine *machine = survey->machine;
  survey->first = g_new0(int, machine->n_points + 2);
  int *next = survey->first + 1;
  for (int i = 0; i < machine->n_parts; i++)
    for (int port = 0; port < machine->parts[i].kind->n_ports; port++)
      if (machine->parts[i].points[port] != LASH_GROUND)
        next[machine->parts[i].points[port] + 1]++;
  for (int point = 0; point < machine->n_points; point++)
    next[point + 1] += next[point];

  survey->parts = g_new(int, next[machine->n_points] + 1);
  for (int i = 0; i < machine->n_parts; i++)
    for (int port = 0; port < machine->parts[i].kind->n_ports; port++)
      if (machine->parts[i].points[port] != LASH_GROUND)
        survey->parts[next[machine->parts[i].points[port]]++] = i;
}

static void find_fixed(LashSurvey *survey)
{
  const LashMachine *machine = survey->machine;
  g_autoptr(GArray) pending = g_array_new(FALSE, FALSE, sizeof(int));
  for (int i = 0; i < machine->n_parts; i++)
    if (lash_survey_shape(survey, i) == LASH_SHAPE_WALL)
      g_array_append_val(pending, machine->parts[i].points[0]);

  for (guint done = 0; done < pending->len; done++) {
    int point = g_array_index(pending, int, done), n;
    if (survey->fixed[point])
      continue;
    survey->fixed[point] = true;
    const int *parts = lash_survey_parts_at(survey, point, &n);
    for (int i = 0; i < n; i++)
      if (lash_survey_shape(survey, parts[i]) == LASH_SHAPE_ROD)
        g_array_append_vals(pending, machine->parts[parts[i]].points, 2);
  }
}

static void find_peaks(LashSurvey *survey)
{
  const LashMachine *machine = survey->machine;
  for (int i = 0; i < machine->n_parts; i++) {
    const LashPart *part = &machine->parts[i];
    bool pushes = lash_part_is_source(part) || (lash_part_is_two_port(part) && part->kind->shape != LASH_SHAPE_BODY);
    if (pushes && part->points[0] != LASH_GROUND) {
      double *peak = &survey->peak[machine->points[part->points[lash_part_is_source(part) ? 0 : 1]].circuit];
      *peak = fmax(*peak, lash_survey_peak(survey, i));
    }
  }
}

LashSurvey *lash_survey_new(LashMachine *machine, const LashExtent *extent, double exaggeration)
{
  LashSurvey *survey = g_new0(LashSurvey, 1);
  survey->machine = lash_machine_ref(machine);
  survey->start = lash_system_start(machine->system);
  survey->exaggeration = exaggeration;
  lash_extent_include(&survey->extent, survey->start);
  if (extent->low)
    lash_extent_merge(&survey->extent, extent);
  survey->fixed = g_new0(bool, machine->n_points);
  survey->slot = g_new0(int, machine->n_points);
  survey->letter = g_new0(int, machine->n_points);
  survey->claimed = g_new0(bool, machine->n_parts);
  survey->values = g_new0(char *, machine->n_parts);
  survey->peak = g_new0(double, machine->n_circuits);
  index_parts(survey);
  find_fixed(survey);
  find_peaks(survey);
  return survey;
}

void lash_survey_free(LashSurvey *survey)
{
  for (int i = 0; i < survey->machine->n_parts; i++)
    g_free(survey->values[i]);
  g_free(survey->values);
  g_free(survey->peak);
  g_free(survey->claimed);
  g_free(survey->letter);
  g_free(survey->slot);
  g_free(survey->fixed);
  g_free(survey->parts);
  g_free(survey->first);
  lash_extent_clear(&survey->extent);
  lash_machine_unref(survey->machine);
  g_free(survey);
}

const int *lash_survey_parts_at(const LashSurvey *survey, int point, int *n)
{
  *n = survey->first[point + 1] - survey->first[point];
  return survey->parts + survey->first[point];
}

bool lash_survey_is_fixed(const LashSurvey *survey, int point)
{
  return point == LASH_GROUND || survey->fixed[point];
}

double lash_survey_travel(const LashSurvey *survey, int point)
{
  return survey->extent.high->position[point] - survey->extent.low->position[point];
}

int lash_survey_find_law(const LashSurvey *survey, int part, LashLawType type)
{
  const LashPart *owner = lash_survey_part(survey, part);
  const LashLaws *laws = lash_system_laws(survey->machine->system);
  for (int law = owner->law; law >= 0 && law < owner->law + owner->n_laws; law++)
    if (lash_laws_get(laws, law)->type == type)
      return law;
  return -1;
}

const LashContactLaw *lash_survey_flanks(const LashSurvey *survey, int part)
{
  return lash_part_flanks(survey->machine, lash_survey_part(survey, part));
}

double lash_survey_play(const LashSurvey *survey, int part)
{
  const LashContactLaw *flanks = lash_survey_flanks(survey, part);
  return flanks && isfinite(flanks->upper) ? flanks->upper - flanks->lower : 0;
}

double lash_survey_peak(const LashSurvey *survey, int part)
{
  int law = lash_survey_part(survey, part)->law;
  return law < 0 ? 0 : fmax(-survey->extent.low->laws[law].force, survey->extent.high->laws[law].force);
}

int lash_survey_teeth(const LashSurvey *survey, int part)
{
  const LashValue *teeth = lash_value_get(lash_survey_part(survey, part)->block->look, "teeth");
  const char *text = lash_value_text(teeth);
  double count = lash_value_number(teeth, 0);
  if (text && !lash_quantity_parse(text, &lash_number, survey->machine->names, &count, NULL))
    return 0;
  return count >= 1 && count <= MOST_TEETH ? (int)lround(count) : 0;
}

static char *describe_param(const LashMachine *machine, const LashPart *part, int index)
{
  const LashParamInfo *info = &part->kind->params[index];
  return lash_caption_quantity(machine->document, machine->names, lash_value_find(part->block->params, info->name),
                               info->measure);
}

static char *describe(const LashSurvey *survey, int index)
{
  const LashPart *part = lash_survey_part(survey, index);
  if (lash_survey_play(survey, index) > 0) {
    g_autofree char *width = describe_param(survey->machine, part, lash_kind_find_param(part->kind, "b"));
    return g_strdup_printf(_("gap %s"), width);
  }
  for (int i = 0; i < part->kind->n_params && part->kind->shape != LASH_SHAPE_SERVO; i++) {
    const LashParamInfo *info = &part->kind->params[i];
    if (info->headline && info->type == LASH_PARAM_QUANTITY && part->arguments[i].given)
      return describe_param(survey->machine, part, i);
  }
  return g_strdup("");
}

const char *lash_survey_value(const LashSurvey *survey, int part)
{
  if (!survey->values[part])
    survey->values[part] = describe(survey, part);
  return *survey->values[part] ? survey->values[part] : NULL;
}
