#include "engine/lash-waveform.h"

#include "engine/lash-polynomial.h"
#include "engine/numeric/lash-gaussian.h"

#include <math.h>
#include <string.h>

/* A change of less than this share of its size, at a break, is the rounding of times and values as they were typed. */
#define JUMP_ROUNDING 1e-9

typedef LashWaveTable Table;
typedef LashWaveSine Sine;

typedef struct {
  double start, period, rms;
  guint64 seed;
} Noise;

struct LashWaveform {
  double constant, slope;
  GArray *tables, *sines, *noises;
};

/* Where a table is at some instant. */
typedef struct {
  bool started;
  int index;         /* The last point that has been passed; −1 before the first. */
  double begin, end; /* The instants of that point and of the next break. */
} Piece;

static void clear_table(gpointer data)
{
  Table *table = data;

  g_free(table->times);
  g_free(table->values);
  g_free(table->curvatures);
}

LashWaveform *lash_waveform_new(double constant)
{
  LashWaveform *waveform = g_new0(LashWaveform, 1);

  waveform->constant = constant;
  waveform->tables = g_array_new(FALSE, FALSE, sizeof(Table));
  waveform->sines = g_array_new(FALSE, FALSE, sizeof(Sine));
  waveform->noises = g_array_new(FALSE, FALSE, sizeof(Noise));
  g_array_set_clear_func(waveform->tables, clear_table);
  return waveform;
}

void lash_waveform_free(LashWaveform *waveform)
{
  if (waveform == NULL)
    return;
  g_array_unref(waveform->tables);
  g_array_unref(waveform->sines);
  g_array_unref(waveform->noises);
  g_free(waveform);
}

void lash_waveform_add_constant(LashWaveform *waveform, double constant)
{
  waveform->constant += constant;
}

void lash_waveform_add_slope(LashWaveform *waveform, double slope)
{
  waveform->slope += slope;
}

void lash_waveform_add_step(LashWaveform *waveform, double start, double height)
{
  lash_waveform_add_table(waveform, start, (double[]){0, height}, 1, false, false);
}

void lash_waveform_add_ramp(LashWaveform *waveform, double start, double height, double duration)
{
  lash_waveform_add_table(waveform, start, (double[]){0, 0, duration, height}, 2, false, false);
}

void lash_waveform_add_square(LashWaveform *waveform, double start, double amplitude, double frequency, double duty)
{
  double edge = duty / frequency;
  double points[] = {0, amplitude, edge, amplitude, edge, -amplitude, 1 / frequency, -amplitude};

  if (duty <= 0 || duty >= 1)
    lash_waveform_add_step(waveform, start, duty <= 0 ? -amplitude : amplitude);
  else
    lash_waveform_add_table(waveform, start, points, 4, true, false);
}

void lash_waveform_add_sine(LashWaveform *waveform, double start, double amplitude, double frequency, double phase)
{
  Sine sine = {start, INFINITY, amplitude, phase, 2 * G_PI * frequency, 0};

  g_array_append_val(waveform->sines, sine);
}

void lash_waveform_add_chirp(LashWaveform *waveform, double start, double amplitude, double from, double to,
                             double duration)
{
  Sine sine = {start, start + duration, amplitude, 0, 2 * G_PI * from, 2 * G_PI * (to - from) / duration};

  g_array_append_val(waveform->sines, sine);
}

/* sin²(x) = 1/2 − cos(2·x)/2. */
void lash_waveform_add_bump(LashWaveform *waveform, double start, double height, double duration)
{
  Sine sine = {start, start + duration, height / 2, -G_PI / 2, 2 * G_PI / duration, 0};

  lash_waveform_add_table(waveform, start, (double[]){0, height / 2, duration, height / 2, duration, 0}, 3, false,
                          false);
  g_array_append_val(waveform->sines, sine);
}

