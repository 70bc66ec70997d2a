/* A frequency response as a Bode plot. */
#pragma once

#include "analysis/lash-response.h"
#include "draw/charts/lash-chart.h"

/* The phase runs on past ±180°, without jumps. NULL if the signal doesn't respond at all. */
LashChart *lash_bode_chart_new(const LashResponse *response, const LashResponsePlan *plan);
/* Where its first few peaks are, in words; empty if it has none. */
char *lash_bode_chart_describe_peaks(const LashResponse *response);
