/* A step's values at the abscissae of the rule that suits it. Each column is sampled once, when it is first needed, and
 * a form is then a short sum of those. */
#pragma once

#include "engine/step/lash-step.h"

/* The losses of the elements in one set of modes. Most are *plain*: those of a damper or a friction. */
typedef struct {
  guint64 signature, selection; /* Of the modes and the regime. */
  LashPower *plain;             /* Both have room for each element. */
  int *others;
  int n_plain, n_others;
} LashLosses;

typedef struct {
  const LashStep *step;
  const LashQuadrature *rule;
  int first_speed; /* Its column. */
  int first_input; /* The row of the first input channel. */
  /* The changes since the step began have a row for each column, or in a step that is not banded, for each channel. The
   * inputs of a banded step follow those. */
  double (*changes)[LASH_MAX_ABSCISSAE];
  bool *are_known;    /* For each two rows. */
  int n_pairs;        /* That there is room for. */
  LashEntry *entries; /* Room for those of a form. */
  LashLosses losses;
} LashStepSamples;

LashStepSamples *lash_step_samples_new(const LashStep *step);
void lash_step_samples_free(LashStepSamples *samples);
/* For what the step now is, up to its reach. */
void lash_step_samples_begin(LashStepSamples *samples);

/* The values may be the polynomial's own terms. */
void lash_step_samples_of_polynomial(const LashStepSamples *samples, const LashPolynomial *polynomial, double *values);
void lash_step_samples_of_form(LashStepSamples *samples, int element, const LashForm *form, double *values);
void lash_step_samples_of_rate(LashStepSamples *samples, int law, double *values);
/* sums += the power of all plain losses. Returns the losses, for the others. */
const LashLosses *lash_step_samples_add_plain_losses(LashStepSamples *samples, double *sums);
