/* The values along a slider, whose position goes from 0 to 1. */
#pragma once

#include "blocks/lash-kind.h"

typedef struct {
  double low, high; /* Logarithmic if low is above 0. */
  bool from_zero;   /* A logarithmic span whose very start stands for 0. */
  bool whole;       /* Counts, as teeth do. */
} LashSpan;

/* The parameter's usual span, widened to hold the value, which may be NAN. Without a usual span, one round the value.
 */
LashSpan lash_span_for(const LashParamInfo *info, const LashMeasure *measure, double value);
bool lash_span_holds(LashSpan span, double value);
double lash_span_position(LashSpan span, double value);
/* A round value, as one would type it. */
double lash_span_value(LashSpan span, double position);
