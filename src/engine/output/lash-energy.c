#include "engine/output/lash-energy.h"

#include "engine/output/lash-account.h"

#include <math.h>

/* The two forms of what an element's class adds to an account, if anything. */
static bool find_product(const LashRun *run, int element, LashAspect aspect, LashProduct *product)
{
  const LashElement *self = &run->system->element[element];

  return self->is_taped && self->type->energy != NULL &&
         self->type->energy(self, &run->dynamics->behaviours[element], aspect, product);
}

static void take_product(const LashAccount *account, int element, const LashProduct *product,
                         LashAccountFactor factors[2])
{
  lash_account_take_form(account, element, &product->first, &factors[0]);
  lash_account_take_form(account, element, &product->second, &factors[1]);
}

static bool add_product(const LashRun *run, int element, LashAspect aspect, LashAccount *sum)
{
  LashAccountFactor factors[2];
  LashProduct product;

  if (!find_product(run, element, aspect, &product))
    return false;
  take_product(sum, element, &product, factors);
  lash_account_add(sum, 1, &factors[0], &factors[1]);
  return true;
}

void lash_energy_add_loss(const LashRun *run, int element, LashPolynomial *power)
{
  LashAccount account = {run->step, power};

  lash_account_add_power(&account, element, &run->dynamics->behaviours[element].loss);
  add_product(run, element, LASH_ASPECT_LOST, &account);
}

/* travel is that of each coordinate: where the step begins for a trace, and at the instant for a value. */
static void add_inertia(const LashRun *run, int law, const double *travel, LashAccount *kinetic, LashAccount *potential)
{
  const LashInertiaLaw *inertia = &lash_system_law(run->system, law)->inertia;
  LashAccountFactor motion;

  lash_account_take_rate(kinetic, law, &motion);
  lash_account_add(kinetic, inertia->mass / 2, &motion, &motion);
  if (inertia->weight == 0)
    return;

  double height =
      run->state->datum[law] - run->system->start->laws[law].gap + lash_rows_dot(run->regime->laws, law, travel);

  if (potential->trace != NULL)
    lash_polynomial_integrate(&motion, height, lash_step_duration(run->step));
  else
    lash_polynomial_set(&motion, height);
  lash_account_add(potential, -inertia->weight, &motion, NULL);
}

static void add_spring(const LashRun *run, int element, LashAccount *potential)
{
  const LashBehaviour *behaviour = &run->dynamics->behaviours[element];
  LashAccountFactor stretch;

  if (behaviour->stored != 0) {
    lash_polynomial_set(&stretch, behaviour->stored);
    lash_account_add(potential, 1, &stretch, NULL);
  }
  if (add_product(run, element, LASH_ASPECT_POTENTIAL, potential) || lash_form_is_zero(&behaviour->spring))
    return;
  lash_account_take_form(potential, element, &(LashForm){.gap = 1, .anchor = behaviour->spring.anchor}, &stretch);
  if (behaviour->spring.constant != 0)
    lash_account_add(potential, -behaviour->spring.constant, &stretch, NULL);
  lash_account_add(potential, -behaviour->spring.gap / 2, &stretch, &stretch);
}

static void add_stores(const LashRun *run, const double *travel, LashAccount *kinetic, LashAccount *potential)
{
  for (int i = 0; i < run->system->inertias.n; i++)
    add_inertia(run, run->system->inertias.law[i], travel, kinetic, potential);
  for (int element = 0; element < run->system->elements.n; element++)
    add_spring(run, element, potential);
}

typedef struct {
  double kinetic, potential;
} Stores;

static Stores read_stores(const LashRun *run, double tau)
{
  g_autofree double *values = lash_run_values(run, tau);
  LashAccount kinetic = {run->step, .values = values}, potential = kinetic;

  add_stores(run, values + run->system->channels.size, &kinetic, &potential);
  return (Stores){lash_account_total(&kinetic), lash_account_total(&potential)};
}

static void trace_stores(LashRun *run)
{
  LashEnergy *energy = &run->energy;

  if (energy->has_stores)
    return;
  lash_polynomial_set(&energy->kinetic, 0);
  lash_polynomial_set(&energy->potential, 0);
  add_stores(run, run->state->travel, &(LashAccount){run->step, &energy->kinetic},
             &(LashAccount){run->step, &energy->potential});
  energy->has_stores = true;
}

