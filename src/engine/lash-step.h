/* One step, as either stepper leaves it: every channel as a polynomial in τ = (t − start)/span. */
#pragma once

#include "engine/lash-dynamics.h"
#include "engine/lash-kernels.h"

#define LASH_MAX_FRAMES 62
/* Sums over the frames take four at once, and may read past the last. */
#define LASH_FRAME_ROOM 64
/* In a lean step, the frames from this one on hold only inputs and the forces of stuck frictions, and the speeds are
 * kept apart. */
#define LASH_FIRST_LEAN_FRAME 2

struct LashStep {
  LashDynamics *dynamics;
  LashChannels channels;
  double start, end;
  double span, reach; /* An event ends the step early, at τ = reach. */
  int n;              /* Frames: one for each power of τ. */
  double *frames;
  int n_inputs; /* The frames whose inputs may not be 0. */
  bool is_lean, is_complete;
  LashTerms lean_speeds;
  double powers[LASH_FRAME_ROOM];   /* Of the reach. */
  double inverses[LASH_FRAME_ROOM]; /* 1/(k + 1). */
  double *spread;                   /* A bound on how far each channel before `balance` moves within the span. */
  double *work;                     /* Two numbers for each channel of the state. */
};

/* That of a row of lean speeds. */
static inline int lash_step_lean_width(const LashSystem *system)
{
  return lash_whole_quads(MAX(system->n_coordinates, 1));
}

LashStep *lash_step_new(LashDynamics *dynamics);
void lash_step_free(LashStep *step);

static inline double *lash_step_frame(const LashStep *step, int power)
{
  return step->frames + (gsize)power * step->channels.size;
}

/* Those of the frames' channels, from this one on. */
static inline LashTerms lash_step_terms(const LashStep *step, int channel)
{
  return (LashTerms){step->frames + channel, step->channels.size};
}

static inline double lash_step_duration(const LashStep *step)
{
  return step->span * step->reach;
}

/* Sets the inputs of n frames for the smooth piece that holds the instant `piece`, and those of later ones to 0. */
void lash_step_expand_inputs(LashStep *step, double piece, int n);
/* Sets the state of a frame from the derivative in the frame before. */
void lash_step_integrate(const LashStep *step, int power);
/* Once its frames are filled in: finds the spread, and lets it reach over its whole span. */
void lash_step_measure(LashStep *step, bool is_lean);
void lash_step_cut(LashStep *step, double reach);
/* Fills in what a lean step has left out. */
void lash_step_complete(LashStep *step);
/* The term of a link's gap in this power of τ. */
double lash_step_gap_term(const LashStep *step, int link, int power);

/* These run from 0 at its start to 1 where it ends. */
void lash_step_channel(LashStep *step, int channel, LashPolynomial *trace);
void lash_step_form(const LashStep *step, int link, const LashForm *form, LashPolynomial *trace);
/* The rate of a row over the coordinates. */
void lash_step_rate(const LashStep *step, const LashRows *rows, int row, LashPolynomial *trace);

/* Sets the state channels to their values at its end, and adds to each coordinate's travel. */
void lash_step_advance(const LashStep *step, double *values, double *travel);
