/* Newton's method for the speeds of the damped coordinates, where some force on them is nonlinear. */
#pragma once

#include "engine/structure/lash-dynamics.h"

/* A load below this share of the forces that make it up is their rounding. */
#define LASH_LOAD_ROUNDING 1e-14
/* Steps would only ever come nearer to a fold. So a point leaps once this share of the force that falls would push it
 * over. */
#define LASH_FOLD_PUSH 1e-10

typedef struct {
  LashDynamics *dynamics;
  double *values, *speeds;
  double *start, *step, *guess; /* For each coordinate; the step also for each state. */
  int pushed;                   /* A law, along whose gap `push` is added. */
  double push;
  int falling;      /* A law that may be near a fold at the last balance, or −1. */
  bool is_unstable; /* It is past it. */
} LashBalancer;

/* From the speeds as they are. Returns whether it has found a balance, which may be unstable. */
bool lash_balancer_search(LashBalancer *balancer);

/* Finds the loads at the speeds. */
void lash_balancer_load(const LashBalancer *balancer);
/* Whether each load is within this share of the forces that make it up. */
bool lash_balancer_is_balanced(const LashBalancer *balancer, double share);
/* Sets the step δ that a matrix gives for the loads r, and returns δ·r. */
double lash_balancer_find_step(const LashBalancer *balancer, LashFactors *factors);
/* Takes this share of the step from the start, and finds the loads. */
void lash_balancer_move(const LashBalancer *balancer, double share);
/* Sets `falling` and `is_unstable`. With NULL for the tangent, it blames the first law that could be at fault. */
void lash_balancer_find_fold(LashBalancer *balancer, LashJacobian *jacobian, LashFactors *tangent);
