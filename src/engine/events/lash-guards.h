/* Finds where the current modes end. Each guard's form is a polynomial over the step, whose first root is isolated with
 * bounds, so no contact is too brief to be found. */
#pragma once

#include "engine/step/lash-state.h"
#include "engine/step/lash-step.h"
#include "engine/structure/lash-dynamics.h"

/* The switches that are due at once. Those that are patient are only listed if there are no others. */
typedef struct {
  int n;
  LashSwitch *list; /* Room for one for each element. */
  bool are_patient;
  int *suspects; /* Room for the search: whole quads of elements. */
} LashDue;

void lash_due_add(LashDue *due, LashSwitch change, bool is_patient);

/* What is known of the instant at which a step begins. */
typedef struct {
  const int *flips; /* For each element, how often it has switched at it. */
  /* The same at the instant at which CVODE last took over. */
  const int *series_flips;
  double gap_error; /* How far the gaps at points without mass may be off, beyond their rounding. */
  double top_speed; /* Of any coordinate so far. */
} LashOnset;

/* What is due within this time, the clock's own rounding, is due at once. */
double lash_guards_blur(const LashStep *step);
/* Whether an element that has switched so often at one instant has two modes of which each leads to the other. */
bool lash_guards_are_tied(int flips);
/* If nothing is due at once, the step is cut at its first event, which is returned; its element is −1 if there is none.
 */
LashSwitch lash_guards_examine(LashStep *step, const LashOnset *instant, LashDue *due);
