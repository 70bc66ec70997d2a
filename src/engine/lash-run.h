/* One solution of a system, made step by step. It has no end of its own: the caller stops asking.
 *
 * Within a step no mode changes and every signal is a polynomial in time, so a jump falls between two steps. The
 * steps depend on the system, the stepper and the tolerance alone, never on what is read or when.
 *
 *   for each sample time t:
 *     if (!lash_run_reach(run, t, error)) …
 *     value = lash_run_read(run, &probe, t);
 */
#pragma once

#include "base/lash-bytes.h"
#include "engine/lash-polynomial.h"
#include "engine/lash-probe.h"
#include "engine/lash-system.h"

typedef enum {
  LASH_STEPPER_AUTO,
  LASH_STEPPER_SERIES,
  LASH_STEPPER_CVODE
} LashStepper;

/* All zero gives the defaults. */
typedef struct {
  LashStepper stepper;
  double tolerance;
  bool ledger; /* Keeps account of the energy put in and lost, which takes time. */
} LashRunOptions;

/* The impulse that a rigid flank or a freewheel has passed at one instant, in one impact or several. */
typedef struct {
  int flank;    /* 0 if there was none. */
  double speed; /* Of closing; 0 if it was at rest, and only passed the impulse on. */
  double impulse, energy_lost;
} LashBlow;

/* A law's contact or stuck changed where the current step begins, or it took a blow there. Before the first step both
 * count as 0. */
typedef struct {
  int law;
  int contact_before, contact;
  bool stuck_before, stuck;
  LashBlow blow;
} LashChange;

typedef struct LashRun LashRun;
typedef struct LashCheckpoint LashCheckpoint;

/* The system must outlive the run. There is no current step until the first is taken. options may be NULL. */
LashRun *lash_run_new(const LashSystem *system, const LashRunOptions *options);
/* Carries the state that `before` has at `time`, within its current step, over to another system, by the rule for a
 * change during a live run. Points are matched by their ports, and laws by their blocks. The new run's clock starts
 * at new_time, and `before` may be freed. */
LashRun *lash_run_new_carried(const LashSystem *system, LashRun *before, double time, double new_time);
void lash_run_free(LashRun *run);

/* Takes the next step, which is short work. After a failure, whose message has the time and the blocks, the run can
 * only be asked for its culprits and freed. */
bool lash_run_step(LashRun *run, GError **error);
/* Whether the current step gives the sample at this time, which is not before the step. A sample on a jump, to within
 * rounding, belongs to the step after it. */
bool lash_run_covers(const LashRun *run, double time);
/* Whether the steps so far end at this time or later, to within what counts as one instant. */
bool lash_run_has_come_to(const LashRun *run, double time);
/* Steps until the run covers the time. */
bool lash_run_reach(LashRun *run, double time, GError **error);
/* The ids of the blocks that a failure named. */
const GPtrArray *lash_run_culprits(const LashRun *run);

/* What keeps a step from being longer. */
typedef enum {
  LASH_PACE_SWITCHING, /* The law changes its mode. */
  LASH_PACE_TICKING,
  LASH_PACE_WAVEFORM, /* Its waveform swings or has a corner. */
  LASH_PACE_RINGING,
  LASH_PACE_DECAYING, /* Its damping or its lag makes a motion that dies away. */
  LASH_PACE_VARYING,  /* Its nonlinear terms do. */
  LASH_N_PACES
} LashPaceCause;

typedef struct {
  int law; /* −1 if none stands out. */
  LashPaceCause cause;
} LashPacer;

/* That of the current step. This takes as long as several steps. */
LashPacer lash_run_pacer(LashRun *run);

/* The current step. */
double lash_run_step_start(const LashRun *run);
double lash_run_step_end(const LashRun *run);
const LashChange *lash_run_changes(const LashRun *run, int *n);
double lash_run_read(LashRun *run, const LashProbe *probe, double time);
/* The probe over the whole step, with τ = 0 at its start and 1 at its end. */
void lash_run_trace(LashRun *run, const LashProbe *probe, LashPolynomial *trace);
const LashLaws *lash_run_laws(const LashRun *run);
/* The power that a law loses, with what its spring gives up after its flank has let go. */
void lash_run_trace_loss(LashRun *run, int law, LashPolynomial *power);
LashPose *lash_run_pose(LashRun *run, double time);

/* No step will go past this time, which is after the current step, and none can be taken from it until it is moved. A
 * sample on it belongs to the step before. At first it is INFINITY. */
void lash_run_set_horizon(LashRun *run, double horizon);
/* From the end of the current step on, the waveform of this law is value + rate·(the time since). A prescribed position
 * follows only the rate, since it cannot jump. A checkpoint can be taken after this. */
void lash_run_set_input(LashRun *run, int law, double value, double rate);

/* The least numbers that say where a system is, but for its modes: how far each of its coordinates has moved since the
 * start, the speeds of those with mass, the states of its laws, and its temperatures. */
int lash_system_state_size(const LashSystem *system);
/* Whether its laws hold such numbers, as many as it needs, at which its runs then begin. */
bool lash_system_has_stored_state(const LashSystem *system);
/* At a time within the current step. */
void lash_run_get_state(LashRun *run, double time, double *state);
/* Begins anew from there, with the modes that those numbers show and with no energy put in or lost. The inputs that
 * were set and the horizon stay, but a delay forgets what it held. The run then has no current step. */
void lash_run_set_state(LashRun *run, double time, const double *state);

/* The state between the current step and the next, or before the first. A run that is restored from it takes the same
 * steps, bit for bit. Returns NULL while CVODE holds history of its own, which it drops every few hundred steps.
 * A checkpoint is immutable, and any thread may use it. */
LashCheckpoint *lash_run_checkpoint(LashRun *run);
/* Into any run of the same system with the same options. That run then has no current step. */
void lash_run_restore(LashRun *run, const LashCheckpoint *checkpoint);
double lash_checkpoint_time(const LashCheckpoint *checkpoint);
gsize lash_checkpoint_size(const LashCheckpoint *checkpoint);
void lash_checkpoint_free(LashCheckpoint *checkpoint);
void lash_checkpoint_write(const LashCheckpoint *checkpoint, GByteArray *bytes);
/* The bytes must be what was written for the same system. Returns NULL if there are too few. */
LashCheckpoint *lash_checkpoint_read(const LashSystem *system, LashByteReader *reader);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(LashRun, lash_run_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LashCheckpoint, lash_checkpoint_free)
