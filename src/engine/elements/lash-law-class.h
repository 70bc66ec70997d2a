/* All that a type of law says about itself, and all that it needs for that. Nothing else knows what a mode means.
 *
 * An *element* is a law that takes part in the equations of motion: it exerts a force, computes a signal, or is read by
 * one that does. Its gap is integrated on its own, so that it keeps every digit however far its points have travelled.
 */
#pragma once

#include "engine/elements/lash-behaviour.h"

#define LASH_ELEMENT_NODES 6
/* Contact, stuck and the power lost. */
#define LASH_N_READOUTS 3

typedef struct {
  const LashLaw *law;
  const LashLawClass *type;
  int gap, rate, force; /* Its own channels. */
  int input;            /* That of its waveform, or −1. */
  int state;            /* That of its first state; the others follow. */
  int n_operands;
  LashEntry *operands; /* For each of the law's, a channel and its weight. */

  /* Its class may set these as it declares. */
  LashEntry output;                               /* What LASH_ASPECT_OUTPUT reads. */
  LashEntry output_rate, output_slope, stiffness; /* And the aspects that follow it. */
  LashEntry varied; /* A stiffness of its own that is varied from outside, whose work counts as input. */
  LashEntry nodes[LASH_ELEMENT_NODES]; /* Whatever it will need in its modes. */
  LashEntry followed;                  /* What a state whose initial value is NAN starts at; else its first operand. */
  double period;                       /* Of a class that is sampled. */
  double resolution;                   /* If not 0, a tick rounds its output to a multiple of this. */
  double delay;                        /* If not 0, its waveform is its first operand less its state, this long ago. */

  bool keeps_mode; /* Its first state is read as its mode, where a state is got or carried over. */

  LashEntry readouts[LASH_N_READOUTS]; /* Where another law reads those aspects of it. */
  int clock;                           /* Among the system's, if it is sampled; else −1. */
  int first_readout;                   /* Among its outputs, or −1. */
  LashIndices tape_nodes, branches;    /* Its own, on the tape and among the elements. */
  LashIndices states, outputs;         /* Among all of the system's. */
  bool is_taped;                       /* It has states, operands or nodes, or is an operand. */
  bool is_nonlinear;                   /* A nonlinear node is among its own, or those that it reads at once. */
} LashElement;

/* Whether its force may read more than its own gap and rate. */
static inline bool lash_element_reads_channels(const LashElement *self)
{
  return self->is_taped || self->input >= 0;
}

/* Which starts put a state where its rate is 0. */
typedef enum {
  LASH_STATE_FREE,    /* None. */
  LASH_STATE_PHASE,   /* None. It is an angle that grows for as long as its shaft turns. */
  LASH_STATE_LAG,     /* All that balance the forces. */
  LASH_STATE_FILTER,  /* The steady start. */
  LASH_STATE_INTEGRAL /* The steady start gives it the value that balances the machine. */
} LashStateRole;

typedef struct {
  LashStateRole role;
  double initial; /* NAN for that of what the element follows. */
} LashStateInfo;

typedef struct LashDeclaration LashDeclaration;

/* Each of these returns a channel with its weight. A node is computed from the element's operands, its own gap, rate,
 * input and states, and the nodes that it has declared before. */
LashEntry lash_declare_state(LashDeclaration *declaration, LashStateInfo info);
/* A node that is, in each mode, the next of the behaviour's outputs. */
LashEntry lash_declare_output(LashDeclaration *declaration);
/* A node with the weight 1 that equals this. */
LashEntry lash_declare_sum(LashDeclaration *declaration, LashEntry term);
/* The nodes of a tree with these variables. Each of its corners becomes an element, and so an event. */
LashEntry lash_declare_tree(LashDeclaration *declaration, const LashTree *tree, const LashEntry *variables);
/* The same for n of its nodes, which share what they have in common. */
void lash_declare_roots(LashDeclaration *declaration, const LashTree *tree, const LashEntry *variables,
                        const int *roots, int n, LashEntry *results);
/* max(base, 0)^exponent, of a base with the weight 1. Its series costs nothing while the base is 0. */
LashEntry lash_declare_power(LashDeclaration *declaration, LashEntry base, double exponent);

/* The first or second derivative in time of a channel, or with the order 0 the channel itself once the equations of
 * motion are solved. Such a node is costly: it takes the system off the banded path, and the equations are solved
 * several times. */
LashEntry lash_declare_measurement(LashDeclaration *declaration, LashEntry channel, int order);

/* A power or an energy, as the product of two forms of an element. */
typedef struct {
  LashForm first, second;
} LashProduct;

