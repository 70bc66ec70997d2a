/* The inside of a system, for the engine alone. */
#pragma once

#include "base/lash-problem.h"
#include "engine/lash-system.h"
#include "engine/tape/lash-tape.h"

/* An instant within this share of a period of a tick is on it. */
#define LASH_TICK_BLUR 1e-9

/* The laws of some sort, and each law's place among them, or −1. */
typedef struct {
  int n;
  int *law, *of_law;
} LashSubset;

/* A state of an element. */
typedef struct {
  int element;
  LashStateInfo info;
  bool is_sampled;
} LashStateSlot;

typedef struct {
  const LashWaveform *waveform;
  double size;          /* A bound on its values. */
  bool has_derivatives; /* Those of an element's own waveform are only needed beside points without mass. */
  bool is_continuous;   /* It acts between ticks. Others are left out of a step until that is read. */
} LashInput;

typedef struct LashRegime LashRegime;

struct LashSystem {
  LashLaws *laws;
  int n_points, n_laws;
  LashSubset inputs, inertias, heats;
  LashSubset one_sided; /* Laws with barriers. */
  LashSubset elements;  /* of_law gives a law's own. The branches of the formulas follow all of those. */
  LashElement *element; /* For each of them. */
  int first_gapped; /* Those before it have no gap, and no force that is read, so the loops of a step pass them by. */
  LashEntry *operands; /* Of them all. */
  LashStateSlot *states;
  int n_states;
  LashTape *tape;
  LashSubset constraints;     /* Rigid laws and motions. */
  GPtrArray *constraint_gaps; /* LashGap, for each constraint. */
  int n_coordinates;          /* The same in every regime. */
  LashChannels channels;
  int input_degree;
  LashInput *input;                 /* For each of them. */
  double steady_since, steady_rate; /* From that time on, lash_system_input_rate() is this. */
  bool has_delay;
  double *periods; /* For each clock: those of the sampled elements, each once. */
  int n_clocks;
  double shortest_period; /* 0 if nothing is sampled. */

  LashRegime *loosest; /* With every contact open and nothing stuck. */
  LashPose *start;
  double *start_states; /* NAN for one that takes the value of its operand. */
};

static inline const LashLaw *lash_system_law(const LashSystem *system, int law)
{
  return lash_laws_get(system->laws, law);
}

static inline const LashLaw *lash_subset_law(const LashSystem *system, const LashSubset *subset, int index)
{
  return lash_system_law(system, subset->law[index]);
}

/* Each law is offered in turn. */
static inline void lash_subset_offer(LashSubset *subset, int law, bool belongs)
{
  subset->of_law[law] = belongs ? subset->n : -1;
  if (belongs)
    subset->law[subset->n++] = law;
}

static inline int lash_system_n_gapped(const LashSystem *system)
{
  return system->elements.n - system->first_gapped;
}

/* Whether it has more than laws that are linear in their own gap and rate, and waveforms. */
static inline bool lash_system_has_tape(const LashSystem *system)
{
  return system->tape->n_elements > 0;
}

/* Adds a problem that marks these blocks, given by their ids, and takes over the message. */
LashProblem *lash_system_report(GPtrArray *problems, LashSeverity severity, const GPtrArray *blocks, char *message);

/* The channel of a law's waveform, or of its first or second derivative. */
static inline int lash_system_input_channel(const LashSystem *system, int law, int derivative)
{
  return system->channels.input + 3 * system->inputs.of_law[law] + derivative;
}

/* Once the tape and the loosest regime are known: describes each input, and what they have in common. */
void lash_inputs_survey(LashSystem *system);
double lash_inputs_rate(const LashSystem *system, double time);

/* A bound on how fast any waveform oscillates from this time on, in rad/s. */
static inline double lash_system_input_rate(const LashSystem *system, double time)
{
  return time >= system->steady_since ? system->steady_rate : lash_inputs_rate(system, time);
}

/* Which derivative of a motion's waveform its speed is: 0 or 1. */
static inline int lash_motion_order(const LashLaw *law)
{
  return !law->motion.is_speed;
}

/* The speed that a constraint prescribes just after this time. */
double lash_constraint_speed(const LashLaw *law, double time);
/* The gap that a constraint prescribes at this time, if it does. */
bool lash_constraint_length(const LashLaw *law, double time, double *length);
