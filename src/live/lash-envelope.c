#include "live/lash-envelope.h"

#include <math.h>

/* The ends of so many bins are found together. */
#define BATCH 8

static const LashBin empty_bin = {NAN, NAN, NAN, NAN};

LashEnvelope *lash_envelope_new(double width, double from)
{
  LashEnvelope *envelope = g_new(LashEnvelope, 1);

  *envelope = (LashEnvelope){.width = width, .from = from, .to = from, .offset = (gint64)floor(from / width)};
  envelope->bins = g_array_new(FALSE, FALSE, sizeof(LashBin));
  return envelope;
}

void lash_envelope_free(LashEnvelope *envelope)
{
  g_array_unref(envelope->bins);
  g_free(envelope);
}

static void extend(LashEnvelope *envelope, gint64 last)
{
  guint n = envelope->bins->len;

  if (last - envelope->offset < n)
    return;
  g_array_set_size(envelope->bins, last - envelope->offset + 1);
  while (n < envelope->bins->len)
    g_array_index(envelope->bins, LashBin, n++) = empty_bin;
}

static LashBin *bin_at(const LashEnvelope *envelope, gint64 number)
{
  return &g_array_index(envelope->bins, LashBin, MAX(number - envelope->offset, 0));
}

static void widen(LashBin *bin, LashBin later)
{
  if (isnan(bin->first))
    *bin = later;
  else
    *bin = (LashBin){bin->first, MIN(bin->min, later.min), MAX(bin->max, later.max), later.last};
}

/* Of a trace: its turning points, and the first of them that has not been passed. */
typedef struct {
  int n, next;
  double places[LASH_MAX_TERMS], values[LASH_MAX_TERMS];
} Peaks;

/* Adds a stretch of a trace, which ends at τ. */
static void fill(LashBin *bin, double first, double last, double tau, Peaks *peaks)
{
  LashBin stretch = {first, MIN(first, last), MAX(first, last), last};

  for (; peaks->next < peaks->n && peaks->places[peaks->next] <= tau; peaks->next++) {
    stretch.min = MIN(stretch.min, peaks->values[peaks->next]);
    stretch.max = MAX(stretch.max, peaks->values[peaks->next]);
  }
  widen(bin, stretch);
}

void lash_envelope_add(LashEnvelope *envelope, const LashPolynomial *trace, LashStepInterval part)
{
  gint64 first = MAX((gint64)floor(part.from / envelope->width), envelope->offset);
  gint64 last = MAX((gint64)ceil(part.to / envelope->width) - 1, first);
  double tau = part.from == part.start ? 0 : lash_step_interval_tau(part, part.from);
  double value = tau == 0 ? trace->c[0] : lash_polynomial_value(trace, tau);
  Peaks peaks;

  extend(envelope, last);
  peaks.n = peaks.next = 0;
  /* Most steps of a busy run lie in one bin and set no new extreme there. */
  if (first < last || isnan(bin_at(envelope, first)->min) ||
      !lash_polynomial_is_bounded(trace, bin_at(envelope, first)->min, bin_at(envelope, first)->max))
    peaks.n = lash_polynomial_peaks(trace, peaks.places, peaks.values);
  while (peaks.next < peaks.n && peaks.places[peaks.next] < tau)
    peaks.next++;

  for (gint64 number = first; number <= last;) {
    int n = (int)MIN(last + 1 - number, BATCH);
    double taus[BATCH], values[BATCH];

    for (int i = 0; i < n; i++)
      taus[i] = lash_step_interval_tau(part, number + i == last ? part.to : (double)(number + i + 1) * envelope->width);
    lash_polynomial_values(trace, taus, n, values);
    for (int i = 0; i < n; value = values[i++])
      fill(bin_at(envelope, number++), value, values[i], taus[i], &peaks);
  }
  envelope->to = part.to;
}

void lash_envelope_merge(LashEnvelope *envelope, const LashEnvelope *later)
{
  gint64 ratio = llround(envelope->width / later->width);
  const LashBin *parts = (const LashBin *)later->bins->data;
  gint64 n = later->bins->len;

  envelope->to = later->to;
  if (n == 0)
    return;

  extend(envelope, MAX((later->offset + n - 1) / ratio, envelope->offset));
  for (gint64 number = later->offset / ratio, i = 0; i < n; number++) {
    LashBin *bin = bin_at(envelope, number), sum = *bin;
    for (gint64 end = MIN((number + 1) * ratio - later->offset, n); i < end; i++)
      if (!isnan(parts[i].first))
        widen(&sum, parts[i]);
    *bin = sum;
  }
}

void lash_envelope_forget(LashEnvelope *envelope, double before)
{
  int first, end;

  lash_envelope_find(envelope, before, INFINITY, &first, &end);
  g_array_remove_range(envelope->bins, 0, first);
  envelope->offset += first;
  envelope->from = fmax(envelope->from, (double)envelope->offset * envelope->width);
}

void lash_envelope_find(const LashEnvelope *envelope, double from, double to, int *first, int *end)
{
  double n = envelope->bins->len, offset = (double)envelope->offset;

  *first = (int)CLAMP(floor(from / envelope->width) - offset, 0, n);
  *end = (int)CLAMP(floor(to / envelope->width) + 1 - offset, 0, n);
}

void lash_envelope_range(const LashEnvelope *envelope, double from, double to, double *min, double *max)
{
  int first, end;

  lash_envelope_find(envelope, from, to, &first, &end);
  for (int i = first; i < end; i++) {
    const LashBin *bin = &g_array_index(envelope->bins, LashBin, i);
    if (bin->min < *min || isnan(*min))
      *min = bin->min;
    if (bin->max > *max || isnan(*max))
      *max = bin->max;
  }
}

void lash_envelope_bin_times(const LashEnvelope *envelope, int index, double *from, double *to)
{
  *from = MAX((double)(envelope->offset + index) * envelope->width, envelope->from);
  *to = MIN((double)(envelope->offset + index + 1) * envelope->width, envelope->to);
}

double lash_envelope_value(const LashEnvelope *envelope, double time)
{
  int first, end;
  double from, to;

  lash_envelope_find(envelope, time, time, &first, &end);
  if (end == 0 || time < envelope->from || time > envelope->to)
    return NAN;

  const LashBin *bin = &g_array_index(envelope->bins, LashBin, end - 1);
  lash_envelope_bin_times(envelope, end - 1, &from, &to);
  return to > from ? bin->first + (bin->last - bin->first) * (time - from) / (to - from) : bin->last;
}