void lash_waveform_add_noise(LashWaveform *waveform, double start, double rms, double period, double seed)
{
  Noise noise = {start, period, rms};

  seed += 0.0; /* −0 is 0. */
  memcpy(&noise.seed, &seed, sizeof seed);
  g_array_append_val(waveform->noises, noise);
}

static double width(const Table *table, int index)
{
  return table->times[index + 1] - table->times[index];
}

static double chord(const Table *table, int index)
{
  return (table->values[index + 1] - table->values[index]) / width(table, index);
}

/* The curvatures of the spline through the table that has the curvatures first and last at its ends, by Thomas's
 * algorithm. load is 1, or 0 for the spline through zeros. */
static double *spline_curvatures(const Table *table, double first, double last, double load)
{
  int n = table->n;
  double *curvatures = g_new0(double, n);
  g_autofree double *upper = g_new0(double, n);

  curvatures[0] = first;
  curvatures[n - 1] = last;
  for (int i = 1; i < n - 1; i++) {
    double before = width(table, i - 1), after = width(table, i);
    double pivot = 2 * (before + after) - before * upper[i - 1];

    upper[i] = after / pivot;
    curvatures[i] = (6 * load * (chord(table, i) - chord(table, i - 1)) - before * curvatures[i - 1]) / pivot;
  }
  for (int i = n - 2; i >= 1; i--)
    curvatures[i] -= upper[i] * curvatures[i + 1];
  return curvatures;
}

/* Six times what the curvatures add to the slope at the end, less what they add at the beginning. */
static double seam_kink(const Table *table, const double *curvatures)
{
  int last = table->n - 1;

  return width(table, last - 1) * (2 * curvatures[last] + curvatures[last - 1]) +
         width(table, 0) * (2 * curvatures[0] + curvatures[1]);
}

static void fit_spline(Table *table)
{
  table->curvatures = spline_curvatures(table, 0, 0, 1);
  if (table->period > 0 && table->values[0] == table->values[table->n - 1]) {
    g_autofree double *bend = spline_curvatures(table, 1, 1, 0);
    double kink = 6 * (chord(table, table->n - 2) - chord(table, 0)) + seam_kink(table, table->curvatures);
    double share = -kink / seam_kink(table, bend);

    for (int i = 0; i < table->n; i++)
      table->curvatures[i] += share * bend[i];
  }
}

/* What the curvatures take from the slope at the beginning, and add to that at the end. */
static void find_end_slopes(const Table *table, const double *curvatures, double slopes[2])
{
  int last = table->n - 1;

  slopes[0] = width(table, 0) * (2 * curvatures[0] + curvatures[1]) / 6;
  slopes[1] = width(table, last - 1) * (2 * curvatures[last] + curvatures[last - 1]) / 6;
}

/* The natural spline, and so much of those that bend at one end alone that both slopes go. */
static void fit_flat_spline(Table *table)
{
  g_autofree double *left = spline_curvatures(table, 1, 0, 0), *right = spline_curvatures(table, 0, 1, 0);
  double own[2], a[2], b[2];

  table->curvatures = spline_curvatures(table, 0, 0, 1);
  find_end_slopes(table, table->curvatures, own);
  find_end_slopes(table, left, a);
  find_end_slopes(table, right, b);
  double wanted[] = {chord(table, 0) - own[0], -chord(table, table->n - 2) - own[1]};
  double determinant = a[0] * b[1] - a[1] * b[0];
  for (int i = 0; i < table->n; i++)
    table->curvatures[i] +=
        ((wanted[0] * b[1] - wanted[1] * b[0]) * left[i] + (a[0] * wanted[1] - a[1] * wanted[0]) * right[i]) /
        determinant;
}

