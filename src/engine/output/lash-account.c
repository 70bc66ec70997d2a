#include "engine/output/lash-account.h"

#include <string.h>

LashSpeedSamples *lash_speed_samples_new(const LashSystem *system)
{
  LashSpeedSamples *speeds = g_malloc(sizeof *speeds + system->n_coordinates * (sizeof *speeds->values + sizeof(bool)));

  speeds->are_known = (bool *)(speeds->values + system->n_coordinates);
  return speeds;
}

LashAccount lash_account_of_mean(LashStep *step, LashSpeedSamples *speeds)
{
  memset(speeds->are_known, false, step->dynamics->system->n_coordinates * sizeof(bool));
  return (LashAccount){step, .rule = lash_quadrature_for(step->n), .speeds = speeds};
}

double lash_account_mean(const LashAccount *account)
{
  double mean = 0;

  for (int i = 0; i < account->rule->n; i++)
    mean += account->rule->weights[i] * account->samples[i];
  return mean;
}

static void sample(const LashAccount *account, const LashPolynomial *p, double *values)
{
  static const double ones[LASH_MAX_TERMS] = {[0 ... LASH_MAX_TERMS - 1] = 1};

  lash_kernels()->sample((LashTerms){(double *)p->c, 1}, ones, p->n, account->rule, values);
}

static const double *sample_speed(const LashAccount *account, int coordinate)
{
  LashSpeedSamples *speeds = account->speeds;

  if (!speeds->are_known[coordinate])
    lash_step_sample_speed(account->step, coordinate, account->rule, speeds->values[coordinate]);
  speeds->are_known[coordinate] = true;
  return speeds->values[coordinate];
}

static void add_samples(LashAccount *account, double weight, const double *restrict firsts,
                        const double *restrict seconds)
{
  if (account->factors != NULL) {
    for (int i = 0; i < account->rule->n; i++)
      g_array_append_vals(account->factors->firsts, &(double){weight * account->rule->weights[i] * firsts[i]}, 1);
    g_array_append_vals(account->factors->seconds, seconds, account->rule->n);
  }
  for (int i = 0; i < LASH_MAX_ABSCISSAE; i++)
    account->samples[i] += weight * firsts[i] * seconds[i];
}

void lash_account_add(LashAccount *account, double weight, const LashPolynomial *first, const LashPolynomial *second)
{
  static const LashPolynomial one = {1, {1}};
  double firsts[LASH_MAX_ABSCISSAE], seconds[LASH_MAX_ABSCISSAE];

  second = second != NULL ? second : &one;
  if (account->trace != NULL) {
    lash_polynomial_add_product(account->trace, weight, second, first);
  } else if (account->rule != NULL) {
    sample(account, first, firsts);
    sample(account, second, seconds);
    add_samples(account, weight, firsts, seconds);
  } else {
    double value = lash_polynomial_value(first, account->tau);

    account->value += weight * value * (second == first ? value : lash_polynomial_value(second, account->tau));
  }
}

void lash_account_add_triple(LashAccount *account, const LashPolynomial *first, const LashPolynomial *second,
                             const LashPolynomial *third)
{
  double samples[3][LASH_MAX_ABSCISSAE];
  LashPolynomial product;

  if (account->rule == NULL) {
    lash_polynomial_set(&product, 0);
    lash_polynomial_add_product(&product, 1, first, second);
    lash_account_add(account, 1, &product, third);
    return;
  }
  sample(account, first, samples[0]);
  sample(account, second, samples[1]);
  sample(account, third, samples[2]);
  for (int i = 0; i < LASH_MAX_ABSCISSAE; i++)
    account->samples[i] += samples[0][i] * samples[1][i] * samples[2][i];
}

void lash_account_add_power(LashAccount *account, int element, const LashForm *form)
{
  const LashDynamics *dynamics = account->step->dynamics;
  LashPolynomial force, rate;

  if (lash_form_is_zero(form))
    return;
  if (account->trace != NULL || account->factors != NULL) {
    lash_step_form(account->step, element, form, &force);
    lash_step_channel(account->step, account->step->channels.rate + element, &rate);
    lash_account_add(account, 1, &force, &rate);
    return;
  }

  const LashRows *laws = dynamics->regime->laws;
  int law = dynamics->system->elements.law[element];
  double forces[LASH_MAX_ABSCISSAE];

  if (form->gap == 0 && form->n == 0) {
    for (int i = 0; i < LASH_MAX_ABSCISSAE; i++)
      forces[i] = form->constant;
  } else {
    LashForm undamped = *form;

    undamped.rate = 0;
    lash_step_form(account->step, element, &undamped, &force);
    sample(account, &force, forces);
  }
  LASH_FOR_ENTRIES (entry, laws, law)
    sample_speed(account, entry->column);
  lash_kernels()->add_power((const double(*)[LASH_MAX_ABSCISSAE])account->speeds->values,
                            laws->entries + laws->first[law], laws->first[law + 1] - laws->first[law], forces,
                            -form->rate, account->samples);
}

void lash_account_add_drive(LashAccount *account, int coordinate, const LashPolynomial *force)
{
  double forces[LASH_MAX_ABSCISSAE];
  LashPolynomial speed;

  if (account->trace != NULL) {
    lash_step_channel(account->step, account->step->channels.speed + coordinate, &speed);
    lash_account_add(account, 1, force, &speed);
    return;
  }
  sample(account, force, forces);
  add_samples(account, 1, forces, sample_speed(account, coordinate));
}
