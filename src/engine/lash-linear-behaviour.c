#include "engine/lash-linear-behaviour.h"

static LashLaw small_law(const LashLaw *law, bool closed, bool servos)
{
  if (law->type == LASH_LAW_CONTACT && closed)
    return (LashLaw){.type = LASH_LAW_SPRING, .spring = {law->contact.c, law->contact.d}};
  if (law->type == LASH_LAW_FORCE || law->type == LASH_LAW_SPRING || law->type == LASH_LAW_CURVE ||
      (law->type == LASH_LAW_SERVO && servos))
    return *law;
  return (LashLaw){.type = LASH_LAW_GAUGE};
}

LashBehaviour *lash_linear_behaviours(const LashSystem *system, bool closed, bool servos)
{
  LashBehaviour *behaviours = g_new0(LashBehaviour, system->links.n + 1);

  for (int link = 0; link < system->links.n; link++) {
    LashLaw law = small_law(lash_subset_law(system, &system->links, link), closed, servos);
    double gap = system->start->laws[system->links.law[link]].gap;

    lash_behave(system, link, &law, lash_first_mode(&law, gap, 0, 0), &behaviours[link]);
  }
  return behaviours;
}
