/* What a drop-down offers. */
#pragma once

#include "blocks/lash-machine.h"

#include <gtk/gtk.h>

typedef struct {
  GPtrArray *names; /* As they are stored. */
  GPtrArray *labels;
} LashOptions;

LashOptions lash_options_new(void);
void lash_options_add(LashOptions *options, const char *name, const char *label);
/* Labelled with the block's id and the title. */
void lash_options_add_of_block(LashOptions *options, const char *name, const char *id, const char *title);
/* The signals of all blocks, and of the energy ledger, that the filter (which may be NULL) lets through. */
void lash_options_add_signals(LashOptions *options, const LashMachine *machine,
                              bool (*filter)(const LashSignalInfo *info));
/* The units in which values of the measure can be shown, named and labelled as they are written. */
void lash_options_add_units(LashOptions *options, const LashMeasure *measure);
/* The label of that name, or the name itself if it is not on offer. */
const char *lash_options_label(const LashOptions *options, const char *name);
bool lash_options_find(const LashOptions *options, const char *name, guint *index);
void lash_options_clear(LashOptions *options);
/* Shows them in a drop-down that stays narrow whatever their length. */
void lash_options_show(const LashOptions *options, GtkDropDown *control, guint selected);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LashOptions, lash_options_clear)
