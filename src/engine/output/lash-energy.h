/* Energy over the current step. Each polynomial runs from 0 at the step's start to 1 at its end. */
#pragma once

#include "engine/lash-run-private.h"

/* One of the aspects of the whole system. */
void lash_energy_trace(LashRun *run, LashAspect aspect, LashPolynomial *trace);
double lash_energy_read(LashRun *run, LashAspect aspect, double tau);
void lash_energy_add_loss_power(const LashRun *run, int law, LashPolynomial *power);

/* After the first step: sets what the imbalance counts from. */
void lash_energy_open(LashRun *run);
/* Brings a state's accounts to the end of the step. */
void lash_energy_advance(LashRun *run, LashState *state);
/* A LashSampler's function, for a run: what carries its ledger over a step that a transition makes. */
void lash_energy_sample(const LashProductSum sums[LASH_TRANSITION_SUMS], gpointer data);
/* All that an element loses, whether or not its loss_power shows it. */
void lash_energy_add_loss(const LashRun *run, int element, LashPolynomial *power);
