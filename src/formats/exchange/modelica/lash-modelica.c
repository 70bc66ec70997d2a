/* The text of the file: declarations, connections and the diagram. */
#include "formats/exchange/lash-modelica.h"

#include "formats/exchange/modelica/lash-sheet.h"

#include <math.h>

#define MARGIN 30

/* Tools show a string that begins with <html> as markup, and replace %name in a diagram's text. */
static void write_string(GString *out, const char *text, bool in_diagram)
{
  g_string_append(out, g_ascii_strncasecmp(text, "<html", 5) == 0 ? "\" " : "\"");
  for (const char *at = text; *at != '\0'; at++) {
    if (*at == '"' || *at == '\\')
      g_string_append_c(out, '\\');
    if (*at == '%' && in_diagram)
      g_string_append_c(out, '%');
    if (*at == '\n')
      g_string_append(out, "\\n");
    else
      g_string_append_c(out, g_ascii_iscntrl(*at) ? ' ' : *at);
  }
  g_string_append_c(out, '"');
}

static const char *write_spot(LashSheet *sheet, double x, double y)
{
  return lash_sheet_print(sheet, 0, "{%s, %s}", lash_sheet_number(sheet, x), lash_sheet_number(sheet, y));
}

static void write_component(LashSheet *sheet, const LashComponent *component, GString *out)
{
  g_string_append_printf(out, "  %s %s", component->class_name, component->name);
  if (component->modifiers->len > 0)
    g_string_append_printf(out, "(%s)", component->modifiers->str);
  if (component->label != NULL)
    write_string(g_string_append_c(out, ' '), component->label, false);
  g_string_append_printf(out, "\n    annotation(Placement(transformation(origin = %s, extent = %s",
                         write_spot(sheet, component->spot.x, component->spot.y),
                         component->flipped ? "{{10, -10}, {-10, 10}}" : "{{-10, -10}, {10, 10}}");
  if (component->turns != 0)
    g_string_append_printf(out, ", rotation = %d", 360 - 90 * component->turns);
  g_string_append(out, ")));\n");
}

static int compare_spots(gconstpointer a, gconstpointer b)
{
  const LashSpot *first = &((const LashConnector *)a)->spot, *second = &((const LashConnector *)b)->spot;
  double order = first->x != second->x ? first->x - second->x : first->y - second->y;
  return (order > 0) - (order < 0);
}

/* A point's connectors are joined in a chain, from left to right. */
static void write_connections(LashSheet *sheet, GArray *list, LashDomain domain, GString *out)
{
  g_array_sort(list, compare_spots);
  for (guint i = 1; i < list->len; i++) {
    const LashConnector *from = &g_array_index(list, LashConnector, i - 1), *to = from + 1;
    double across = round((from->spot.x + to->spot.x) / 2);
    g_string_append_printf(out, "  connect(%s, %s)\n    annotation(Line(points = {%s, ", from->path, to->path,
                           write_spot(sheet, from->spot.x, from->spot.y));
    if (from->spot.y != to->spot.y)
      g_string_append_printf(out, "%s, %s, ", write_spot(sheet, across, from->spot.y),
                             write_spot(sheet, across, to->spot.y));
    g_string_append_printf(out, "%s}, color = %s));\n", write_spot(sheet, to->spot.x, to->spot.y),
                           domain == LASH_DOMAIN_HEAT ? "{191, 0, 0}" : lash_sheet_print(sheet, domain, "$C"));
  }
}

static void widen(LashSpot corners[2], double x, double y)
{
  corners[0] = (LashSpot){fmin(corners[0].x, x - MARGIN), fmin(corners[0].y, y - MARGIN)};
  corners[1] = (LashSpot){fmax(corners[1].x, x + MARGIN), fmax(corners[1].y, y + MARGIN)};
}

static void write_diagram(LashSheet *sheet, GString *out)
{
  LashSpot corners[] = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
  for (guint i = 0; i < sheet->components->len; i++) {
    const LashComponent *component = sheet->components->pdata[i];
    widen(corners, component->spot.x, component->spot.y);
  }
  if (sheet->components->len == 0)
    widen(corners, 0, 0);
  g_autoptr(GString) texts = g_string_new(NULL);
  for (int i = 0; i < lash_document_n_notes(sheet->machine->document); i++) {
    const LashNote *note = lash_document_note(sheet->machine->document, i);
    double x = round(LASH_DIAGRAM_SCALE * note->x), y = round(-LASH_DIAGRAM_SCALE * note->y);
    double right = x + round(LASH_DIAGRAM_SCALE * note->width);
    widen(corners, x, y);
    widen(corners, right, y);
    g_string_append_printf(texts,
                           "%s\n      Text(extent = {%s, %s}, horizontalAlignment = TextAlignment.Left, textString = ",
                           i == 0 ? ", graphics = {" : ",", write_spot(sheet, x, y), write_spot(sheet, right, y - 20));
    write_string(texts, note->text, true);
    g_string_append_c(texts, ')');
  }
  g_string_append_printf(out, "    Diagram(coordinateSystem(extent = {%s, %s})%s%s)",
                         write_spot(sheet, corners[0].x, corners[0].y), write_spot(sheet, corners[1].x, corners[1].y),
                         texts->str, texts->len > 0 ? "}" : "");
}

static const char *name_model(LashSheet *sheet, const char *name)
{
  g_autofree char *ascii = g_str_to_ascii(name, "C");
  g_strcanon(ascii, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS, '_');
  return lash_sheet_name(sheet, lash_sheet_print(sheet, 0, "%s%s", g_ascii_isalpha(ascii[0]) ? "" : "Model_", ascii));
}

GBytes *lash_modelica_write(const LashMachine *machine, const char *name, bool standalone, GPtrArray *notes,
                            GError **error)
{
  if (!lash_problems_check(machine->problems, error))
    return NULL;
  g_auto(LashSheet) sheet;
  lash_sheet_init(&sheet, machine, standalone, notes);
  const char *model = name_model(&sheet, name);
  lash_sheet_add_laws(&sheet);
  lash_sheet_add_outputs(&sheet);

  GString *out = g_string_new(NULL);
  const char *title = lash_value_text(lash_document_section(machine->document, LASH_SECTION_TITLE));
  g_string_printf(out,
                  "// Written by Lashline. All values are in SI. The outputs have Lashline's signs: its f is minus "
                  "Modelica's.\nmodel %s",
                  model);
  if (title != NULL)
    write_string(g_string_append_c(out, ' '), title, false);
  g_string_append_c(out, '\n');
  lash_classes_write(&sheet.classes, out);
  for (guint i = 0; i < sheet.components->len; i++)
    write_component(&sheet, sheet.components->pdata[i], out);
  g_string_append_printf(out, "%s%s%sequation\n%s", sheet.variables->str,
                         sheet.starts->len > 0 ? "initial equation\n" : "", sheet.starts->str, sheet.equations->str);
  for (int i = 0; i < machine->n_points + (int)sheet.laws->laws->len; i++)
    write_connections(&sheet, sheet.connectors[i], i < machine->n_points ? machine->points[i].domain : LASH_DOMAIN_HEAT,
                      out);
  g_string_append_printf(out, "  annotation(\n%s    experiment(StopTime = %s, Interval = %s, Tolerance = 1e-10),\n",
                         standalone ? "" : "    uses(Modelica(version = \"4.0.0\")),\n",
                         lash_sheet_number(&sheet, machine->stop), lash_sheet_number(&sheet, machine->stop / 1000));
  write_diagram(&sheet, out);
  g_string_append_printf(out, ");\nend %s;\n", model);
  return g_string_free_to_bytes(out);
}
