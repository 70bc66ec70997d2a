#include "engine/lash-ledger.h"

#include <math.h>

bool lash_ledger_is_source(const LashSystem *system, int link)
{
  LashLawType type = lash_subset_law(system, &system->links, link)->type;

  return type == LASH_LAW_FORCE || type == LASH_LAW_SERVO;
}

static bool is_zero(const LashForm *form)
{
  return form->constant == 0 && form->gap == 0 && form->rate == 0 && form->n == 0;
}

/* power += form·rate. */
static void add_power(LashStep *step, int link, const LashForm *form, LashPolynomial *power)
{
  LashPolynomial force, rate;

  if (is_zero(form))
    return;
  lash_step_form(step, link, form, &force);
  lash_step_channel(step, step->channels.rate + link, &rate);
  lash_polynomial_add_product(power, 1, &force, &rate);
}

static void add_inertia(LashRun *run, int law)
{
  const LashInertiaLaw *inertia = &lash_system_law(run->system, law)->inertia;
  LashPolynomial motion;

  lash_step_rate(run->step, run->regime->laws, law, &motion);
  lash_polynomial_add_product(&run->ledger.kinetic, inertia->mass / 2, &motion, &motion);
  lash_polynomial_integrate(&motion,
                            run->state->datum[law] - run->system->start->laws[law].gap +
                                lash_rows_dot(run->regime->laws, law, run->state->travel),
                            lash_step_duration(run->step));
  lash_polynomial_add(&run->ledger.potential, -inertia->weight, &motion);
}

static void add_spring(LashRun *run, int link)
{
  const LashBehaviour *behaviour = &run->dynamics->behaviours[link];
  LashPolynomial stretch;

  run->ledger.potential.c[0] += behaviour->stored;
  if (is_zero(&behaviour->spring))
    return;
  lash_step_channel(run->step, run->step->channels.gap + link, &stretch);
  stretch.c[0] -= behaviour->spring.anchor;
  lash_polynomial_add(&run->ledger.potential, -behaviour->spring.constant, &stretch);
  lash_polynomial_add_product(&run->ledger.potential, -behaviour->spring.gap / 2, &stretch, &stretch);
}

static void find_stores(LashRun *run)
{
  if (run->ledger.has_stores)
    return;
  lash_polynomial_set(&run->ledger.kinetic, 0);
  lash_polynomial_set(&run->ledger.potential, 0);
  for (int i = 0; i < run->system->inertias.n; i++)
    add_inertia(run, run->system->inertias.law[i]);
  for (int link = 0; link < run->system->links.n; link++)
    add_spring(run, link);
  run->ledger.has_stores = true;
}

static void find_flows(LashRun *run)
{
  LashStep *step = run->step;
  LashLedger *ledger = &run->ledger;

  if (ledger->has_flows)
    return;
  lash_polynomial_set(&ledger->input, 0);
  lash_polynomial_set(&ledger->lost, 0);
  for (int link = 0; link < run->system->links.n; link++) {
    add_power(step, link, &run->dynamics->behaviours[link].loss, &ledger->lost);
    if (lash_ledger_is_source(run->system, link))
      add_power(step, link, &run->dynamics->behaviours[link].force, &ledger->input);
  }
  for (int i = run->regime->elastic; i < run->regime->driven; i++) {
    LashPolynomial force, speed;

    lash_step_channel(step, step->channels.balance + i, &force);
    lash_step_channel(step, step->channels.speed + i, &speed);
    lash_polynomial_add_product(&ledger->input, 1, &force, &speed);
  }
  lash_polynomial_integrate(&ledger->input, run->state->input, lash_step_duration(step));
  lash_polynomial_integrate(&ledger->lost, run->state->lost, lash_step_duration(step));
  ledger->has_flows = true;
}

void lash_ledger_trace(LashRun *run, LashAspect aspect, LashPolynomial *trace)
{
  const LashLedger *ledger = &run->ledger;
  bool is_imbalance = aspect == LASH_ASPECT_IMBALANCE;

  lash_polynomial_set(trace, is_imbalance ? -run->state->baseline : 0);
  if (aspect < LASH_ASPECT_INPUT || is_imbalance)
    find_stores(run);
  if (aspect >= LASH_ASPECT_INPUT)
    find_flows(run);
  if (aspect == LASH_ASPECT_KINETIC || is_imbalance)
    lash_polynomial_add(trace, 1, &ledger->kinetic);
  if (aspect == LASH_ASPECT_POTENTIAL || is_imbalance)
    lash_polynomial_add(trace, 1, &ledger->potential);
  if (aspect == LASH_ASPECT_INPUT || is_imbalance)
    lash_polynomial_add(trace, is_imbalance ? -1 : 1, &ledger->input);
  if (aspect == LASH_ASPECT_LOST || is_imbalance)
    lash_polynomial_add(trace, 1, &ledger->lost);
}

static void add_loss_power(const LashRun *run, int law, LashPolynomial *power)
{
  int link = run->system->links.of_law[law];

  if (link >= 0 && !run->dynamics->behaviours[link].quiet_loss)
    add_power(run->step, link, &run->dynamics->behaviours[link].loss, power);
}

void lash_ledger_loss_power(const LashRun *run, int law, LashPolynomial *trace)
{
  lash_polynomial_set(trace, 0);
  add_loss_power(run, law, trace);
}

void lash_ledger_warmth(const LashRun *run, int law, LashPolynomial *trace)
{
  const LashHeatLaw *heat = &lash_system_law(run->system, law)->heat;
  const GArray *flows = run->system->laws->flows;
  double per_capacity = lash_step_duration(run->step) / heat->capacity;
  LashPolynomial power;

  lash_polynomial_set(&power, 0);
  for (guint i = 0; i < flows->len; i++) {
    if (g_array_index(flows, LashHeatFlow, i).to == law)
      add_loss_power(run, g_array_index(flows, LashHeatFlow, i).from, &power);
  }
  trace->n = MIN(power.n + lash_series_length(per_capacity * heat->conductance, 1e-16), LASH_MAX_TERMS);
  trace->c[0] = run->state->warmth[run->system->heats.of_law[law]];
  for (int k = 1; k < trace->n; k++)
    trace->c[k] = per_capacity / k * ((k <= power.n ? power.c[k - 1] : 0) - heat->conductance * trace->c[k - 1]);
}

void lash_ledger_open(LashRun *run)
{
  double energy;

  find_stores(run);
  energy = run->ledger.kinetic.c[0] + run->ledger.potential.c[0];
  if (isnan(run->state->carried_energy))
    run->state->baseline = energy;
  else
    run->state->input += energy - run->state->carried_energy;
}

void lash_ledger_advance(LashRun *run, LashState *state)
{
  for (int i = 0; i < run->system->heats.n; i++) {
    LashPolynomial warmth;

    lash_ledger_warmth(run, run->system->heats.law[i], &warmth);
    state->warmth[i] = lash_polynomial_value(&warmth, 1);
  }
  if (run->options.ledger) {
    find_flows(run);
    state->input = lash_polynomial_value(&run->ledger.input, 1);
    state->lost = lash_polynomial_value(&run->ledger.lost, 1);
  }
}
