/* A step's values at the abscissae of the rule that suits it. Each column is sampled once, when it is first needed, and
 * a form is then a short sum of those. */
#pragma once

#include "engine/step/lash-step.h"

typedef struct {
  const LashStep *step;
  const LashQuadrature *rule;
  int first_speed;                       /* Its column. */
  gsize n_pairs;                         /* That it has room for. */
  bool *are_known;                       /* For each two columns, or in a step that is not banded, each two channels. */
  double (*changes)[LASH_MAX_ABSCISSAE]; /* Of each of them, since the step began. */
  LashPower *powers;                     /* Room for each element. */
} LashStepSamples;

LashStepSamples *lash_step_samples_new(const LashStep *step);
void lash_step_samples_free(LashStepSamples *samples);
/* For what the step now is, up to its reach. */
void lash_step_samples_begin(LashStepSamples *samples);

/* The values may be the polynomial's own terms. */
void lash_step_samples_of_polynomial(const LashStepSamples *samples, const LashPolynomial *polynomial, double *values);
void lash_step_samples_of_form(LashStepSamples *samples, int element, const LashForm *form, double *values);
void lash_step_samples_of_rate(LashStepSamples *samples, int law, double *values);
/* Whether a loss is that of a damper or a friction, as most are. */
static inline bool lash_loss_is_plain(const LashForm *loss)
{
  return loss->gap == 0 && loss->n == 0;
}

/* sums += the power of all plain losses. */
void lash_step_samples_add_plain_losses(LashStepSamples *samples, double *sums);
