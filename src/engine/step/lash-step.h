/* One step, as either stepper leaves it: every channel as a polynomial in τ = (t − start)/span. */
#pragma once

#include "engine/numeric/lash-kernels.h"
#include "engine/structure/lash-dynamics.h"

#include <math.h>

/* Errors are measured against the term in τ², with which a body at rest sets out. */
#define LASH_MIN_SLICES 3
#define LASH_MAX_SLICES 62
/* Sums over the slices take four at once, and may read past the last. */
#define LASH_SLICE_ROOM 64
/* In a banded step, the slices from this one on hold only the inputs. The rest is kept apart, in columns. */
#define LASH_FIRST_BANDED_SLICE 2
#define LASH_EXPANSION_ENTRIES 2

/* The later terms of a channel in a banded step, as a sum of columns. */
typedef struct {
  int n;        /* Negative for a gap, a rate or an input that nothing has read. */
  double value; /* Of one that is empty, if the modes alone give it; else NAN. */
  LashEntry entries[LASH_EXPANSION_ENTRIES];
} LashExpansion;

typedef struct {
  LashDynamics *dynamics;
  LashChannels channels;
  double start, end;
  double span, reach; /* An event ends the step early, at τ = reach. */
  int n;              /* Slices: one for each power of τ. A step that is made by a transition has none at first. */
  double unit;        /* As for lash_form_value(), in the first slice: 0 only in a response to a small change. */
  double *slices;
  int n_inputs;      /* The slices whose inputs may not be 0. */
  double piece;      /* An instant in their smooth piece. */
  bool lacks_inputs; /* Those that are not continuous. */
  bool is_banded, is_complete;
  bool is_exact;       /* A form that stays at zero shows as such. */
  bool is_sliver;      /* The state's stop is so near that the span goes past it, to show how the guards set out. */
  double fastest_rate; /* In a series: that of the fastest free motion, in 1/s. */
  /* In a banded step. The speeds are the first columns, and the states that move follow them, up to state_end. */
  LashTerms columns;
  int state_end;
  int widest;                      /* The most columns that it has room for. */
  const LashExpansion *expansions; /* For each state and node, and all that the recurrence reads. */
  double powers[LASH_SLICE_ROOM];  /* Of the reach. */
  double *spread;                  /* A bound on how far each gap, rate, speed, state and node moves within the span. */
  double *work;                    /* Two numbers for each column, or each channel. */
} LashStep;

/* The columns that the speeds take up. */
static inline int lash_step_banded_width(const LashSystem *system)
{
  return lash_whole_quads(MAX(system->n_coordinates, 1));
}

/* Forces have a spread only where a guard can read one. The nodes follow them. */
static inline int lash_step_first_measured_force(const LashDynamics *dynamics)
{
  const LashSystem *system = dynamics->system;

  return dynamics->n_locked > 0 || system->tape->reads_forces ? system->channels.force : system->channels.node;
}

/* The slices that a series needs for a motion that turns by this many radians within it. */
int lash_series_length(double angle, double tolerance);

LashStep *lash_step_new(LashDynamics *dynamics);
void lash_step_free(LashStep *step);
/* To whole quads of columns. What they held is lost. */
void lash_step_set_width(LashStep *step, int n_columns);

static inline double *lash_step_slice(const LashStep *step, int power)
{
  return step->slices + (gsize)power * step->channels.size;
}

/* Those of the slices' channels, from this one on. */
static inline LashTerms lash_step_terms(const LashStep *step, int channel)
{
  return (LashTerms){step->slices + channel, step->channels.size};
}

/* Where its later terms are kept: in its columns if it is banded, and else in its slices. */
static inline LashTerms lash_step_later_terms(const LashStep *step)
{
  return step->is_banded ? step->columns : lash_step_terms(step, 0);
}

static inline LashTerms lash_step_speeds(const LashStep *step)
{
  return step->is_banded ? step->columns : lash_step_terms(step, step->channels.speed);
}

/* From the first element that is gapped on. */
static inline LashGapTerms lash_step_gap_terms(const LashStep *step)
{
  const double *values = step->slices + step->dynamics->system->first_gapped;

  return (LashGapTerms){values + step->channels.gap, values + step->channels.rate,
                        values + step->channels.size + step->channels.rate};
}

/* Whether a banded step keeps it as an expansion: a state, a node, or the force of a locked element. */
static inline bool lash_step_is_expanded(const LashStep *step, int channel)
{
  const LashChannels *channels = &step->channels;

  if (channel < channels->force)
    return channel >= channels->state && channel < channels->speed;
  return channel >= channels->node || step->dynamics->system->tape->node_of[channel - channels->force] >= 0 ||
         step->dynamics->behaviours[channel - channels->force].locked;
}

/* Of a state, a node, or a channel that a node reads. */
static inline double lash_step_term(const LashStep *step, int channel, int power)
{
  if (!step->is_banded || power < LASH_FIRST_BANDED_SLICE)
    return lash_step_slice(step, power)[channel];

  const LashExpansion *expansion = &step->expansions[channel];
  const double *row = lash_terms_row(step->columns, power);
  double term = 0;

  for (int i = 0; i < expansion->n; i++)
    term += expansion->entries[i].weight * row[expansion->entries[i].column];
  return term;
}

/* Of any channel that a guard can read. Few read an input, so its spread is not kept. */
static inline double lash_step_spread(const LashStep *step, int channel)
{
  double spread = 0;

  if (channel < step->channels.input || channel >= step->channels.force)
    return step->spread[channel];
  for (int k = 1; k < step->n_inputs; k++)
    spread += fabs(lash_step_slice(step, k)[channel]);
  return spread;
}

static inline double lash_step_duration(const LashStep *step)
{
  return step->span * step->reach;
}

/* Sets the continuous inputs of n slices for the smooth piece that holds the instant `piece`, and those of later ones
 * to 0. The second function adds the other inputs. */
void lash_step_expand_inputs(LashStep *step, double piece, int n);
void lash_step_complete_inputs(LashStep *step);
/* Sets all to 0, for those of n slices to be set. */
void lash_step_clear_inputs(LashStep *step, int n);
/* Sets the state of a slice from the derivative in the slice before. */
void lash_step_integrate(const LashStep *step, int power);

/* Once its slices are filled in: finds the spread, and lets it reach over its whole span. */
void lash_step_measure(LashStep *step);
/* Its span has just been made so many times as long: makes it the same series in the new τ, and measures it. */
void lash_step_rescale(LashStep *step, double factor);
void lash_step_cut(LashStep *step, double reach);
/* Fills in what a banded step has left out. */
void lash_step_complete(LashStep *step);
/* The term of an element's gap in this power of τ. */
double lash_step_gap_term(const LashStep *step, int element, int power);

/* These run from 0 at its start to 1 where it ends. */
void lash_step_channel(LashStep *step, int channel, LashPolynomial *trace);
void lash_step_form(const LashStep *step, int element, const LashForm *form, LashPolynomial *trace);
/* The same, and returns its swing. */
LashSwing lash_step_form_swing(const LashStep *step, int element, const LashForm *form, LashPolynomial *trace);
/* The rate of a row over the coordinates. */
void lash_step_rate(const LashStep *step, const LashRows *rows, int row, LashPolynomial *trace);

/* Sets the state channels to their values at its end, and adds to each coordinate's travel. */
void lash_step_advance(const LashStep *step, double *values, double *travel);
/* The same at an instant, as a share of its reach, and for all channels. */
void lash_step_values(LashStep *step, double tau, double *values, double *travel);
