/* What the plots need of a run beyond its pyramids: a zoom, a signal that was not recorded, a spectrum, a locus. */
#pragma once

#include "live/lash-locus.h"
#include "live/lash-panels.h"
#include "live/lash-stage.h"

/* A pyramid's finest level has so many bins in the length of a run. */
#define LASH_BINS_PER_RUN 4096

/* The times that the plots show, and the pixels that they have for them. */
typedef struct {
  double from, to;
  int columns;
} LashTimeWindow;

typedef enum {
  LASH_STUDY_OVERVIEW, /* An envelope that becomes a pyramid. */
  LASH_STUDY_DETAIL,   /* A finer one. */
  LASH_STUDY_SPECTRUM,
  LASH_STUDY_LOCUS
} LashStudyType;

typedef struct {
  LashStudyType type;
  char *signal;
  char *against; /* Of a locus. */
  double from, to;
  double width; /* Of an envelope's bins. */

  LashEnvelope *envelope; /* The result of an overview or a detail. */
  GArray *pairs;          /* That of a spectrum or a locus. */

  /* While it is being made. */
  LashSpectrum *spectrum;
  bool readable;
  LashProbe probe, against_probe;
} LashStudy;

LashStudy *lash_study_new(LashStudyType type, const char *signal, const char *against, double from, double to,
                          double width);
void lash_study_free(LashStudy *study);
bool lash_study_is(const LashStudy *study, LashStudyType type, const char *signal, const char *against);

/* An array that owns its studies. */
GPtrArray *lash_studies_new(void);
/* Those that the panels need for this window, of a run that can be replayed from `start` to `end` and whose pyramids
 * have bins of that width. A detail reaches past the window on both sides, and is finer than it need be, so that it
 * lasts through some panning and zooming. */
GPtrArray *lash_studies_wanted(const GPtrArray *panels, LashTimeWindow window, double start, double end, double width);

/* To make them: enter each stage in turn, feed them its steps, and finish. */
void lash_studies_enter(GPtrArray *studies, const LashStage *stage);
void lash_studies_feed(GPtrArray *studies, LashRun *run, double from, double to);
void lash_studies_finish(GPtrArray *studies);