typedef enum {
  LASH_LAW_IS_ELEMENT,
  LASH_LAW_IS_GAUGE, /* An element only if another reads it. */
  LASH_LAW_IS_INERTIA,
  LASH_LAW_IS_CONSTRAINT,
  LASH_LAW_IS_HEAT
} LashLawRole;

/* Where a law is rigid one way. The mode 0 leaves it free. */
typedef struct {
  int side;     /* The sign of the rate that it bars. */
  double place; /* The gap at which it does; NAN for any. */
  double restitution;
  int resting; /* The mode in which it is locked there. */
} LashBarrier;

/* Any function may be NULL. */
struct LashLawClass {
  LashLawRole role;
  bool is_source;      /* The work of its force counts as input. */
  bool is_reaction;    /* Its force is the rest of another's, whose direction it shares. */
  bool no_feedthrough; /* Its nodes and its force read no operand, so a loop may pass through it. */
  /* Its states change only at the ticks of its period, and its behaviour gives their next values in place of their
   * rates. The first is its output. */
  bool is_sampled;

  /* Once for each system, before all else; and to free what the law holds besides its usual members. */
  void (*prepare)(LashLaw *law);
  void (*clear)(LashLaw *law);
  /* Whether this law, unless it has operands, declares nothing and so needs no tape. */
  bool (*is_plain)(const LashLaw *law);
  /* Its states and nodes. It may be called more than once, and must do the same each time. */
  void (*declare)(LashElement *self, LashDeclaration *declaration);
  /* Fills in a behaviour that does nothing yet. */
  void (*behave)(const LashElement *self, LashIdealisation ideal, int mode, LashBehaviour *behaviour);
  /* As lash_first_mode() and lash_loosest_mode(), which give 0 without them. */
  int (*first_mode)(const LashElement *self, LashIdealisation ideal, const double *values, int direction);
  int (*loosest_mode)(const LashElement *self);
  /* Whether it cannot act on a point without mass. */
  bool (*needs_mass)(const LashLaw *law);
  /* For a law that locks: the mode in which it gives way to an impulse in this direction, or its own if it holds. Its
   * first mode is found again after each jump of a prescribed speed. */
  int (*slipping_mode)(const LashElement *self, int mode, int direction);
  /* For a law that is rigid one way, which also needs a slipping mode. Returns their number. */
  int (*barriers)(const LashLaw *law, LashBarrier barriers[2]);
  /* The power that it adds, beyond its behaviour's loss and force, to LASH_ASPECT_INPUT or LASH_ASPECT_LOST; or its
   * LASH_ASPECT_POTENTIAL, in place of its behaviour's spring; or, for LASH_ASPECT_STIFFNESS, that potential for each
   * unit of a stiffness that is varied. Returns false for nothing, and is only asked if the element is taped. */
  bool (*energy)(const LashElement *self, const LashBehaviour *behaviour, LashAspect account, LashProduct *product);
  /* Of a law that is relative: what its gap reads in this pose beyond its lash. */
  double (*origin)(const LashLaws *laws, const LashLaw *law, const LashPose *pose);
  /* As lash_element_direction(). */
  LashGap (*direction)(const LashSystem *system, const LashElement *self, const double *values);
};

/* For an aspect that is an output. */
static inline LashEntry lash_element_output(const LashElement *self, LashAspect aspect)
{
  return (LashEntry[]){self->output, self->output_rate, self->output_slope,
                       self->stiffness}[aspect - LASH_ASPECT_OUTPUT];
}

static inline bool lash_law_always(const LashLaw *law)
{
  return true;
}

static inline int lash_law_barriers(const LashLaw *law, LashBarrier barriers[2])
{
  return law->type->barriers != NULL ? law->type->barriers(law, barriers) : 0;
}

static inline LashEntry lash_element_followed(const LashElement *self)
{
  return self->followed.weight != 0 ? self->followed : self->operands[0];
}

/* A copy of a law's parameters, for its data. */
#define LASH_LAW_DATA(type, ...) g_memdup2(&(type){__VA_ARGS__}, sizeof(type))

/* Whether an operand or a waveform drives or engages it. */
static inline bool lash_element_has_command(const LashElement *self)
{
  return self->n_operands > 0 || self->input >= 0;
}

/* weight times its first operand, or else its waveform, or else 1. */
static inline LashForm lash_element_command(const LashElement *self, double weight)
{
  if (!lash_element_has_command(self))
    return (LashForm){.constant = weight};
  return lash_form_of(self->n_operands > 0 ? self->operands[0] : (LashEntry){self->input, 1}, weight);
}
