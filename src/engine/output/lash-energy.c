#include "engine/output/lash-energy.h"

#include "engine/output/lash-account.h"

#include <math.h>

/* The factors of what an element's class adds to an account, if anything. */
static bool find_product(const LashRun *run, int element, LashAspect aspect, LashPolynomial factors[2])
{
  const LashElement *self = &run->system->element[element];
  LashProduct product;

  if (!self->type->energy(self, &run->dynamics->behaviours[element], aspect, &product))
    return false;
  lash_step_form(run->step, element, &product.first, &factors[0]);
  lash_step_form(run->step, element, &product.second, &factors[1]);
  return true;
}

static inline bool add_product(const LashRun *run, int element, LashAspect aspect, LashAccount *sum)
{
  const LashElement *self = &run->system->element[element];
  LashPolynomial factors[2];

  if (!self->is_taped || self->type->energy == NULL || !find_product(run, element, aspect, factors))
    return false;
  lash_account_add(sum, 1, &factors[0], &factors[1]);
  return true;
}

static void add_loss(const LashRun *run, int element, LashAccount *power)
{
  lash_account_add_power(power, element, &run->dynamics->behaviours[element].loss);
  add_product(run, element, LASH_ASPECT_LOST, power);
}

void lash_energy_add_loss(const LashRun *run, int element, LashPolynomial *power)
{
  add_loss(run, element, &(LashAccount){run->step, power});
}

static void add_inertia(const LashRun *run, int law, LashAccount *kinetic, LashAccount *potential)
{
  const LashInertiaLaw *inertia = &lash_system_law(run->system, law)->inertia;
  LashPolynomial motion;

  lash_step_rate(run->step, run->regime->laws, law, &motion);
  lash_account_add(kinetic, inertia->mass / 2, &motion, &motion);
  if (inertia->weight == 0)
    return;
  lash_polynomial_integrate(&motion,
                            run->state->datum[law] - run->system->start->laws[law].gap +
                                lash_rows_dot(run->regime->laws, law, run->state->travel),
                            lash_step_duration(run->step));
  lash_account_add(potential, -inertia->weight, &motion, NULL);
}

static void add_spring(const LashRun *run, int element, LashAccount *potential)
{
  const LashBehaviour *behaviour = &run->dynamics->behaviours[element];
  LashPolynomial stretch;

  if (behaviour->stored != 0) {
    lash_polynomial_set(&stretch, behaviour->stored);
    lash_account_add(potential, 1, &stretch, NULL);
  }
  if (add_product(run, element, LASH_ASPECT_POTENTIAL, potential) || lash_form_is_zero(&behaviour->spring))
    return;
  lash_step_form(run->step, element, &(LashForm){.gap = 1, .anchor = behaviour->spring.anchor}, &stretch);
  if (behaviour->spring.constant != 0)
    lash_account_add(potential, -behaviour->spring.constant, &stretch, NULL);
  lash_account_add(potential, -behaviour->spring.gap / 2, &stretch, &stretch);
}

static void add_stores(const LashRun *run, LashAccount *kinetic, LashAccount *potential)
{
  for (int i = 0; i < run->system->inertias.n; i++)
    add_inertia(run, run->system->inertias.law[i], kinetic, potential);
  for (int element = 0; element < run->system->elements.n; element++)
    add_spring(run, element, potential);
}

static void trace_stores(LashRun *run)
{
  LashEnergy *energy = &run->energy;

  if (energy->has_stores)
    return;
  lash_polynomial_set(&energy->kinetic, 0);
  lash_polynomial_set(&energy->potential, 0);
  add_stores(run, &(LashAccount){run->step, &energy->kinetic}, &(LashAccount){run->step, &energy->potential});
  energy->has_stores = true;
}

/* The power that goes into an element as its stiffness changes. */
static void add_variation(const LashRun *run, int element, LashAccount *power)
{
  LashForm varied = lash_form_of(run->system->element[element].varied, 1);
  LashPolynomial per_stiffness[2], rate;

  lash_step_form(run->step, element, &varied, &rate);
  if (lash_polynomial_swing(&rate).size == 0 || !find_product(run, element, LASH_ASPECT_STIFFNESS, per_stiffness))
    return;
  lash_polynomial_differentiate(&rate, 1 / lash_step_duration(run->step));
  lash_account_add_triple(power, &per_stiffness[0], &per_stiffness[1], &rate);
}