/* The power that goes into an element as its stiffness changes. */
static void add_variation(const LashRun *run, int element, LashAccount *power)
{
  LashForm varied = lash_form_of(run->system->element[element].varied, 1);
  LashAccountFactor per_stiffness[2], rate;
  LashProduct product;

  lash_step_form(run->step, element, &varied, &rate);
  if (lash_polynomial_swing(&rate).size == 0 || !find_product(run, element, LASH_ASPECT_STIFFNESS, &product))
    return;
  lash_polynomial_differentiate(&rate, 1 / lash_step_duration(run->step));
  lash_account_take_polynomial(power, &rate);
  take_product(power, element, &product, per_stiffness);
  lash_account_multiply(power, &per_stiffness[0], &per_stiffness[1]);
  lash_account_add(power, 1, &per_stiffness[0], &rate);
}

/* The step's samples must have been begun. */
static double read_end(const LashRun *run, int element, const LashForm *form)
{
  double values[LASH_MAX_ABSCISSAE];

  lash_step_samples_of_form(run->energy.samples, element, form, values);
  return values[run->energy.samples->rule->n - 1];
}

/* What the elements whose stiffness is varied store at the start of the step, and at its end unless that is NULL.
 * Between two steps the input is kept less this, so that what a jump of a stiffness adds to it comes out as input too.
 */
static double find_varied_store(const LashRun *run, double *at_end)
{
  const LashTape *tape = run->system->tape;
  const LashStep *step = run->step;
  double store = 0;

  for (int i = 0; i < tape->n_elements; i++) {
    int element = tape->elements[i];
    LashProduct product;

    if (run->system->element[element].varied.weight == 0 ||
        !find_product(run, element, LASH_ASPECT_POTENTIAL, &product))
      continue;
    store += lash_form_value(&product.first, &step->channels, element, step->slices, 1) *
             lash_form_value(&product.second, &step->channels, element, step->slices, 1);
    if (at_end != NULL)
      *at_end += read_end(run, element, &product.first) * read_end(run, element, &product.second);
  }
  return store;
}

static void add_drive(const LashRun *run, int coordinate, LashAccount *input)
{
  LashAccountFactor force, speed;

  lash_step_channel(run->step, run->step->channels.balance + coordinate, &force);
  lash_account_take_polynomial(input, &force);
  lash_account_take_rate(input, run->regime->origin[coordinate], &speed);
  lash_account_add(input, 1, &force, &speed);
}

static void add_powers(const LashRun *run, LashAccount *input, LashAccount *lost)
{
  const LashTape *tape = run->system->tape;

  lash_account_add_losses(lost);
  for (int i = 0; i < tape->n_elements; i++) {
    int element = tape->elements[i];

    add_product(run, element, LASH_ASPECT_LOST, lost);
    add_product(run, element, LASH_ASPECT_INPUT, input);
    if (run->system->element[element].varied.weight != 0)
      add_variation(run, element, input);
  }
  for (int element = 0, n = run->system->elements.n; element < n; element++) {
    if (run->system->element[element].type->is_source)
      lash_account_add_power(input, element, &run->dynamics->behaviours[element].force);
  }
  for (int i = run->regime->driven.begin; i < run->regime->driven.end; i++)
    add_drive(run, i, input);
}

static void trace_flows(LashRun *run)
{
  LashStep *step = run->step;
  LashEnergy *energy = &run->energy;

  if (energy->has_flows)
    return;
  lash_polynomial_set(&energy->input, 0);
  lash_polynomial_set(&energy->lost, 0);
  add_powers(run, &(LashAccount){step, &energy->input}, &(LashAccount){step, &energy->lost});
  lash_polynomial_integrate(&energy->input, run->state->input + find_varied_store(run, NULL), lash_step_duration(step));
  lash_polynomial_integrate(&energy->lost, run->state->lost, lash_step_duration(step));
  energy->has_flows = true;
}

