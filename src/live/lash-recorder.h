/* Solves one segment, and writes down what a trajectory keeps of it, chunk by chunk. */
#pragma once

#include "live/lash-contacts.h"
#include "live/lash-extent.h"
#include "live/lash-plot-query.h"

typedef struct {
  double time;
  int law, flank;
} LashFlankChange;

/* What happened from one time to another. */
typedef struct {
  LashSegment *segment;
  double from, to;
  GPtrArray *queries;   /* An overview of each signal, and any others that were finished here. */
  GPtrArray *waypoints; /* The first chunk of a segment has one at `from`. */
  GArray *changes;      /* LashFlankChange. */
  LashExtent extent;    /* Of the segment so far. */
  double since;         /* When the segment began. */
  GArray *peaks;        /* A LashPeak for each law, of the segment so far. Only contacts have one above 0. */
  GPtrArray *problems;  /* Why the run cannot go on; else NULL. */
} LashChunk;

void lash_chunk_free(LashChunk *chunk);

typedef struct LashRecorder LashRecorder;

/* It starts at time 0, or else carries on from where `before`, which has not failed, stands. */
LashRecorder *lash_recorder_new(LashSegment *segment, LashRecorder *before);
void lash_recorder_free(LashRecorder *recorder);

/* The NULL-ended signals to record. They may change only while the chunk in hand is empty. */
void lash_recorder_set_signals(LashRecorder *recorder, GStrv signals);
/* Takes over queries to make on the way, before the first advance. They join the chunk that reaches the stop time. */
void lash_recorder_set_queries(LashRecorder *recorder, GPtrArray *queries);

/* Does a little work towards that time. Returns false if there is none to do, or the run has failed. */
bool lash_recorder_advance(LashRecorder *recorder, double until);
/* All since the last chunk. */
LashChunk *lash_recorder_take(LashRecorder *recorder);

/* Another recorder, which goes on from where this one stands. NULL within a step, where the run has no checkpoint, or
 * if there are queries to make on the way. */
LashRecorder *lash_recorder_fork(LashRecorder *recorder);
/* Solves a step, but reads nothing of it, so the chunk in hand is of no use. Returns false, and leaves a recorder that
 * can only be freed, if the run fails or comes to the stop time. */
bool lash_recorder_skip(LashRecorder *recorder);
/* Takes over from a fork whose chunk begins where this recorder stands. The fork can then only be freed. */
void lash_recorder_join(LashRecorder *recorder, LashRecorder *fork);

const LashSegment *lash_recorder_segment(const LashRecorder *recorder);
double lash_recorder_time(const LashRecorder *recorder);
bool lash_recorder_has_failed(const LashRecorder *recorder);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(LashChunk, lash_chunk_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LashRecorder, lash_recorder_free)
