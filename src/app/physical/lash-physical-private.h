/* The state of the physical view, shared by the files of this folder. Places are in the widget. */
#pragma once

#include "app/physical/lash-physical-view.h"
#include "draw/physical/lash-shot.h"
#include "draw/physical/lash-swing.h"

/* A body that is being pulled. */
typedef struct {
  char *id;        /* NULL while none is. */
  LashZone zone;   /* As it was when it was taken, with a frame that leads to the widget. */
  double began;    /* The position of its point then, in m or rad, */
  double position; /* and that of the hand now. */
  LashXY taken;    /* Where it was taken, */
  LashXY hand;     /* and where the hand is. */
  bool by_key;
} LashHold;

struct _LashPhysicalView {
  GtkWidget parent;
  GtkWidget *empty, *tools;
  LashProject *project;
  LashPlayback *playback;
  GSimpleActionGroup *actions;

  LashScene *scene; /* NULL while there is no machine to show. */
  double asked;     /* The exaggeration that the scene was asked for. */
  LashMarks *marks; /* Of the scene's last picture. */
  double zoom;      /* 0 while the scene is fitted. */
  LashXY focus;     /* In the scene. */

  LashSwing *swing; /* Shown in place of the run; or NULL. */
  LashPose *swung;
  guint tick;

  bool pointer_inside;
  LashXY pointer;
  LashXY dragged;   /* Where the last event of a drag was. */
  bool pressed;     /* It may still become a click. */
  char *pressed_id; /* What that would select, or NULL. */
  double pinch;
  LashHold hold;
  char *hint; /* What a drop would do. */
  bool refused;
};

/* lash-physical-scene.c */
bool lash_physical_wants_loupe(LashPhysicalView *self);
/* 0 if the scene is to choose. */
double lash_physical_exaggeration(LashPhysicalView *self);
/* Stores a key of the view's state, which is taken over; NULL removes it. */
void lash_physical_remember(LashPhysicalView *self, const char *key, LashValue *value);
/* Lays the scene out anew if need be, and describes its picture in the widget. False if there is no scene. */
bool lash_physical_frame(LashPhysicalView *self, LashShot *shot);
void lash_physical_forget_scene(LashPhysicalView *self);
/* What is drawn there, or NULL. */
const LashZone *lash_physical_hit(LashPhysicalView *self, LashXY at);
const char *lash_physical_id(LashPhysicalView *self, int part);
/* The scene's part with this id, or −1. */
int lash_physical_find_part(LashPhysicalView *self, const char *id);
/* The part that was selected last, or −1. */
int lash_physical_current_part(LashPhysicalView *self);
void lash_physical_zoom_about(LashPhysicalView *self, double factor, LashXY at);
void lash_physical_pan(LashPhysicalView *self, double dx, double dy);
void lash_physical_fit(LashPhysicalView *self);

/* lash-physical-paint.c */
void lash_physical_paint(LashPhysicalView *self, cairo_t *cr);

/* lash-physical-hold.c */
/* Whether the body there can be pulled now. */
bool lash_physical_can_hold(LashPhysicalView *self, const LashZone *zone);
bool lash_physical_take_hold(LashPhysicalView *self, const LashZone *zone, LashXY at);
void lash_physical_move_hand(LashPhysicalView *self, LashXY at);
/* Pulls the selected body a step further, the positive way for 1 and the other for −1. */
bool lash_physical_pull_by_key(LashPhysicalView *self, int direction);
void lash_physical_let_go(LashPhysicalView *self);

/* lash-physical-pointer.c, lash-physical-actions.c and lash-physical-drop.c */
void lash_physical_init_pointer(LashPhysicalView *self);
void lash_physical_init_actions(LashPhysicalView *self);
void lash_physical_update_actions(LashPhysicalView *self);
void lash_physical_init_drop(LashPhysicalView *self);
