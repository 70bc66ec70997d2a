#include "engine/lash-step.h"

#include <math.h>
#include <string.h>

LashStep *lash_step_new(const LashChannels *channels)
{
  LashStep *step = g_new0(LashStep, 1);

  step->channels = *channels;
  step->frames = g_new0(double, (gsize)LASH_MAX_FRAMES * channels->size);
  step->spread = g_new0(double, channels->balance);
  return step;
}

void lash_step_free(LashStep *step)
{
  g_free(step->frames);
  g_free(step->spread);
  g_free(step);
}

void lash_step_measure(LashStep *step)
{
  double *restrict spread = step->spread;
  int n = step->channels.balance;

  memset(spread, 0, n * sizeof(double));
  for (int k = 1; k < step->n; k++) {
    const double *restrict frame = lash_step_frame(step, k);

    for (int i = 0; i < n; i++)
      spread[i] += fabs(frame[i]);
  }
  lash_step_cut(step, 1);
}

void lash_step_cut(LashStep *step, double reach)
{
  step->reach = reach;
  step->powers[0] = 1;
  for (int k = 1; k < step->n; k++)
    step->powers[k] = step->powers[k - 1] * reach;
}

void lash_step_channel(const LashStep *step, int channel, LashPolynomial *trace)
{
  trace->n = step->n;
  for (int k = 0; k < step->n; k++)
    trace->c[k] = step->powers[k] * lash_step_frame(step, k)[channel];
}

void lash_step_form(const LashStep *step, int link, const LashForm *form, LashPolynomial *trace)
{
  trace->n = step->n;
  for (int k = 0; k < step->n; k++)
    trace->c[k] = step->powers[k] * lash_form_value(form, &step->channels, link, lash_step_frame(step, k), k == 0);
}

void lash_step_rate(const LashStep *step, const LashRows *rows, int row, LashPolynomial *trace)
{
  trace->n = step->n;
  for (int k = 0; k < step->n; k++)
    trace->c[k] = step->powers[k] * lash_rows_dot(rows, row, lash_step_frame(step, k) + step->channels.speed);
}

/* The smallest terms are summed first. Speeds that have been overwritten serve to sum the travel in. */
void lash_step_advance(const LashStep *step, double *restrict values, double *restrict travel, int n_coordinates)
{
  int n = step->channels.rate, speed = step->channels.speed;

  memset(values + speed, 0, n_coordinates * sizeof(double));
  for (int k = step->n - 1; k >= 0; k--) {
    const double *restrict frame = lash_step_frame(step, k);
    double weight = step->powers[k] / (k + 1);

    for (int i = speed; i < speed + n_coordinates; i++)
      values[i] += weight * frame[i];
  }
  for (int i = 0; i < n_coordinates; i++)
    travel[i] += lash_step_duration(step) * values[speed + i];

  memset(values, 0, n * sizeof(double));
  for (int k = step->n - 1; k >= 0; k--) {
    const double *restrict frame = lash_step_frame(step, k);

    for (int i = 0; i < n; i++)
      values[i] += step->powers[k] * frame[i];
  }
}
