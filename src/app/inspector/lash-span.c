#include "app/inspector/lash-span.h"

#include "base/lash-number.h"

#include <math.h>

#define DIGITS 3
#define LINEAR_STEPS 200

static LashSpan span_round(const LashMeasure *measure, double value)
{
  if (isnan(value) || value == 0) {
    double size = measure == &lash_length ? 0.01 : 1;
    return (LashSpan){-size, size};
  }
  if (value < 0)
    return (LashSpan){3 * value, -value};
  if (measure == &lash_number && value >= 2 && value == floor(value))
    return (LashSpan){fmax(1, floor(value / 4)), 4 * value, .whole = true};
  return (LashSpan){value / 10, value * 10};
}

LashSpan lash_span_for(const LashParamInfo *info, const LashMeasure *measure, double value)
{
  if (info->high <= info->low)
    return span_round(measure, value);

  LashSpan span = {info->low, info->high};
  span.from_zero = span.low > 0 && (info->range == LASH_RANGE_NOT_NEGATIVE || info->range == LASH_RANGE_ANY);
  if (isnan(value) || lash_span_holds(span, value))
    return span;
  if (span.low > 0 && value > 0) {
    span.low = fmin(span.low, value / 10);
    span.high = fmax(span.high, value * 10);
    return span;
  }
  double size = 2 * fabs(value);
  return (LashSpan){value < 0 || span.low < 0 ? -size : 0, size};
}

bool lash_span_holds(LashSpan span, double value)
{
  return (value >= span.low && value <= span.high) || (span.from_zero && value == 0);
}

double lash_span_position(LashSpan span, double value)
{
  if (isnan(value) || value <= span.low)
    return 0;
  double position =
      span.low > 0 ? log(value / span.low) / log(span.high / span.low) : (value - span.low) / (span.high - span.low);
  return fmin(position, 1);
}

double lash_span_value(LashSpan span, double position)
{
  if (span.from_zero && position == 0)
    return 0;
  if (span.low > 0) {
    double value = span.low * pow(span.high / span.low, position);
    return span.whole ? round(value) : lash_number_round(value, DIGITS);
  }
  double step = pow(10, floor(log10((span.high - span.low) / LINEAR_STEPS)));
  double steps = round((span.low + position * (span.high - span.low)) / step);
  return steps == 0 ? 0 : steps * step;
}
