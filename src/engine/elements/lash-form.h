/* Channels, and the linear forms over them in which laws state their forces and guards. */
#pragma once

#include "engine/numeric/lash-rows.h"

/* A *slice* holds one number for each channel: all values at one instant, or one term of all their Taylor series.
 * These are the places in a slice at which each group of channels begins. The first three groups are what is
 * integrated, and their derivatives follow in the same order. */
typedef struct {
  int gap, state, speed;         /* For each element; for each state of an element; for each coordinate. */
  int rate, state_rate, balance; /* balance is a coordinate's acceleration, or the force that holds a prescribed one. */
  int input;                     /* For each waveform: its value, and its first and second derivatives. */
  int force;                     /* For each element. */
  int node;                      /* For each node of the tape that is no force. */
  int size;
} LashChannels;

/* A longer sum is a node of the tape. */
#define LASH_FORM_TERMS 4

/* constant + gap·(the element's gap − anchor) + rate·(its rate) + Σ weight·channel. */
typedef struct {
  double constant, gap, anchor, rate;
  int n;
  int channel[LASH_FORM_TERMS];
  double weight[LASH_FORM_TERMS];
} LashForm;

static inline void lash_form_add(LashForm *form, int channel, double weight)
{
  if (weight == 0)
    return;
  g_assert(form->n < LASH_FORM_TERMS);
  form->channel[form->n] = channel;
  form->weight[form->n++] = weight;
}

/* Adds factor times an operand, which is a channel and its weight. */
static inline void lash_form_add_operand(LashForm *form, LashEntry operand, double factor)
{
  lash_form_add(form, operand.column, factor * operand.weight);
}

static inline LashForm lash_form_of(LashEntry operand, double factor)
{
  LashForm form = {0};

  lash_form_add_operand(&form, operand, factor);
  return form;
}

/* side·(gap − place). */
static inline LashForm lash_form_past(double place, int side)
{
  return (LashForm){.gap = side, .anchor = place};
}

static inline LashForm lash_form_scaled(LashForm form, double factor)
{
  form.constant *= factor;
  form.gap *= factor;
  form.rate *= factor;
  for (int i = 0; i < form.n; i++)
    form.weight[i] *= factor;
  return form;
}

/* form + factor·other, of which only the first reads the gap. */
static inline LashForm lash_form_sum(LashForm form, const LashForm *other, double factor)
{
  form.constant += factor * other->constant;
  form.rate += factor * other->rate;
  for (int i = 0; i < other->n; i++)
    lash_form_add(&form, other->channel[i], factor * other->weight[i]);
  return form;
}

static inline bool lash_form_is_constant(const LashForm *form)
{
  return form->n == 0 && form->gap == 0 && form->rate == 0;
}

static inline bool lash_form_is_zero(const LashForm *form)
{
  return lash_form_is_constant(form) && form->constant == 0;
}

/* In a slice of values, unit is 1; in a later term of their series, or in a slice of small changes, it is 0. */
static inline double lash_form_value(const LashForm *form, const LashChannels *channels, int element,
                                     const double *slice, double unit)
{
  double gap = slice[channels->gap + element];
  double value = unit != 0 ? form->constant + form->gap * (gap - form->anchor) : form->gap * gap;

  value += form->rate * slice[channels->rate + element];
  for (int i = 0; i < form->n; i++)
    value += form->weight[i] * slice[form->channel[i]];
  return value;
}
