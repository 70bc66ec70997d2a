/* Solves one stage, and writes down what a trajectory keeps of it, piece by piece. */
#pragma once

#include "live/lash-extent.h"
#include "live/lash-study.h"

typedef struct {
  double time;
  int law, flank;
} LashFlankChange;

/* What happened from one time to another. */
typedef struct {
  LashStage *stage;
  double from, to;
  GPtrArray *studies;   /* An overview of each signal, and any others that were finished here. */
  GPtrArray *waypoints; /* The first piece of a stage has one at `from`. */
  GArray *changes;      /* LashFlankChange. */
  LashExtent extent;    /* Of the stage so far. */
  GPtrArray *problems;  /* Why the run cannot go on; else NULL. */
} LashPiece;

void lash_piece_free(LashPiece *piece);

typedef struct LashRecorder LashRecorder;

/* It starts at time 0, or else carries on from where `before`, which has not failed, stands. */
LashRecorder *lash_recorder_new(LashStage *stage, LashRecorder *before);
void lash_recorder_free(LashRecorder *recorder);

/* The NULL-ended signals to record. They may change only while the piece in hand is empty. */
void lash_recorder_set_signals(LashRecorder *recorder, GStrv signals);
/* Takes over studies to make on the way, before the first advance. They join the piece that reaches the stop time. */
void lash_recorder_set_studies(LashRecorder *recorder, GPtrArray *studies);

/* Does a little work towards that time. Returns false if there is none to do, or the run has failed. */
bool lash_recorder_advance(LashRecorder *recorder, double until);
/* All since the last piece. */
LashPiece *lash_recorder_take(LashRecorder *recorder);

const LashStage *lash_recorder_stage(const LashRecorder *recorder);
double lash_recorder_time(const LashRecorder *recorder);
bool lash_recorder_has_failed(const LashRecorder *recorder);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(LashPiece, lash_piece_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LashRecorder, lash_recorder_free)
