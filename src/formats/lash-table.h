/* Measurements from a CSV or TSV file, as spreadsheets and loggers save them. */
#pragma once

#include "base/lash-measure.h"
#include "model/lash-value.h"

typedef enum {
  LASH_DECIMAL_AUTO, /* From the cells. Where they leave it open, as 1,500 does, reading that column fails. */
  LASH_DECIMAL_POINT,
  LASH_DECIMAL_COMMA
} LashDecimalMark;

typedef struct {
  char *name; /* From the header, without its unit; "Column 2" if there is none. */
  char *unit; /* What the header or the cells propose, as in "Force [kN]"; or NULL. It may be no known unit. */
  bool numeric;
} LashTableColumn;

/* Which columns make a curve, and their units. A NULL unit takes the column's own, and failing that SI. */
typedef struct {
  int time_column, value_column;
  const char *time_unit, *value_unit;
  const LashMeasure *measure; /* Of the values. */
  bool guessed;               /* In a proposal: other columns would do as well. */
} LashTablePick;

typedef struct LashTable LashTable;

/* Finds the separator, the header and the rows. Cells are judged only when their column is picked. */
LashTable *lash_table_read(GBytes *bytes, LashDecimalMark mark, GError **error);
void lash_table_free(LashTable *table);

int lash_table_n_columns(const LashTable *table);
const LashTableColumn *lash_table_column(const LashTable *table, int column);
int lash_table_n_rows(const LashTable *table);
/* As it stands in the file, for a preview. The caller frees it. */
char *lash_table_cell(const LashTable *table, int row, int column);
/* By its name in any letter case, or its number from 1. The error offers the nearest name. */
bool lash_table_find_column(const LashTable *table, const char *name, int *column, GError **error);
/* The likeliest columns for a time and for values of this measure, which may be NULL for any. The pick's measure is
 * then that of the proposed unit, or a plain number. */
LashTablePick lash_table_propose(const LashTable *table, const LashMeasure *measure);

/* [[t, y], …] in SI, for a table waveform or a measurement. Rows in which the value is empty are skipped. The error
 * gives the line of a cell that is no number or is ambiguous, or of a time that runs backwards. */
LashValue *lash_table_points(const LashTable *table, const LashTablePick *pick, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(LashTable, lash_table_free)
