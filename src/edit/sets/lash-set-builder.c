#include "edit/sets/lash-set-builder.h"

#include <string.h>

static LashValue *read_scalar(const char *text)
{
  char *end = NULL;
  double number = g_ascii_strtod(text, &end);
  return *end == '\0' ? lash_value_new_number(number) : lash_value_new_text(text);
}

static LashValue *read_value(const char *text)
{
  if (!strchr(text, ';'))
    return read_scalar(text);
  g_auto(GStrv) words = g_strsplit(text, ";", 3);
  LashValue *items[3];
  for (int i = 0; i < 3; i++)
    items[i] = read_scalar(g_strstrip(words[i]));
  return lash_value_new_list(items, 3);
}

static int last_block(const LashSetBuilder *builder)
{
  return lash_document_n_blocks(builder->document) - 1;
}

static void set_param(LashSetBuilder *builder, const char *key, const char *text)
{
  if (text)
    lash_document_set_param(builder->document, last_block(builder), key, read_value(text));
}

static void add_block(LashSetBuilder *builder, const char *id, const char *kind, LashValue *look)
{
  LashBlock block = {.id = (char *)id, .kind = (char *)kind, .group = (char *)builder->group, .look = look};
  lash_document_add_block(builder->document, &block);
}

void lash_set_name(LashSetBuilder *builder, const char *name, LashValue *value)
{
  const LashValue *names = lash_document_section(builder->document, LASH_SECTION_PARAMETERS);
  lash_document_set_section(builder->document, LASH_SECTION_PARAMETERS, lash_value_with(names, name, value));
}

void lash_set_add(LashSetBuilder *builder, const char *id, const char *kind, ...)
{
  add_block(builder, id, kind, NULL);
  va_list pairs;
  va_start(pairs, kind);
  for (const char *key = va_arg(pairs, const char *); key; key = va_arg(pairs, const char *))
    set_param(builder, key, va_arg(pairs, const char *));
  va_end(pairs);
}

void lash_set_wire(LashSetBuilder *builder, const char *from, const char *to)
{
  lash_document_add_wire(builder->document, from, to);
}

static char *joint_of(const char *wheel)
{
  return g_strconcat(wheel, "_joint", NULL);
}

void lash_set_add_wheel(LashSetBuilder *builder, const char *id, const char *inertia, const char *axis,
                        const char *origin, const char *housing)
{
  g_autofree char *joint = joint_of(id);
  g_autofree char *carrier = housing ? joint_of(housing) : NULL;
  g_autofree char *from = g_strconcat(id, ".R", NULL);
  g_autofree char *to = g_strconcat(joint, ".shaft", NULL);
  lash_set_add(builder, id, "shaft.inertia", "J", inertia, NULL);
  lash_set_add(builder, joint, "joint.revolute", "axis", axis, "origin", origin, "housing", carrier, NULL);
  lash_set_wire(builder, from, to);
}

void lash_set_add_mesh(LashSetBuilder *builder, const char *id, const char *first, const char *second,
                       const char *marker, const char *direction, const char *teeth)
{
  g_autofree char *joint1 = joint_of(first);
  g_autofree char *joint2 = joint_of(second);
  g_autoptr(LashValue) look = lash_value_with(NULL, "teeth", lash_value_new_text(teeth));
  add_block(builder, id, "gear.mesh", look);
  set_param(builder, "joint1", joint1);
  set_param(builder, "joint2", joint2);
  set_param(builder, "cv", marker);
  set_param(builder, "z", direction);
  set_param(builder, "c", "2 kN/mm");
  set_param(builder, "d", "500 N*s/m");
  set_param(builder, "b", "=backlash");
}

void lash_set_add_drive(LashSetBuilder *builder, const char *inertia, const char *amplitude)
{
  g_autofree char *port = g_strconcat(inertia, ".R", NULL);
  /* A cosine leaves no mean speed, so the set rocks about where it starts. */
  lash_set_add(builder, "drive", "shaft.torque", "value.wave", "sine", "value.amplitude", amplitude, "value.frequency",
               "2 Hz", "value.phase", "90 deg", NULL);
  lash_set_wire(builder, "drive.R", port);
}
