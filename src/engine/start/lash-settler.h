/* A machine that is being brought to balance: what the files of the settled and the steady start share. */
#pragma once

#include "engine/numeric/lash-factors.h"
#include "engine/numeric/lash-least-squares.h"
#include "engine/start/lash-bonds.h"
#include "engine/tape/lash-operating-point.h"

/* A sum counts as 0 below this share of the terms that make it up: a thousand roundings. */
#define LASH_BALANCED 1e-13
/* What least squares leaves of a motion that should be none: of a gap, as a share of its points' motions, and of a
 * point, as a share of the largest. */
#define LASH_GAP_ROUNDING 1e-12
#define LASH_POINT_ROUNDING 1e-15

typedef enum {
  LASH_SETTLED,
  LASH_UNBALANCED, /* Something drifts for ever, along the settler's direction. */
  LASH_UNDECIDED   /* The search was given up. */
} LashOutcome;

/* The force of one element falls by stiffness·(the gap of another): a servo that measures elsewhere. */
typedef struct {
  int element, read;
  double stiffness;
} LashCoupling;

/* What the settler knows of an element. Its derivatives are taken with the lags steady. */
typedef struct {
  double stiffness;  /* By its own gap. */
  double hold;       /* Above 0 if its force keeps its gap from drifting: then of the size of its stiffness. */
  double size;       /* Of the terms within the nodes of its force. */
  double relief;     /* The share of its force that is left out. */
  bool follows_gaps; /* Its force changes with some gap. */
  bool has_spring;   /* Wherever it is, some place would give it a stiffness. */
  bool is_joined;    /* The acceleration as one body takes it to be rigid. */
} LashMember;

typedef struct {
  const LashSystem *system;
  const LashBond *bonds;
  LashStart start;
  LashIdealisation ideal;
  double *states; /* From which each search begins. */
  double budget;  /* Laws times moves that may yet be spent. */

  double head_start; /* In s: for how long the speeds must have followed the acceleration as the run begins. */

  LashOperatingPoint *point;
  LashMember *members;       /* For each element. */
  GArray *couplings;         /* LashCoupling, in the order of their elements. */
  LashFactors *lags;         /* ∂(rates)/∂(states) of the states that are kept steady; NULL if there are none. */
  LashLeastSquares *squares; /* For each motion in turn. */
  double *change;            /* A slice: what the direction does to each channel. */

  /* For each point. */
  double *loads, *load_sizes;
  double *direction, *travel; /* Of the next move; of all moves so far. */
  double *acceleration;       /* As one body. */
  double *creep; /* The load that is left on what has no mass, and that the run will answer with a speed. */
} LashSettler;

/* lash-settler.c: the forces where the machine stands. */

LashSettler *lash_settler_new(const LashSystem *system, const LashBond *bonds, LashStart start);
void lash_settler_free(LashSettler *settler);
/* Goes back to the system's start, with the settler's states. */
void lash_settler_reset(LashSettler *settler);
/* Makes the lags steady, and finds the modes of signals. False if the lags won't. */
bool lash_settler_make_steady(LashSettler *settler);
/* After a move: the same, and finds every stiffness. */
bool lash_settler_refresh(LashSettler *settler);
/* The nodes and the lags alone, in the present modes and with the present derivatives. */
void lash_settler_sweep(LashSettler *settler);
/* Writes the direction as a change of every channel. */
void lash_settler_find_change(LashSettler *settler);
/* Whether this start puts the state where its rate is 0 at every move. */
bool lash_settler_is_lag(const LashSettler *settler, int state);

double lash_settler_value(const LashSettler *settler, int element, const LashForm *form);
/* The sum of the sizes of the form's terms, against which its rounding is judged. */
double lash_settler_size(const LashSettler *settler, int element, const LashForm *form);

/* lash-directions.c: the loads, and where they lead. */

/* Of weights, inertia and every element's force. */
void lash_settler_add_up_loads(LashSettler *settler);
/* For each element, the force with which it holds its gap if it is locked, else 0. To be freed with g_free(). */
double *lash_settler_find_reactions(LashSettler *settler);
/* Finds the acceleration as one body, and the creep. */
void lash_settler_accelerate(LashSettler *settler);
/* Finds the direction of a drift, or of Newton's step. Returns the work of the loads along it, or 0 if they balance. */
double lash_settler_find_direction(LashSettler *settler, bool drifting);
/* That work again, at the present values. */
double lash_settler_work(LashSettler *settler, bool drifting);
/* The direction of a drift against which every open flank is a weak spring or, with a change for each element's gap,
 * the one that comes nearest to those of the open flanks. */
void lash_settler_find_leap(LashSettler *settler, const double *changes);
/* Whether the element is a tie or a stop that holds nothing at present. */
bool lash_settler_is_open(const LashSettler *settler, int element);

/* Each of these builds on the one before it. */

/* lash-settle.c: moves on from where it is to where the loads balance. What is locked stays so, unless it is a
 * flank that would pull. */
LashOutcome lash_settle(LashSettler *settler);
/* lash-loaded.c: the same with the frictions that follow a load. */
LashOutcome lash_settle_loaded(LashSettler *settler);
/* lash-holding.c: the same from the start, with each friction at rest holding what it can. */
LashOutcome lash_settle_holding(LashSettler *settler);
/* lash-integrals.c: the same with the integrals that balance the machine. */
LashOutcome lash_settle_integrals(LashSettler *settler);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(LashSettler, lash_settler_free)