static Table *append_table(LashWaveform *waveform, double start, const double *points, int n, bool repeat)
{
  Table table = {start, n, g_new(double, n), g_new(double, n), NULL, repeat ? points[2 * n - 2] - points[0] : 0};

  for (int i = 0; i < n; i++) {
    table.times[i] = points[2 * i];
    table.values[i] = points[2 * i + 1];
  }
  g_array_append_val(waveform->tables, table);
  return &g_array_index(waveform->tables, Table, waveform->tables->len - 1);
}

void lash_waveform_add_table(LashWaveform *waveform, double start, const double *points, int n, bool repeat,
                             bool smooth)
{
  Table *table = append_table(waveform, start, points, n, repeat);

  if (smooth && n > 2)
    fit_spline(table);
}

void lash_waveform_add_flat_table(LashWaveform *waveform, double start, const double *points, int n, bool repeat)
{
  Table *table = append_table(waveform, start, points, n, repeat);

  if (n > 1)
    fit_flat_spline(table);
}

void lash_waveform_add_cubic(LashWaveform *waveform, double start, const double *points, const double *curvatures,
                             int n)
{
  append_table(waveform, start, points, n, false)->curvatures = g_memdup2(curvatures, n * sizeof *curvatures);
}

/* Every break is computed here alone, so that a run that has stepped onto one is found to be past it. */
static double instant(const Table *table, double round, int index)
{
  if (table->period > 0 && index == table->n - 1) {
    round++;
    index = 0;
  }
  return table->start + round * table->period + table->times[index];
}

static Piece locate(const Table *table, double time)
{
  double round = 0;
  int low = 0, high = table->n;

  if (time < table->start)
    return (Piece){false, -1, -INFINITY, table->start};
  if (time < instant(table, 0, 0))
    return (Piece){true, -1, table->start, instant(table, 0, 0)};
  if (table->period > 0) {
    round = floor((time - instant(table, 0, 0)) / table->period);
    round += (time >= instant(table, round + 1, 0)) - (time < instant(table, round, 0));
    high--;
  }
  while (high - low > 1) {
    int middle = (low + high) / 2;

    if (instant(table, round, middle) <= time)
      low = middle;
    else
      high = middle;
  }
  return (Piece){true, low, instant(table, round, low), high < table->n ? instant(table, round, high) : INFINITY};
}

static void expand_table(const Table *table, double piece_time, double time, double span, double *series, int n)
{
  Piece piece = locate(table, piece_time);
  int i = piece.index;
  double cubic[4] = {table->values[MAX(i, 0)], 0, 0, 0}, t = time - piece.begin;

  if (!piece.started)
    return;
  if (i >= 0 && i < table->n - 1 && width(table, i) > 0) {
    double from = table->curvatures != NULL ? table->curvatures[i] : 0;
    double to = table->curvatures != NULL ? table->curvatures[i + 1] : 0;
    double slope = chord(table, i) - width(table, i) * (2 * from + to) / 6;
    double jerk = (to - from) / width(table, i);

    cubic[0] += t * (slope + t * (from / 2 + t * jerk / 6));
    cubic[1] = span * (slope + t * (from + t * jerk / 2));
    cubic[2] = span * span * (from + t * jerk) / 2;
    cubic[3] = span * span * span * jerk / 6;
  }
  for (int k = 0; k < MIN(n, 4); k++)
    series[k] += cubic[k];
}

/* From its first two terms and the square of the angle that it turns by: yₖ₊₂ = −square·yₖ/((k + 1)·(k + 2)). */
static void add_steady_sine(double even, double odd, double square, double *series, int n)
{
  int k = 0;

  for (; k + 1 < n; k += 2) {
    double shared = -square * lash_inverses[k + 1];

    series[k] += even;
    series[k + 1] += odd;
    even *= shared * lash_inverses[k];
    odd *= shared * lash_inverses[k + 2];
  }
  if (k < n)
    series[k] += even;
}

