/* Writes CSV, cell by cell, onto a string. Numbers read back exactly, in any locale. */
#pragma once

#include <glib.h>

/* Each adds a cell to the current row. NAN leaves it empty. */
void lash_csv_add_number(GString *csv, double number);
/* Quotes the text where needed. If a spreadsheet would take it for a formula, it gets an apostrophe in front. */
void lash_csv_add_text(GString *csv, const char *text);
void lash_csv_end_row(GString *csv);

/* Whole rows. texts is NULL-ended. */
void lash_csv_add_header(GString *csv, const char *const *texts);
void lash_csv_add_row(GString *csv, const double *numbers, int n);