void lash_energy_trace(LashRun *run, LashAspect aspect, LashPolynomial *trace)
{
  const LashEnergy *energy = &run->energy;
  bool is_imbalance = aspect == LASH_ASPECT_IMBALANCE;

  lash_polynomial_set(trace, is_imbalance ? -run->state->baseline : 0);
  if (aspect < LASH_ASPECT_INPUT || is_imbalance)
    trace_stores(run);
  if (aspect >= LASH_ASPECT_INPUT)
    trace_flows(run);
  if (aspect == LASH_ASPECT_KINETIC || is_imbalance)
    lash_polynomial_add(trace, 1, &energy->kinetic);
  if (aspect == LASH_ASPECT_POTENTIAL || is_imbalance)
    lash_polynomial_add(trace, 1, &energy->potential);
  if (aspect == LASH_ASPECT_INPUT || is_imbalance)
    lash_polynomial_add(trace, is_imbalance ? -1 : 1, &energy->input);
  if (aspect == LASH_ASPECT_LOST || is_imbalance)
    lash_polynomial_add(trace, 1, &energy->lost);
}

void lash_energy_add_loss_power(const LashRun *run, int law, LashPolynomial *power)
{
  int element = run->system->elements.of_law[law];

  if (element >= 0 && !run->dynamics->behaviours[element].quiet_loss)
    lash_energy_add_loss(run, element, power);
}

void lash_energy_open(LashRun *run)
{
  Stores stores = read_stores(run, 0);

  if (isnan(run->state->carried_energy))
    run->state->baseline = stores.kinetic + stores.potential - run->state->input + run->state->lost;
  else
    run->state->input += stores.kinetic + stores.potential - run->state->carried_energy;
  run->state->input -= find_varied_store(run, NULL);
}

/* The accounts where the step ends. */
typedef struct {
  double input, lost;
} Flows;

static LashAccount open_mean(LashRun *run)
{
  if (run->energy.samples == NULL)
    run->energy.samples = lash_step_samples_new(run->step);
  lash_step_samples_begin(run->energy.samples);
  return (LashAccount){run->step, .samples = run->energy.samples};
}

/* store_at_end is as for find_varied_store(). */
static Flows find_flows(LashRun *run, double *store_at_end)
{
  LashAccount input = open_mean(run), lost = input;
  double duration = lash_step_duration(run->step), varied_store = find_varied_store(run, store_at_end);

  if (duration > 0)
    add_powers(run, &input, &lost);
  return (Flows){run->state->input + (duration * lash_account_total(&input) + varied_store),
                 run->state->lost + duration * lash_account_total(&lost)};
}

double lash_energy_read(LashRun *run, LashAspect aspect, double tau)
{
  Stores stores = aspect < LASH_ASPECT_INPUT || aspect == LASH_ASPECT_IMBALANCE ? read_stores(run, tau) : (Stores){0};
  double reach = run->step->reach;
  Flows flows;

  if (aspect < LASH_ASPECT_INPUT)
    return aspect == LASH_ASPECT_KINETIC ? stores.kinetic : stores.potential;
  lash_step_cut(run->step, tau * reach);
  flows = find_flows(run, NULL);
  lash_step_cut(run->step, reach);
  if (aspect != LASH_ASPECT_IMBALANCE)
    return aspect == LASH_ASPECT_INPUT ? flows.input : flows.lost;
  return stores.kinetic + stores.potential - run->state->baseline - flows.input + flows.lost;
}

enum {
  SUM_OF_INPUT,
  SUM_OF_LOST
};

void lash_energy_sample(const LashProductSum sums[LASH_TRANSITION_SUMS], gpointer data)
{
  LashAccount input = open_mean(data), lost = input;

  input.products = &sums[SUM_OF_INPUT];
  lost.products = &sums[SUM_OF_LOST];
  add_powers(data, &input, &lost);
}

/* It takes the means even where the polynomials have been traced, so that reading changes nothing. */
void lash_energy_advance(LashRun *run, LashState *state)
{
  if (!run->options.ledger)
    return;
  if (run->transition != NULL) {
    state->input += run->step->span * lash_transition_sum(run->transition, SUM_OF_INPUT);
    state->lost += run->step->span * lash_transition_sum(run->transition, SUM_OF_LOST);
    return;
  }

  double store_at_end = 0;
  Flows flows = find_flows(run, &store_at_end);

  state->input = flows.input - store_at_end;
  state->lost = flows.lost;
}
