/* A sum of products over the current step. The whole polynomial is only needed where it is traced. To read it at one
 * instant, or to carry the ledger on, its value there or its mean will do, and costs less. */
#pragma once

#include "engine/lash-run-private.h"

struct LashSpeedSamples {
  bool *are_known;
  double values[][LASH_MAX_ABSCISSAE];
};

/* With room for each coordinate. Free it with g_free(). */
LashSpeedSamples *lash_speed_samples_new(const LashSystem *system);

typedef struct {
  LashStep *step;
  /* One of these three says what is wanted. */
  LashPolynomial *trace;
  const LashQuadrature *rule; /* The mean. */
  double tau;                 /* The value there. */

  const LashProductSum *factors; /* With a rule: takes the terms of the mean as well. */

  double value;
  double samples[LASH_MAX_ABSCISSAE];
  LashSpeedSamples *speeds;
} LashAccount;

/* A copy of the account shares the speeds. */
LashAccount lash_account_of_mean(LashStep *step, LashSpeedSamples *speeds);
double lash_account_mean(const LashAccount *account);

/* Adds weight·first·second, or with NULL for the second, weight·first. */
void lash_account_add(LashAccount *account, double weight, const LashPolynomial *first, const LashPolynomial *second);
void lash_account_add_triple(LashAccount *account, const LashPolynomial *first, const LashPolynomial *second,
                             const LashPolynomial *third);
/* The rest are not for a value. They add a form of an element times that element's rate, and a polynomial times a
 * coordinate's speed. */
void lash_account_add_power(LashAccount *account, int element, const LashForm *form);
void lash_account_add_drive(LashAccount *account, int coordinate, const LashPolynomial *force);
