/* Lets a second core record the end of a run. To read a step can cost as much as to solve it, so a thread that only
 * solves gets ahead of the recorder. Once it has as far to go as the recorder has to come, it records too, and the
 * recorder takes that over when it arrives. The steps are the same on both, so the result is as it is without. */
#pragma once

#include "live/lash-recorder.h"

typedef struct LashScout LashScout;

/* It works until the stop time, but not past the deadline, which is a monotonic time. NULL if the recorder cannot be
 * forked as it stands. */
LashScout *lash_scout_new(LashRecorder *recorder, gint64 deadline);
/* What it has recorded is lost, unless the recorder has taken it over. */
void lash_scout_free(LashScout *scout);

/* In place of lash_recorder_advance() towards the stop time. */
bool lash_scout_advance(LashScout *scout);
/* The time from which it records; INFINITY until it does, and once that has been taken over. */
double lash_scout_handover(const LashScout *scout);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(LashScout, lash_scout_free)
