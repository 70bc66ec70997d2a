#include "draw/plot/lash-plot-scene.h"

#include "live/lash-transport.h"

#include <glib/gi18n.h>
#include <math.h>

/* "path = value", of the first number or text in `old` that is another in `current`; or NULL. */
static char *describe_value(const char *path, const LashValue *old, const LashValue *current)
{
  if (lash_value_equal(old, current))
    return NULL;
  if (lash_value_type(old) == LASH_VALUE_TEXT)
    return g_strdup_printf("%s = %s", path, lash_value_text(old));
  if (lash_value_type(old) == LASH_VALUE_NUMBER)
    return g_strdup_printf("%s = %.4g", path, lash_value_number(old, 0));

  char *text = NULL;
  for (int i = 0; lash_value_type(old) == LASH_VALUE_MAP && i < lash_value_count(old) && text == NULL; i++) {
    const char *key = lash_value_key(old, i);
    g_autofree char *inner = g_strconcat(path, path[0] != '\0' ? "." : "", key, NULL);
    text = describe_value(inner, lash_value_item(old, i), lash_value_get(current, key));
  }
  return text;
}

static char *describe_difference(const LashTrajectory *run, const LashTrajectory *current_run)
{
  const LashDocument *old = run->stage->machine->document, *current = current_run->stage->machine->document;
  char *text = NULL;

  for (LashSection section = LASH_SECTION_PARAMETERS; section <= LASH_SECTION_SETTINGS && text == NULL; section++)
    text = describe_value("", lash_document_section(old, section), lash_document_section(current, section));
  for (int i = 0; i < lash_document_n_blocks(old) && text == NULL; i++) {
    const LashBlock *block = lash_document_block(old, i);
    const LashBlock *twin = lash_document_find(current, block->id);
    if (twin != NULL)
      text = describe_value(block->id, block->params, twin->params);
  }
  return text;
}

static void compare(LashPlotScene *scene, LashTrajectory *run, int pin)
{
  g_autofree char *difference = describe_difference(run, scene->run);
  char *label;

  if (pin < 0)
    label = difference != NULL ? g_strdup_printf(_("before: %s"), difference) : g_strdup(_("before the last change"));
  else
    label = difference != NULL ? g_strdup_printf(_("pinned: %s"), difference) : g_strdup(_("pinned"));
  scene->comparisons[scene->n_comparisons++] = (LashComparison){lash_trajectory_ref(run), pin, label};
}

void lash_plot_scene_init(LashPlotScene *scene, const LashPlayer *player)
{
  *scene = (LashPlotScene){.panels = g_ptr_array_ref(player->panels), .window = lash_player_window(player)};
  if (player->trajectory == NULL)
    return;

  scene->run = lash_trajectory_ref(player->trajectory);
  if (player->ghost != NULL && player->ghost != scene->run && !g_ptr_array_find(player->pins, player->ghost, NULL))
    compare(scene, player->ghost, -1);
  for (guint i = 0; i < player->pins->len; i++)
    compare(scene, player->pins->pdata[i], (int)i);
}

void lash_plot_scene_clear(LashPlotScene *scene)
{
  for (int i = 0; i < scene->n_comparisons; i++) {
    lash_trajectory_unref(scene->comparisons[i].run);
    g_free(scene->comparisons[i].label);
  }
  g_clear_pointer(&scene->run, lash_trajectory_unref);
  g_clear_pointer(&scene->panels, g_ptr_array_unref);
  scene->n_comparisons = 0;
}

const LashEnvelope *lash_plot_scene_envelope(const LashPlotScene *scene, const LashTrajectory *run,
                                             const LashCurve *curve)
{
  return run != NULL ? lash_trajectory_envelope(run, curve->name, scene->window) : NULL;
}

const GArray *lash_plot_pairs(const LashPanel *panel, const LashTrajectory *run, const LashCurve *curve)
{
  const LashStudy *study = NULL;

  if (run != NULL && panel->type == LASH_PANEL_AGAINST)
    study = lash_trajectory_study(run, LASH_STUDY_LOCUS, curve->name, panel->against->name);
  else if (run != NULL)
    study = lash_trajectory_study(run, LASH_STUDY_SPECTRUM, curve->name, NULL);
  return study != NULL ? study->pairs : NULL;
}

LashPair lash_measured_point(const LashCurve *curve, int index)
{
  const LashValue *pair = lash_value_item(curve->points, index);

  if (lash_value_count(pair) != 2)
    return (LashPair){NAN, NAN};
  return (LashPair){lash_value_number(lash_value_item(pair, 0), NAN), lash_value_number(lash_value_item(pair, 1), NAN)};
}

static int count_points_before(const LashCurve *curve, double time)
{
  int low = 0, high = lash_value_count(curve->points);

  while (low < high) {
    int middle = (low + high) / 2;
    if (lash_measured_point(curve, middle).x < time)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

void lash_measured_find(const LashCurve *curve, LashTimeWindow window, int *first, int *end)
{
  int before = count_points_before(curve, window.from), within = count_points_before(curve, window.to);

  *first = MAX(before - 1, 0);
  *end = MIN(within + 1, lash_value_count(curve->points));
}

bool lash_plot_scene_ledger(const LashPlotScene *scene, const LashPanel *panel, double time,
                            double levels[LASH_N_LEDGER_CURVES])
{
  const LashEnvelope *envelopes[LASH_N_LEDGER_CURVES];
  double start = scene->window.from, stack = 0, at_start = 0;

  for (int i = 0; i < LASH_N_LEDGER_CURVES; i++) {
    envelopes[i] = lash_plot_scene_envelope(scene, scene->run, panel->curves->pdata[i]);
    if (envelopes[i] == NULL)
      return false;
    start = fmax(start, envelopes[i]->from);
  }
  for (int i = 0; i < LASH_LEDGER_INPUT; i++) {
    stack += lash_envelope_value(envelopes[i], time);
    at_start += lash_envelope_value(envelopes[i], start);
    levels[i] = stack;
  }

  const LashEnvelope *input = envelopes[LASH_LEDGER_INPUT];
  levels[LASH_LEDGER_INPUT] = at_start + lash_envelope_value(input, time) - lash_envelope_value(input, start);
  return !isnan(stack + levels[LASH_LEDGER_INPUT]);
}
