#include "live/lash-phases.h"

#include "blocks/lash-address.h"

#include <math.h>

typedef struct {
  double cycles; /* From 0 to 1. */
  double start;  /* Of the wave, on the run's clock. */
} Lead;

typedef struct {
  GHashTable *leads;
  const LashMachine *before, *after;
  double time;
} Change;

GHashTable *lash_phases_new(void)
{
  return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
}

/* NAN if there is no wave with that key. */
static double read_key(const LashMachine *machine, const char *wave, const char *key)
{
  g_autofree char *address = g_strjoin(".", wave, key, NULL);
  const LashMeasure *measure;
  double value;

  return lash_address_get(machine, address, &measure, &value, NULL) ? value : NAN;
}

static void carry_wave(const Change *change, const char *wave, const LashValue *value, double start)
{
  const LashValue *parts = lash_value_get(value, "of");

  start += read_key(change->before, wave, "start");
  for (int i = 0; i < lash_value_count(parts); i++) {
    g_autofree char *part = g_strdup_printf("%s.of.%d", wave, i);
    carry_wave(change, part, lash_value_item(parts, i), start);
  }

  double slower = read_key(change->before, wave, "frequency") - read_key(change->after, wave, "frequency");
  if (!(fabs(slower) > 0 && change->time > start))
    return;

  const Lead *old = g_hash_table_lookup(change->leads, wave);
  double cycles = (old != NULL ? old->cycles : 0) + slower * (change->time - start);
  Lead lead = {cycles - floor(cycles), start};
  g_hash_table_replace(change->leads, g_strdup(wave), g_memdup2(&lead, sizeof lead));
}

void lash_phases_carry(GHashTable *leads, const LashMachine *before, const LashMachine *after, double time)
{
  Change change = {leads, before, after, time};

  for (int i = 0; before != after && i < before->n_parts; i++) {
    const LashBlock *block = before->parts[i].block;
    for (int k = 0; k < lash_value_count(block->params); k++) {
      const LashValue *value = lash_value_item(block->params, k);
      if (lash_value_type(value) != LASH_VALUE_MAP)
        continue;

      g_autofree char *wave = g_strjoin(".", block->id, lash_value_key(block->params, k), NULL);
      carry_wave(&change, wave, value, 0);
    }
  }
}

static void add_to_key(LashDocument *document, const LashMachine *machine, const char *wave, const char *key,
                       double more)
{
  g_autofree char *address = g_strjoin(".", wave, key, NULL);
  double value = read_key(machine, wave, key) + more;

  if (isfinite(value))
    lash_address_set(document, address, lash_value_new_number(value), NULL);
}

static LashMachine *shift_starts(GHashTable *leads, const LashMachine *machine, double time, bool prefers_later)
{
  g_autoptr(LashDocument) document = lash_document_copy(machine->document);
  GHashTableIter iter;
  gpointer wave, data;

  for (g_hash_table_iter_init(&iter, leads); g_hash_table_iter_next(&iter, &wave, &data);) {
    const Lead *lead = data;
    double frequency = read_key(machine, wave, "frequency"), delay = (1 - lead->cycles) / frequency;
    if (frequency == 0)
      add_to_key(document, machine, wave, "phase", 2 * G_PI * lead->cycles);
    else if (prefers_later && lead->start + delay < time)
      add_to_key(document, machine, wave, "start", delay);
    else
      add_to_key(document, machine, wave, "start", -lead->cycles / frequency);
  }
  return lash_machine_new(document);
}

/* A wave is moved by less than a period, either way. Each way can be refused: a later start makes a cosine jump, and
 * an earlier one moves a part away from its given start. */
LashMachine *lash_phases_apply(GHashTable *leads, LashMachine *machine, double time)
{
  for (int later = 1; later >= 0 && g_hash_table_size(leads) > 0; later--) {
    g_autoptr(LashMachine) shifted = shift_starts(leads, machine, time, later);
    if (shifted->system != NULL)
      return g_steal_pointer(&shifted);
  }
  return lash_machine_ref(machine);
}
