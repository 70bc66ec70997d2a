/* A signal reduced to its extrema in even bins of time. No peak is lost, however short. */
#pragma once

#include "engine/lash-polynomial.h"

#include <glib.h>

/* All NAN where the signal did not exist. */
typedef struct {
  double first, min, max, last;
} LashBin;

/* The part of a step that is being read. */
typedef struct {
  double start, end; /* Of the step: τ = 0 and τ = 1. */
  double from, to;
} LashStepInterval;

/* Bin i of `bins` begins at (offset + i)·width. */
typedef struct {
  double width;
  double from, to; /* What it holds; the outer bins may be only partly filled. */
  gint64 offset;
  GArray *bins;
} LashEnvelope;

LashEnvelope *lash_envelope_new(double width, double from);
void lash_envelope_free(LashEnvelope *envelope);

/* These two add what comes next in time. The width of `later` divides the envelope's. */
void lash_envelope_add(LashEnvelope *envelope, const LashPolynomial *trace, LashStepInterval part);
void lash_envelope_merge(LashEnvelope *envelope, const LashEnvelope *later);
void lash_envelope_forget(LashEnvelope *envelope, double before);

/* The indices of the bins that meet the times from `from` to `to`: first ≤ i < end. */
void lash_envelope_find(const LashEnvelope *envelope, double from, double to, int *first, int *end);
/* Widens min and max, which may be NAN, to hold those bins. */
void lash_envelope_range(const LashEnvelope *envelope, double from, double to, double *min, double *max);
/* The times that a bin holds. */
void lash_envelope_bin_times(const LashEnvelope *envelope, int index, double *from, double *to);
/* As nearly as the bins tell; NAN outside. */
double lash_envelope_value(const LashEnvelope *envelope, double time);

static inline double lash_step_interval_tau(LashStepInterval part, double time)
{
  return (time - part.start) / (part.end - part.start);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(LashEnvelope, lash_envelope_free)
