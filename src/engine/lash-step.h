/* One step, as either stepper leaves it: every channel as a polynomial in τ = (t − start)/span. */
#pragma once

#include "engine/lash-behaviour.h"
#include "engine/lash-polynomial.h"
#include "engine/lash-rows.h"

#define LASH_MAX_FRAMES 48

typedef struct {
  LashChannels channels;
  double start, end;
  double span, reach;             /* An event ends the step early, at τ = reach. */
  int n;                          /* Frames: one for each power of τ. */
  double *frames;                 /* Room for LASH_MAX_FRAMES. */
  double powers[LASH_MAX_FRAMES]; /* Of the reach. */
  double *spread;                 /* A bound on how far each channel before `balance` moves within the span. */
} LashStep;

LashStep *lash_step_new(const LashChannels *channels);
void lash_step_free(LashStep *step);

static inline double *lash_step_frame(const LashStep *step, int power)
{
  return step->frames + (gsize)power * step->channels.size;
}

static inline double lash_step_duration(const LashStep *step)
{
  return step->span * step->reach;
}

/* Once its frames are filled in: finds the spread, and lets it reach over its whole span. */
void lash_step_measure(LashStep *step);
void lash_step_cut(LashStep *step, double reach);

/* These run from 0 at its start to 1 where it ends. */
void lash_step_channel(const LashStep *step, int channel, LashPolynomial *trace);
void lash_step_form(const LashStep *step, int link, const LashForm *form, LashPolynomial *trace);
/* The rate of a row over the coordinates. */
void lash_step_rate(const LashStep *step, const LashRows *rows, int row, LashPolynomial *trace);

/* Sets the state channels to their values at its end, and adds to each coordinate's travel. */
void lash_step_advance(const LashStep *step, double *values, double *travel, int n_coordinates);
