/* Edits of a waveform that leave it ready to run, at about the size that it had. */
#pragma once

#include "app/inspector/lash-field.h"
#include "blocks/lash-catalogue.h"

/* NULL for a constant. */
const LashWaveInfo *lash_wave_edit_shape(const LashValue *value);
/* Gives the field's waveform another shape, or with NULL makes it a constant. */
void lash_wave_edit_reshape(LashField *field, const LashWaveInfo *wave);
/* Adds a sine to the field, which is the list of a sum's parts. */
void lash_wave_edit_add_part(LashField *parts);
