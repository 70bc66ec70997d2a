/* Takes one metric as a run goes by. Extrema, integrals and crossings come from the steps' polynomials. */
#pragma once

#include "analysis/lash-metric.h"
#include "analysis/lash-walk.h"

/* The stretch of the run that counts. */
typedef struct {
  double from, to;
  double period; /* Of the drive, or 0. */
  bool carried;  /* The run goes on from another, so a flank that touches at its start has not just been struck. */
} LashMeterWindow;

typedef struct LashMeter LashMeter;

/* How many multiples of the period, which is above 0, lie in the window. */
double lash_meter_window_count_periods(const LashMeterWindow *window);

LashMeter *lash_meter_new(const LashMetric *metric, const LashMeterWindow *window);
void lash_meter_free(LashMeter *meter);

/* To be called after each step, until the run covers the window's end. */
void lash_meter_visit(LashMeter *meter, LashRun *run);
/* Ends a pass through the run. Returns whether the meter needs to see the same run once more, as a settling time does:
 * only the end tells what the signal settles to. Further passes don't change what is finished. */
bool lash_meter_end_pass(LashMeter *meter);
/* A strobe has a value for each period in the window; any other metric has the same one for all. */
double lash_meter_value(const LashMeter *meter, int period);
