/* Numbers with units, read from text and written as text. Reading never depends on the locale. */
#pragma once

#include "base/lash-measure.h"

#include <stdbool.h>

typedef struct {
  double value; /* In SI. */
  LashDimension dimension;
} LashQuantity;

/* Reads "2 mm", a bare number (SI), or "=an expression" as a finite value of that measure. names maps each named
 * parameter to its LashQuantity, and may be NULL. The error quotes the text, and leaves the block to the caller. */
bool lash_quantity_parse(const char *text, const LashMeasure *measure, GHashTable *names, double *value,
                         GError **error);
/* The same where any dimension will do, as for a named parameter. */
bool lash_quantity_parse_any(const char *text, GHashTable *names, LashQuantity *quantity, GError **error);

/* The SI value of 1 unit as that measure: 0.001 for "mm". */
bool lash_unit_factor(const char *unit, const LashMeasure *measure, double *factor, GError **error);
/* The unit of the measure's scale in which a value of this size reads best. */
const char *lash_unit_pick(const LashMeasure *measure, double size, double *factor);
/* The known measure with this dimension, or NULL. */
const LashMeasure *lash_measure_find(LashDimension dimension);

/* For the eye: "6.9 ms", to so many significant digits, with the locale's decimal mark. */
char *lash_quantity_format(double value, const LashMeasure *measure, int digits);
/* For a file: like the text `like` ("2 mm", in the same unit; NULL picks one), but with this value, to so many
 * significant digits. It reads back in any locale. This is what a slider writes. */
char *lash_quantity_rewrite(const char *like, double value, const LashMeasure *measure, int digits);
/* The shortest decimal that reads back as exactly this value, in any locale. Returns buffer. */
const char *lash_number_write(double value, char buffer[G_ASCII_DTOSTR_BUF_SIZE]);
