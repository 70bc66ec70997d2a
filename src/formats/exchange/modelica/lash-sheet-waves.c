/* Waveforms as Modelica expressions of time. */
#include "formats/exchange/modelica/lash-sheet.h"

#include <math.h>

static const char *since(LashSheet *sheet, double start)
{
  g_autoptr(GString) sum = g_string_new("time");
  lash_sheet_add_term(sheet, sum, -start, NULL);
  return start == 0 ? "time" : lash_sheet_print(sheet, 0, "(%s)", sum->str);
}

/* The expression from one instant to another, 0 before it and `after` beyond. */
static const char *during(LashSheet *sheet, double start, double end, const char *expression, const char *after)
{
  const char *before =
      start > 0 ? lash_sheet_print(sheet, 0, "if time < %s then 0 else", lash_sheet_number(sheet, start)) : "";
  if (isfinite(end))
    return lash_sheet_print(sheet, 0, "(%sif time < %s then %s else %s)", before, lash_sheet_number(sheet, end),
                            expression, after);
  return start > 0 ? lash_sheet_print(sheet, 0, "(%s %s)", before, expression) : expression;
}

static void add_sine(LashSheet *sheet, GString *sum, const LashWaveSine *sine)
{
  g_autoptr(GString) angle = g_string_new(NULL);
  const char *time = since(sheet, sine->start);
  lash_sheet_add_term(sheet, angle, sine->omega, time);
  lash_sheet_add_term(sheet, angle, sine->sweep / 2, lash_sheet_print(sheet, 0, "%s^2", time));
  lash_sheet_add_term(sheet, angle, sine->phase, NULL);
  const char *wave = lash_sheet_print(sheet, 0, "sin(%s)", angle->len > 0 ? angle->str : "0");
  lash_sheet_add_term(sheet, sum, sine->amplitude, during(sheet, sine->start, sine->end, wave, "0"));
}

static void add_table(LashSheet *sheet, GString *sum, const LashWaveTable *table, const char *owner)
{
  if (table->n == 1) {
    lash_sheet_add_term(sheet, sum, table->values[0],
                        table->start > 0 ? during(sheet, table->start, INFINITY, "1", NULL) : NULL);
  } else if (table->n == 2 && table->period == 0 && table->times[0] == 0 && table->values[0] == 0 &&
             table->times[1] > 0) {
    const char *rising =
        lash_sheet_print(sheet, 0, "%s/%s", since(sheet, table->start), lash_sheet_number(sheet, table->times[1]));
    lash_sheet_add_term(sheet, sum, table->values[1],
                        during(sheet, table->start, table->start + table->times[1], rising, "1"));
  } else {
    const char *name = lash_sheet_name(sheet, lash_sheet_print(sheet, 0, "%s_table", owner));
    g_autofree char *class_name = lash_classes_use(&sheet->classes, LASH_CLASS_TABLE, 0);
    g_string_append_printf(sheet->variables, "  %s %s(start = %s, period = %s,\n    t = %s,\n    y = %s", class_name,
                           name, lash_sheet_number(sheet, table->start), lash_sheet_number(sheet, table->period),
                           lash_sheet_array(sheet, table->times, table->n, 1, 1),
                           lash_sheet_array(sheet, table->values, table->n, 1, 1));
    if (table->curvatures != NULL)
      g_string_append_printf(sheet->variables, ",\n    curvature = %s",
                             lash_sheet_array(sheet, table->curvatures, table->n, 1, 1));
    g_string_append(sheet->variables, ");\n");
    lash_sheet_add_term(sheet, sum, 1, lash_sheet_print(sheet, 0, "%s.value", name));
  }
}

const char *lash_sheet_waveform(LashSheet *sheet, const LashWaveform *waveform, const char *owner)
{
  LashWaveTerms terms = lash_waveform_terms(waveform);
  g_autoptr(GString) sum = g_string_new(NULL);
  lash_sheet_add_term(sheet, sum, terms.constant, NULL);
  for (int i = 0; i < terms.n_tables; i++)
    add_table(sheet, sum, &terms.tables[i], owner);
  for (int i = 0; i < terms.n_sines; i++)
    add_sine(sheet, sum, &terms.sines[i]);
  return g_string_chunk_insert(sheet->texts, sum->len > 0 ? sum->str : "0");
}
