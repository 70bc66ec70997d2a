/* Private to this folder: the Modelica of our own classes. */
#pragma once

#include "formats/exchange/modelica/lash-classes.h"

/* Texts are as lash_modelica_append() takes them. Pairs are for the rail and the shaft. */
typedef struct {
  const char *name[2];    /* The shaft's may be NULL, if it is the same. */
  const char *library[2]; /* The library's class that matches, within the domain's package; or NULL. */
  const char *title;
  guint64 needs; /* A bit for each earlier class that the text mentions. */
  const char *body, *icon;
  const char *keyword;   /* NULL for "model". */
  bool common;           /* It belongs to no domain. */
  bool has_both_flanges; /* It needs the other domain's flange too. */
} LashClassText;

G_STATIC_ASSERT(LASH_N_CLASSES <= 64);

extern const LashClassText lash_class_texts[LASH_N_CLASSES];
