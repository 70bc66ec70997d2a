/* One picture of a scene: the machine at some zoom, its selection, the loupe, and a key to the signs. */
#pragma once

#include "draw/physical/lash-scene.h"

typedef struct {
  const LashTheme *theme;
  const LashPose *pose;
  LashBox frame;        /* The whole picture. */
  double zoom;          /* Pixels for each unit of the scene; 0 to fit it. */
  LashXY focus;         /* With a zoom, the point of the scene in the middle of its area. */
  int loupe;            /* The part that it shows, or −1. */
  const bool *selected; /* For each part; may be NULL. */
  int hovered;          /* A part, or −1. */
  bool dimmed;
  bool bare;           /* Without words: for a thumbnail. */
  const char *tip;     /* Ends the key; or NULL. */
  const char *caption; /* For a motion that is no run, and has no forces; else NULL. */
} LashShot;

/* What is left of the frame for the machine. */
LashRoom lash_shot_room(const LashShot *shot);
/* The part of the frame to which the machine is clipped: all but the key. */
LashBox lash_shot_stage(const LashShot *shot);
/* Gives a shot that fits its scene the zoom and the focus that it has. */
LashShot lash_shot_resolve(const LashShot *shot, const LashScene *scene);
LashXY lash_shot_to_scene(const LashShot *shot, const LashScene *scene, LashXY at);
LashXY lash_shot_from_scene(const LashShot *shot, const LashScene *scene, LashXY at);

/* The zone with a frame that leads to the picture. */
LashZone lash_shot_place_zone(const LashShot *shot, const LashScene *scene, const LashZone *zone);

/* Draws over whatever is there, and notes in marks where things are. */
void lash_shot_draw(const LashShot *shot, const LashScene *scene, cairo_t *cr, LashMarks *marks);
