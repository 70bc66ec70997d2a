/* What the steppers, and the choice between them, remember from one step to the next. It decides how long the steps
 * are, and so belongs in a checkpoint, but says nothing about the machine. */
#pragma once

#include "engine/lash-system-private.h"

#include <math.h>

#define LASH_KEPT_TRANSITIONS 16
#define LASH_KEPT_DWELLS 32
/* Modes that once ended at once may last next time. So a step aims at no less than this share of the pace of all. */
#define LASH_LEAST_DWELL 1e-3

/* How long one set of modes has lately lasted. */
typedef struct {
  guint32 tag; /* The upper half of its signature, made odd. */
  float duration;
} LashDwell;

typedef struct {
  gsize size; /* In bytes. */

  /* The series'. */
  double last_event; /* Its time. */
  double pace;       /* How long modes have lately lasted. */
  LashDwell dwells[LASH_KEPT_DWELLS];
  double span;    /* What the last terms of a system with a tape allow. */
  double surplus; /* How much more than usual the fastest motion may turn in the next step, having died away. */

  /* The signatures of the modes that have a transition, of which later ones take the places of the first; and the
   * periods that the series has taken since the last. */
  guint64 transitions[LASH_KEPT_TRANSITIONS];
  guint n_transitions;
  int plain_periods;

  /* CVODE's. */
  double stride; /* Its last step, if nothing has happened since; else 0. */

  /* The choice's. */
  bool is_stiff;
  int stiff_steps; /* Series steps in a row that were kept short by motions which have died away. */
  int setbacks;    /* Times that CVODE was tried and did no better. */

  /* The largest that each result of the tape has been; then, for each of CVODE's unknowns, what it measures errors by.
   */
  double scales[];
} LashMemory;

static inline guint32 lash_dwell_tag(guint64 signature)
{
  return (guint32)(signature >> 32) | 1;
}

/* How long these modes are likely to last. */
static inline double lash_memory_pace(const LashMemory *memory, guint64 signature)
{
  const LashDwell *dwell = &memory->dwells[signature % LASH_KEPT_DWELLS];

  return dwell->tag == lash_dwell_tag(signature) ? MAX(dwell->duration, LASH_LEAST_DWELL * memory->pace) : memory->pace;
}

/* Free it with g_free(), and copy it by its size. */
static inline LashMemory *lash_memory_new(const LashSystem *system, double time)
{
  gsize size = sizeof(LashMemory) + (system->channels.rate + 2 * (gsize)system->tape->n_results) * sizeof(double);
  LashMemory *memory = g_malloc0(size);

  memory->size = size;
  memory->last_event = time;
  memory->pace = memory->span = INFINITY;
  return memory;
}
