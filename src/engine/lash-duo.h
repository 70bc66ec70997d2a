/* Two numbers that are worked on at once. Every processor rounds them as it would one by one. */
#pragma once

#include <glib.h>
#include <string.h>

typedef double LashDuo __attribute__((vector_size(2 * sizeof(double))));

static inline LashDuo lash_duo_load(const double *place)
{
  LashDuo duo;

  memcpy(&duo, place, sizeof duo);
  return duo;
}

static inline void lash_duo_store(double *place, LashDuo duo)
{
  memcpy(place, &duo, sizeof duo);
}

static inline LashDuo lash_duo_abs(LashDuo duo)
{
  typedef gint64 Bits __attribute__((vector_size(sizeof(LashDuo))));

  return (LashDuo)((Bits)duo & G_MAXINT64);
}
