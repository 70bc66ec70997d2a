/* What a contact's numbers mean: one free impact on a flank, in closed form. Neither figure depends on the speed. */
#pragma once

#include "blocks/lash-machine.h"

typedef struct {
  double restitution; /* The speed of parting over the speed of closing. */
  double duration;    /* For how long `contact` isn't 0, in s. */
} LashBounce;

/* The index of the part's contact law, or -1 if it has no flank to hit. The machine must have a system. */
int lash_bounce_find_law(const LashMachine *machine, const LashPart *part);

/* inertia is what lash_system_inertia_seen() gives. False if it is 0 or infinite: then there is no free impact. */
bool lash_bounce_of(const LashContactLaw *law, double inertia, LashBounce *bounce);
/* The d that gives this restitution, above 0 and at most 1, in place of the law's own. */
bool lash_bounce_damping(const LashContactLaw *law, double inertia, double restitution, double *damping,
                         GError **error);
