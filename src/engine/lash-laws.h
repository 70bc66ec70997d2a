/* What blocks lower themselves to, and all that the engine knows of a model: laws that act on gaps.
 *
 * All values are in SI. A position is in m or rad, as its point has it, and a force in N or N·m to match. A law's
 * force is positive where it pushes its gap up: it applies weight·force to each of the gap's points. */
#pragma once

#include "base/lash-measure.h"
#include "engine/lash-waveform.h"

#define LASH_GROUND (-1)
#define LASH_GAP_TERMS 12

/* A fixed linear combination of the positions of points. */
typedef struct {
  int n;
  int point[LASH_GAP_TERMS];
  double weight[LASH_GAP_TERMS];
} LashGap;

/* Adds weight·point. LASH_GROUND adds nothing, and terms of one point merge or cancel. */
void lash_gap_add(LashGap *gap, int point, double weight);
/* to − from. */
LashGap lash_gap_between(int from, int to);
/* Its value, given one for each point; and the sum of the sizes of its terms, by which rounding is judged. */
double lash_gap_value(const LashGap *gap, const double *values);
double lash_gap_size(const LashGap *gap, const double *values);

typedef enum {
  LASH_LAW_GAUGE, /* Exerts nothing: its gap is only there to be read. */
  LASH_LAW_INERTIA,
  LASH_LAW_RIGID,
  LASH_LAW_MOTION,
  LASH_LAW_FORCE,
  LASH_LAW_SPRING,
  LASH_LAW_CURVE,
  LASH_LAW_CONTACT,
  LASH_LAW_FRICTION,
  LASH_LAW_RESISTANCE,
  LASH_LAW_SERVO,
  LASH_LAW_HEAT /* Has no gap. */
} LashLawType;

/* force = weight − mass·acceleration. */
typedef struct {
  double mass;
  double weight; /* Gravity's force along the gap. */
  bool has_speed;
  double speed; /* At the start. */
} LashInertiaLaw;

/* The gap never changes. Without a length it keeps what the start leaves it. */
typedef struct {
  bool has_length;
  double length;
} LashRigidLaw;

/* The law's waveform prescribes the gap, which then must not jump, or its rate. */
typedef struct {
  bool is_speed;
} LashMotionLaw;

/* force = −c·(gap − rest) − d·rate. Either of c and d may be 0. */
typedef struct {
  double c, d, rest;
  double tuning; /* If not 0, the engine sets c and d for critical damping at so many rad/s. */
} LashSpringLaw;

/* force = curve(gap) − d·rate, with straight lines between the points and beyond the ends. */
typedef struct {
  double *points; /* n ≥ 2 pairs of length and force, with rising lengths. Owned by the laws once added. */
  int n;
  double d;
} LashCurveLaw;

/* The zero of the curve that is nearest to length 0, if it has one. */
bool lash_curve_rest(const LashCurveLaw *curve, double *rest);

/* No force between the flanks; beyond one, at depth p, it pushes back with max(0, c·p + d·dp/dt). */
typedef struct {
  double c, d;
  double lower, upper; /* The gap at each flank. upper is INFINITY for a stop. */
  bool continuous;     /* Limits the damper's part to c·p. */
} LashContactLaw;

/* Friction that sticks. The law's waveform, if there is one, scales coulomb and breakaway. */
typedef struct {
  double coulomb, breakaway, viscous;
} LashFrictionLaw;

/* force = waveform·function(rate) − viscous·rate, for any smooth function that opposes the rate. The waveform counts
 * as 1 if there is none, and as 0 where it is negative. */
typedef struct {
  double (*function)(const double *constants, double rate, double *slope);
  double constants[4];
  double viscous;
  const char *formula; /* The function in Modelica, of the rate v and the constants k[1] to k[4]. */
} LashResistanceLaw;

/* Drives its gap so that `sense` follows the law's waveform. */
typedef struct {
  int sense; /* The law whose gap is measured, or -1 for its own. */
  double kp, ki, kd;
  double limit; /* INFINITY if there is none. */
  double lag;
} LashServoLaw;

/* capacity·dT/dt = the loss power of the laws that heat it − conductance·(T − ambient). */
typedef struct {
  double capacity, conductance, ambient;
} LashHeatLaw;

typedef struct {
  LashLawType type;
  const char *block; /* The id that messages use. It must outlive the laws. */
  LashGap gap;
  const LashMeasure *measure; /* Of the gap: lash_length or lash_angle. */
  bool relative;              /* The gap reads `initial` at the start, wherever its points are: a gear's lash. */
  double initial;
  LashWaveform *waveform; /* Owned by the laws once added. */
  union {
    LashInertiaLaw inertia;
    LashRigidLaw rigid;
    LashMotionLaw motion;
    LashSpringLaw spring;
    LashCurveLaw curve;
    LashContactLaw contact;
    LashFrictionLaw friction;
    LashResistanceLaw resistance;
    LashServoLaw servo;
    LashHeatLaw heat;
  };
} LashLaw;

/* The priorities by which the start places points. Above them all stand rigid lengths and prescribed positions, which
 * the engine takes from the laws; below them, every point wishes to be at 0. */
typedef enum {
  LASH_TIER_GIVEN,
  LASH_TIER_SPRINGS,
  LASH_TIER_STOPS,
  LASH_TIER_OTHERS
} LashTier;

/* That a law's gap should start at this value. */
typedef struct {
  LashTier tier;
  int law;
  double value;
} LashWish;

/* That one law's loss power flows into another, of LASH_LAW_HEAT. */
typedef struct {
  int from, to;
} LashHeatFlow;

typedef enum {
  LASH_START_ASSEMBLED,
  LASH_START_SETTLED,
  LASH_START_SMOOTHED
} LashStart;

typedef struct {
  GPtrArray *points; /* For each point, its ports as a GStrv of "id.port", by which it is named and known again. */
  GArray *laws;      /* LashLaw. The laws of one block stand together. */
  GArray *wishes;    /* LashWish. */
  GArray *flows;     /* LashHeatFlow. */
  LashStart start;
} LashLaws;

LashLaws *lash_laws_new(void);
void lash_laws_free(LashLaws *laws);
/* These return the new index. ports is taken over. */
int lash_laws_add_point(LashLaws *laws, GStrv ports);
int lash_laws_add(LashLaws *laws, const LashLaw *law);
void lash_laws_wish(LashLaws *laws, LashTier tier, int law, double value);
void lash_laws_conduct(LashLaws *laws, int from, int to);

static inline const LashLaw *lash_laws_get(const LashLaws *laws, int index)
{
  return &g_array_index(laws->laws, LashLaw, index);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(LashLaws, lash_laws_free)
