/* The values of a model that a sweep can vary, by their addresses, and what to propose for them. */
#pragma once

#include "app/analysis/lash-options.h"

/* Named parameters, then the blocks' quantities with those of their waves, then the settings. */
void lash_variables_offer(LashOptions *options, const LashMachine *machine);
/* The likeliest one to ask about, or NULL: a backlash, or else a damping. */
char *lash_variables_propose(const LashMachine *machine);
/* A range round the present value, in the unit that it was typed in. The address is that of a quantity. */
void lash_variable_propose_range(const LashMachine *machine, const char *address, char **from, char **to);
/* A value for the document that keeps the unit that the present one was typed in. */
LashValue *lash_variable_write(const LashDocument *document, const char *address, const LashMeasure *measure,
                               double value, int digits);
