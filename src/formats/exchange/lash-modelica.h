/* A machine as one Modelica file. docs/exchange.md describes it. */
#pragma once

#include "blocks/lash-machine.h"

/* name is any text, such as the file's name without its extension; the model is named after it. A standalone file
 * defines every class that it uses, and needs no library. The diagram follows the blocks' placements. Where Modelica
 * will behave differently, a warning is added to notes, which may be NULL. Fails if the machine has an error. */
GBytes *lash_modelica_write(const LashMachine *machine, const char *name, bool standalone, GPtrArray *notes,
                            GError **error);
