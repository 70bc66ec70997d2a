/* Where things were put in one frame, in the scene's units: what the pointer and the loupe look for. */
#pragma once

#include "draw/lash-text.h"
#include "draw/physical/lash-teeth.h"

/* How the pointer moves a point, in the frame of its spot. */
typedef struct {
  int point;    /* LASH_GROUND if nothing here can be pulled. */
  LashXY slope; /* The m or rad for each unit of the pointer's way. */
  double turn;  /* Or else the rad for each rad that it goes round the spot's middle. */
} LashGrip;

typedef struct {
  int part;
  LashBox box;
  bool round;           /* It is the circle within the box. */
  bool outlined;        /* It shows the selection. */
  cairo_matrix_t frame; /* From the box's coordinates to the scene's. */
  LashGrip grip;
} LashSpot;

typedef struct {
  int part, port;
  LashXY at;
} LashPortMark;

typedef struct {
  int part; /* −1 for a ruler's number or a caption. */
  LashBox box;
} LashLabelMark;

/* Flanks that can touch. */
typedef struct {
  int part;
  LashXY at;
  cairo_matrix_t frame; /* Without teeth, the gap opens along its x. */
  bool toothed;
  bool drawn; /* The teeth are in the picture as they are here; else they only stand for what it hides. */
  LashTeeth teeth[2];
  LashPitchPoint pitch; /* The lash moves the second teeth along its tangent, */
  double gain;          /* by so many units for each m or rad. */
} LashContactMark;

typedef struct {
  GArray *spots, *ports, *labels, *contacts;
  bool shortened; /* Something is marked as not to scale. */
  bool loaded;    /* Something can show tension or compression. */
} LashMarks;

LashMarks *lash_marks_new(void);
void lash_marks_clear(LashMarks *marks);
void lash_marks_free(LashMarks *marks);

/* The smallest spot there, or NULL. */
const LashSpot *lash_marks_hit(const LashMarks *marks, LashXY at);
/* The part's first spot that shows the selection, or NULL if it is out of sight. */
const LashSpot *lash_marks_find_spot(const LashMarks *marks, int part);
const LashContactMark *lash_marks_find_contact(const LashMarks *marks, int part);
/* The part's port that is drawn nearest, or −1. */
int lash_marks_nearest_port(const LashMarks *marks, int part, LashXY at);

/* For a gear whose teeth are hidden: two racks along x. forwards is 1 if its lash moves the second towards +x, else −1.
 */
LashContactMark lash_contact_of_racks(int part, LashXY at, double forwards);

LashXY lash_spot_middle(const LashSpot *spot);
/* How far, in m or rad, the spot's point goes with the pointer. */
double lash_spot_pull(const LashSpot *spot, LashXY from, LashXY to);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(LashMarks, lash_marks_free)
