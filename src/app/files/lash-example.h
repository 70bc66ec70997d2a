/* The bundled examples, in the user's language. */
#pragma once

#include "model/lash-document.h"

/* Translates the title and the notes of an example that has just been read. */
void lash_example_translate(LashDocument *document);
