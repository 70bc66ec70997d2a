/* Gear sets that are ready to run. Teeth and module are named parameters, from which expressions place the joints and
 * the contact markers. */
#pragma once

#include "blocks/lash-kind.h"
#include "model/lash-document.h"

typedef struct LashSetBuilder LashSetBuilder;

typedef struct {
  const char *name;         /* "set.spur". */
  const char *title, *help; /* Marked with N_(). */
  const LashStroke *symbol;
  void (*build)(LashSetBuilder *builder);
} LashGearSet;

/* In the order of the palette. */
const LashGearSet *lash_gear_sets(int *n);
/* A fragment whose blocks are one group, not yet placed, with the input's inertia first. Their params use the named
 * parameters, and so do their looks. */
LashDocument *lash_gear_set_make(const LashGearSet *set);
