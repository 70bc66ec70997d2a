#include "engine/output/lash-account.h"

#include "engine/numeric/lash-dot.h"

double lash_account_total(const LashAccount *account)
{
  if (account->samples == NULL)
    return account->sums[0];
  return lash_dot(account->samples->rule->weights, account->sums, account->samples->rule->n);
}

void lash_account_take_form(const LashAccount *account, int element, const LashForm *form, LashAccountFactor *factor)
{
  if (account->trace != NULL) {
    lash_step_form(account->step, element, form, factor);
  } else if (account->samples != NULL) {
    factor->n = account->samples->rule->n;
    lash_step_samples_of_form(account->samples, element, form, factor->c);
  } else {
    lash_polynomial_set(factor, lash_form_value(form, &account->step->channels, element, account->values, 1));
  }
}

void lash_account_take_polynomial(const LashAccount *account, LashAccountFactor *factor)
{
  if (account->samples == NULL)
    return;
  lash_step_samples_of_polynomial(account->samples, factor, factor->c);
  factor->n = account->samples->rule->n;
}

void lash_account_take_rate(const LashAccount *account, int law, LashAccountFactor *factor)
{
  const LashRows *laws = account->step->dynamics->regime->laws;

  if (account->values != NULL) {
    lash_polynomial_set(factor, lash_rows_dot(laws, law, account->values + account->step->channels.speed));
  } else if (account->samples != NULL) {
    factor->n = account->samples->rule->n;
    lash_step_samples_of_rate(account->samples, law, factor->c);
  } else {
    lash_step_rate(account->step, laws, law, factor);
  }
}

void lash_account_multiply(const LashAccount *account, LashAccountFactor *factor, const LashAccountFactor *other)
{
  LashPolynomial product;

  if (account->trace == NULL) {
    lash_kernels()->multiply(factor->c, other->c, factor->n, factor->c);
    return;
  }
  lash_polynomial_set(&product, 0);
  lash_polynomial_add_product(&product, 1, factor, other);
  *factor = product;
}

static void note_products(const LashAccount *account, double weight, const double *firsts, const double *seconds)
{
  const LashQuadrature *rule = account->samples->rule;

  for (int i = 0; i < rule->n; i++)
    g_array_append_vals(account->products->firsts, &(double){weight * rule->weights[i] * firsts[i]}, 1);
  g_array_append_vals(account->products->seconds, seconds, rule->n);
}

void lash_account_add(LashAccount *account, double weight, const LashAccountFactor *first,
                      const LashAccountFactor *second)
{
  static const LashPolynomial one = {1, {1}};

  second = second != NULL ? second : &one;
  if (account->trace != NULL) {
    lash_polynomial_add_product(account->trace, weight, second, first);
    return;
  }
  if (account->samples == NULL) {
    account->sums[0] += weight * first->c[0] * second->c[0];
    return;
  }
  lash_kernels()->add_products(first->c, second->c, first->n, weight, account->sums);
  if (account->products != NULL)
    note_products(account, weight, first->c, second->c);
}

void lash_account_add_power(LashAccount *account, int element, const LashForm *form)
{
  LashAccountFactor force, rate;

  if (lash_form_is_zero(form))
    return;
  lash_account_take_form(account, element, form, &force);
  lash_account_take_form(account, element, &(LashForm){.rate = 1}, &rate);
  lash_account_add(account, 1, &force, &rate);
}

void lash_account_add_losses(LashAccount *account)
{
  const LashDynamics *dynamics = account->step->dynamics;

  if (account->samples != NULL && account->products == NULL) {
    const LashLosses *losses = lash_step_samples_add_plain_losses(account->samples, account->sums);

    for (int i = 0; i < losses->n_others; i++)
      lash_account_add_power(account, losses->others[i], &dynamics->behaviours[losses->others[i]].loss);
    return;
  }
  for (int element = dynamics->system->first_gapped; element < dynamics->system->elements.n; element++)
    lash_account_add_power(account, element, &dynamics->behaviours[element].loss);
}
