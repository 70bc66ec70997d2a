/* Names in messages. */
#pragma once

#include <glib.h>

/* The candidate that is fewest typing slips away from name; NULL only if there are no candidates. */
const char *lash_names_nearest(const char *name, const char *const *candidates, int n_candidates);
/* “a”, “b” and “c”, translated. Repeated names stand once. */
char *lash_names_join(const GPtrArray *names);
/* Orders as strcmp() does, but runs of digits by their value: w2 before w10. */
int lash_names_compare(const char *a, const char *b);
