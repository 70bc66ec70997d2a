/* The words in which gear sets are written. */
#pragma once

#include "edit/sets/lash-gear-sets.h"

struct LashSetBuilder {
  LashDocument *document;
  const char *group;
};

/* Takes over the value. */
void lash_set_name(LashSetBuilder *builder, const char *name, LashValue *value);
/* Keys and values follow in pairs. A value with semicolons is a vector. */
void lash_set_add(LashSetBuilder *builder, const char *id, const char *kind, ...) G_GNUC_NULL_TERMINATED;
/* An inertia, and the revolute joint "ID_joint" that it turns in. origin and housing may be NULL. */
void lash_set_add_wheel(LashSetBuilder *builder, const char *id, const char *inertia, const char *axis,
                        const char *origin, const char *housing);
/* A mesh between the joints "FIRST_joint" and "SECOND_joint", whose play is the named parameter "backlash". teeth
 * counts those of the first wheel. */
void lash_set_add_mesh(LashSetBuilder *builder, const char *id, const char *first, const char *second,
                       const char *marker, const char *direction, const char *teeth);
/* A torque that rocks the inertia, so that the set moves as soon as it is dropped. */
void lash_set_add_drive(LashSetBuilder *builder, const char *inertia, const char *amplitude);
void lash_set_wire(LashSetBuilder *builder, const char *from, const char *to);
