#include "live/lash-study.h"

#include <math.h>

LashStudy *lash_study_new(LashStudyType type, const char *signal, const char *against, double from, double to,
                          double width)
{
  LashStudy *study = g_new(LashStudy, 1);

  *study = (LashStudy){
      .type = type, .signal = g_strdup(signal), .against = g_strdup(against), .from = from, .to = to, .width = width};
  return study;
}

void lash_study_free(LashStudy *study)
{
  g_free(study->signal);
  g_free(study->against);
  g_clear_pointer(&study->envelope, lash_envelope_free);
  g_clear_pointer(&study->pairs, g_array_unref);
  g_clear_pointer(&study->spectrum, lash_spectrum_free);
  g_free(study);
}

bool lash_study_is(const LashStudy *study, LashStudyType type, const char *signal, const char *against)
{
  return study->type == type && g_str_equal(study->signal, signal) && g_strcmp0(study->against, against) == 0;
}

GPtrArray *lash_studies_new(void)
{
  return g_ptr_array_new_with_free_func((GDestroyNotify)lash_study_free);
}

GPtrArray *lash_studies_wanted(const GPtrArray *panels, LashTimeWindow window, double start, double end, double width)
{
  GPtrArray *studies = lash_studies_new();
  double span = window.to - window.from, column = span / window.columns;
  double from = fmax(window.from, start), to = fmin(window.to, end);

  for (guint i = 0; i < panels->len && from < to; i++) {
    const LashPanel *panel = panels->pdata[i];
    for (guint k = 0; k < panel->curves->len; k++) {
      const char *signal = ((const LashCurve *)panel->curves->pdata[k])->name;
      if (panel->type == LASH_PANEL_SPECTRUM)
        g_ptr_array_add(studies, lash_study_new(LASH_STUDY_SPECTRUM, signal, NULL, from, to, 0));
      else if (panel->type == LASH_PANEL_AGAINST)
        g_ptr_array_add(studies, lash_study_new(LASH_STUDY_LOCUS, signal, panel->against->name, from, to, 0));
      else if (column < width)
        g_ptr_array_add(studies, lash_study_new(LASH_STUDY_DETAIL, signal, NULL, fmax(from - span / 2, start),
                                                fmin(to + span / 2, end), column / 2));
    }
  }
  return studies;
}

static void begin(LashStudy *study)
{
  if (study->envelope != NULL || study->pairs != NULL || study->spectrum != NULL)
    return;
  if (study->type == LASH_STUDY_SPECTRUM)
    study->spectrum = lash_spectrum_new(study->from, study->to);
  else if (study->type == LASH_STUDY_LOCUS)
    study->pairs = g_array_new(FALSE, FALSE, sizeof(LashPair));
  else
    study->envelope = lash_envelope_new(study->width, study->from);
}

void lash_studies_enter(GPtrArray *studies, const LashStage *stage)
{
  for (guint i = 0; i < studies->len; i++) {
    LashStudy *study = studies->pdata[i];
    begin(study);
    study->readable = lash_stage_find_probe(stage, study->signal, &study->probe) &&
                      (study->against == NULL || lash_stage_find_probe(stage, study->against, &study->against_probe));
  }
}

static void feed(LashStudy *study, LashRun *run, LashStretch stretch)
{
  LashPolynomial trace, against;

  lash_run_trace(run, &study->probe, &trace);
  if (study->type == LASH_STUDY_SPECTRUM) {
    lash_spectrum_add(study->spectrum, &trace, stretch);
  } else if (study->type == LASH_STUDY_LOCUS) {
    lash_run_trace(run, &study->against_probe, &against);
    lash_locus_add(study->pairs, &against, &trace, stretch);
  } else {
    lash_envelope_add(study->envelope, &trace, stretch);
  }
}

void lash_studies_feed(GPtrArray *studies, LashRun *run, double from, double to)
{
  LashStretch stretch = {.start = lash_run_step_start(run), .end = lash_run_step_end(run)};

  for (guint i = 0; i < studies->len; i++) {
    LashStudy *study = studies->pdata[i];
    stretch.from = MAX(from, study->from);
    stretch.to = MIN(to, study->to);
    if (study->readable && stretch.from < stretch.to)
      feed(study, run, stretch);
  }
}

void lash_studies_finish(GPtrArray *studies)
{
  for (guint i = 0; i < studies->len; i++) {
    LashStudy *study = studies->pdata[i];
    if (study->type == LASH_STUDY_SPECTRUM) {
      study->pairs = lash_spectrum_finish(study->spectrum);
      g_clear_pointer(&study->spectrum, lash_spectrum_free);
    } else if (study->type == LASH_STUDY_LOCUS) {
      lash_locus_thin(study->pairs);
    } else {
      study->envelope->to = study->to;
    }
  }
}