/* With e = exp(i·angle), de/dτ = i·(a + b·τ)·e, which gives each term from the two before it. */
static void expand_sine(const Sine *sine, double time, double span, double *series, int n)
{
  double t = time - sine->start, angle = sine->phase + t * (sine->omega + t * sine->sweep / 2);
  double a = span * (sine->omega + t * sine->sweep), b = span * span * sine->sweep;
  double real = sine->amplitude * cos(angle), imaginary = sine->amplitude * sin(angle);
  double real_before = 0, imaginary_before = 0;

  if (b == 0) {
    add_steady_sine(imaginary, a * real, a * a, series, n);
    return;
  }
  for (int k = 0; k < n; k++) {
    double inverse = lash_inverses[k];
    double next_real = -(a * inverse) * imaginary - (b * inverse) * imaginary_before;
    double next_imaginary = (a * inverse) * real + (b * inverse) * real_before;

    series[k] += imaginary;
    real_before = real;
    imaginary_before = imaginary;
    real = next_real;
    imaginary = next_imaginary;
  }
}

static const Table *table_at(const LashWaveform *waveform, guint index)
{
  return &g_array_index(waveform->tables, Table, index);
}

static const Sine *sine_at(const LashWaveform *waveform, guint index)
{
  return &g_array_index(waveform->sines, Sine, index);
}

static const Noise *noise_at(const LashWaveform *waveform, guint index)
{
  return &g_array_index(waveform->noises, Noise, index);
}

static double tick(const Noise *noise, double number)
{
  return noise->start + number * noise->period;
}

/* The number of the last tick that has been passed; −1 before the first. */
static double last_tick(const Noise *noise, double time)
{
  double number = floor((time - noise->start) / noise->period);

  return fmax(-1, number + (time >= tick(noise, number + 1)) - (time < tick(noise, number)));
}

static double noise_value(const Noise *noise, double time)
{
  double number = last_tick(noise, time);

  return number < 0 ? 0 : noise->rms * lash_gaussian(noise->seed, (guint64)fmin(number, 0x1p63));
}

LashWaveTerms lash_waveform_terms(const LashWaveform *waveform)
{
  return (LashWaveTerms){waveform->constant,
                         waveform->slope,
                         (const Table *)waveform->tables->data,
                         (int)waveform->tables->len,
                         (const Sine *)waveform->sines->data,
                         (int)waveform->sines->len,
                         (int)waveform->noises->len};
}

static bool sounds(const Sine *sine, double time)
{
  return time >= sine->start && time < sine->end;
}

void lash_waveform_expand(const LashWaveform *waveform, double piece, double time, double span, double *series, int n)
{
  if (n > 3)
    memset(series, 0, n * sizeof(double));
  series[0] = waveform->constant + waveform->slope * time;
  for (int k = 1; k < MIN(n, 3); k++)
    series[k] = k == 1 ? waveform->slope * span : 0;
  for (guint i = 0; i < waveform->noises->len; i++)
    series[0] += noise_value(noise_at(waveform, i), piece);
  for (guint i = 0; i < waveform->tables->len; i++)
    expand_table(table_at(waveform, i), piece, time, span, series, n);
  for (guint i = 0; i < waveform->sines->len; i++) {
    if (sounds(sine_at(waveform, i), piece))
      expand_sine(sine_at(waveform, i), time, span, series, n);
  }
}

double lash_waveform_value(const LashWaveform *waveform, double time)
{
  double value;

  lash_waveform_expand(waveform, time, time, 1, &value, 1);
  return value;
}

double lash_waveform_next_break(const LashWaveform *waveform, double time)
{
  double next = INFINITY;

  for (guint i = 0; i < waveform->tables->len; i++)
    next = fmin(next, locate(table_at(waveform, i), time).end);
  for (guint i = 0; i < waveform->sines->len; i++) {
    const Sine *sine = sine_at(waveform, i);

    if (time < sine->end)
      next = fmin(next, time < sine->start ? sine->start : sine->end);
  }
  for (guint i = 0; i < waveform->noises->len; i++)
    next = fmin(next, tick(noise_at(waveform, i), last_tick(noise_at(waveform, i), time) + 1));
  /* A period below the resolution of the clock must still not send a run backwards. */
  return next > time ? next : nextafter(time, INFINITY);
}

