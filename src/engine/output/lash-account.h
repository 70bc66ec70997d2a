/* A sum of products over the current step. The whole polynomial is only needed where it is traced. To read it at one
 * instant, or to carry the ledger on, its value there or its mean will do, and costs less. */
#pragma once

#include "engine/lash-run-private.h"

typedef struct {
  LashStep *step;
  /* One of these three says what is wanted. */
  LashPolynomial *trace;
  LashStepSamples *samples; /* The mean, by their rule. */
  const double *values;     /* The value, at the instant of this slice. */

  const LashProductSum *products; /* With samples: takes the terms of the mean as well. */
  double sums[LASH_MAX_ABSCISSAE];
} LashAccount;

/* A factor is as its account needs it: a polynomial, its samples, or its value. */
typedef LashPolynomial LashAccountFactor;

/* The mean or the value. */
double lash_account_total(const LashAccount *account);

void lash_account_take_form(const LashAccount *account, int element, const LashForm *form, LashAccountFactor *factor);
/* The rate of a law's gap. */
void lash_account_take_rate(const LashAccount *account, int law, LashAccountFactor *factor);
/* Makes a polynomial a factor. Not for a value. */
void lash_account_take_polynomial(const LashAccount *account, LashAccountFactor *factor);
void lash_account_multiply(const LashAccount *account, LashAccountFactor *factor, const LashAccountFactor *other);

/* Adds weight·first·second, or with NULL for the second, weight·first, which is not for a mean. */
void lash_account_add(LashAccount *account, double weight, const LashAccountFactor *first,
                      const LashAccountFactor *second);
/* Adds a form of an element times that element's rate. */
void lash_account_add_power(LashAccount *account, int element, const LashForm *form);
/* The same for the loss of each element's behaviour. */
void lash_account_add_losses(LashAccount *account);