typedef struct {
  double at_start, at_end;
} Store;

/* What the elements whose stiffness is varied store. Between two steps the input is kept less this, so that what a
 * jump of a stiffness adds to it comes out as input too. */
static Store find_varied_store(const LashRun *run)
{
  const LashTape *tape = run->system->tape;
  LashPolynomial factors[2];
  Store store = {0};

  for (int i = 0; i < tape->n_elements; i++) {
    if (run->system->element[tape->elements[i]].varied.weight != 0 &&
        find_product(run, tape->elements[i], LASH_ASPECT_POTENTIAL, factors)) {
      store.at_start += factors[0].c[0] * factors[1].c[0];
      store.at_end += lash_polynomial_value(&factors[0], 1) * lash_polynomial_value(&factors[1], 1);
    }
  }
  return store;
}

static void add_powers(const LashRun *run, LashAccount *input, LashAccount *lost)
{
  LashStep *step = run->step;

  for (int element = 0; element < run->system->elements.n; element++) {
    const LashElement *self = &run->system->element[element];

    add_loss(run, element, lost);
    if (self->varied.weight != 0)
      add_variation(run, element, input);
    add_product(run, element, LASH_ASPECT_INPUT, input);
    if (self->type->is_source)
      lash_account_add_power(input, element, &run->dynamics->behaviours[element].force);
  }
  for (int i = run->regime->driven.begin; i < run->regime->driven.end; i++) {
    LashPolynomial force;

    lash_step_channel(step, step->channels.balance + i, &force);
    lash_account_add_drive(input, i, &force);
  }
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
  lash_polynomial_integrate(&energy->input, run->state->input + find_varied_store(run).at_start,
                            lash_step_duration(step));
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
  LashAccount stores = {run->step};

  add_stores(run, &stores, &stores);
  if (isnan(run->state->carried_energy))
    run->state->baseline = stores.value - run->state->input + run->state->lost;
  else
    run->state->input += stores.value - run->state->carried_energy;
  run->state->input -= find_varied_store(run).at_start;
}

/* The accounts where the step ends. */
typedef struct {
  double input, lost;
  double varied; /* What the varied stiffnesses store there, which is part of the input. */
} Flows;

static LashAccount open_mean(LashRun *run)
{
  if (run->energy.samples == NULL)
    run->energy.samples = lash_speed_samples_new(run->system);
  return lash_account_of_mean(run->step, run->energy.samples);
}

static Flows find_flows(LashRun *run)
{
  LashAccount input = open_mean(run), lost = input;
  double duration = lash_step_duration(run->step);
  Store varied;

  if (duration > 0)
    add_powers(run, &input, &lost);
  varied = find_varied_store(run);
  return (Flows){run->state->input + (duration * lash_account_mean(&input) + varied.at_start),
                 run->state->lost + duration * lash_account_mean(&lost), varied.at_end};
}

double lash_energy_read(LashRun *run, LashAspect aspect, double tau)
{
  LashAccount kinetic = {run->step, .tau = tau}, potential = kinetic;
  double reach = run->step->reach;
  Flows flows = {0};

  if (aspect < LASH_ASPECT_INPUT || aspect == LASH_ASPECT_IMBALANCE)
    add_stores(run, &kinetic, &potential);
  if (aspect < LASH_ASPECT_INPUT)
    return aspect == LASH_ASPECT_KINETIC ? kinetic.value : potential.value;
  lash_step_cut(run->step, tau * reach);
  flows = find_flows(run);
  lash_step_cut(run->step, reach);
  if (aspect != LASH_ASPECT_IMBALANCE)
    return aspect == LASH_ASPECT_INPUT ? flows.input : flows.lost;
  return kinetic.value + potential.value - run->state->baseline - flows.input + flows.lost;
}

enum {
  SUM_OF_INPUT,
  SUM_OF_LOST
};

void lash_energy_sample(LashStep *step, const LashProductSum sums[LASH_TRANSITION_SUMS], gpointer data)
{
  LashAccount input = open_mean(data), lost = input;

  input.factors = &sums[SUM_OF_INPUT];
  lost.factors = &sums[SUM_OF_LOST];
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

  Flows flows = find_flows(run);

  state->input = flows.input - flows.varied;
  state->lost = flows.lost;
}