double lash_waveform_rate(const LashWaveform *waveform, double time)
{
  double rate = 0;

  for (guint i = 0; i < waveform->sines->len; i++) {
    const Sine *sine = sine_at(waveform, i);

    if (sounds(sine, time))
      rate = MAX(rate, sine->sweep == 0
                           ? fabs(sine->omega)
                           : fabs(sine->omega + (time - sine->start) * sine->sweep) + 4 * sqrt(fabs(sine->sweep)));
  }
  return rate;
}

int lash_waveform_degree(const LashWaveform *waveform)
{
  int degree = waveform->slope != 0;

  for (guint i = 0; i < waveform->tables->len; i++) {
    const Table *table = table_at(waveform, i);

    degree = MAX(degree, table->curvatures != NULL ? 3 : table->n > 1);
  }
  return degree;
}

double lash_waveform_period(const LashWaveform *waveform)
{
  double period = 0;

  for (guint i = 0; i < waveform->tables->len; i++)
    period = fmax(period, table_at(waveform, i)->period);
  for (guint i = 0; i < waveform->sines->len; i++) {
    const Sine *sine = sine_at(waveform, i);

    if (isinf(sine->end) && sine->omega != 0)
      period = fmax(period, 2 * G_PI / fabs(sine->omega));
  }
  return period;
}

double lash_waveform_size(const LashWaveform *waveform)
{
  double size = fabs(waveform->constant) + fabs(waveform->slope);

  for (guint i = 0; i < waveform->tables->len; i++) {
    const Table *table = table_at(waveform, i);
    double largest = 0;

    for (int k = 0; k < table->n; k++)
      largest = fmax(largest, fabs(table->values[k]));
    size += largest;
  }
  for (guint i = 0; i < waveform->sines->len; i++)
    size += fabs(sine_at(waveform, i)->amplitude);
  for (guint i = 0; i < waveform->noises->len; i++)
    size += 3 * fabs(noise_at(waveform, i)->rms);
  return size;
}

/* Lowers *first to this instant, if the waveform jumps there. */
static void test_jump(const LashWaveform *waveform, double time, double tolerance, double *first)
{
  double before;

  if (time <= 0 || time >= *first)
    return;
  lash_waveform_expand(waveform, nextafter(time, 0), time, 1, &before, 1);
  if (fabs(lash_waveform_value(waveform, time) - before) > tolerance)
    *first = time;
}

bool lash_waveform_jumps(const LashWaveform *waveform, double *time)
{
  double tolerance = JUMP_ROUNDING * lash_waveform_size(waveform), first = INFINITY;

  for (guint i = 0; i < waveform->tables->len; i++) {
    const Table *table = table_at(waveform, i);
    double round = table->period > 0 ? fmax(0, floor(-instant(table, 0, 0) / table->period)) : 0;

    test_jump(waveform, table->start, tolerance, &first);
    for (int k = 0; k < table->n; k++) {
      if (k == table->n - 1 || width(table, k) == 0) {
        test_jump(waveform, instant(table, round, k), tolerance, &first);
        test_jump(waveform, instant(table, round + 1, k), tolerance, &first);
      }
    }
  }
  for (guint i = 0; i < waveform->sines->len; i++) {
    test_jump(waveform, sine_at(waveform, i)->start, tolerance, &first);
    test_jump(waveform, sine_at(waveform, i)->end, tolerance, &first);
  }
  for (guint i = 0; i < waveform->noises->len; i++)
    test_jump(waveform, tick(noise_at(waveform, i), last_tick(noise_at(waveform, i), 0) + 1), tolerance, &first);
  if (time != NULL)
    *time = first;
  return isfinite(first);
}
