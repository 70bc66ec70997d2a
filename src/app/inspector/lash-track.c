#include "app/inspector/lash-track.h"

#include "base/lash-number.h"

#include <math.h>

#define DIGITS 3
#define LINEAR_STEPS 200

static LashTrack track_round(const LashMeasure *measure, double value)
{
  if (isnan(value) || value == 0) {
    double size = measure == &lash_length ? 0.01 : 1;
    return (LashTrack){-size, size};
  }
  if (value < 0)
    return (LashTrack){3 * value, -value};
  if (measure == &lash_number && value >= 2 && value == floor(value))
    return (LashTrack){fmax(1, floor(value / 4)), 4 * value, .whole = true};
  return (LashTrack){value / 10, value * 10};
}

LashTrack lash_track_for(const LashParamInfo *info, const LashMeasure *measure, double value)
{
  if (info->high <= info->low)
    return track_round(measure, value);

  LashTrack track = {info->low, info->high};
  track.from_zero = track.low > 0 && (info->range == LASH_RANGE_NOT_NEGATIVE || info->range == LASH_RANGE_ANY);
  if (isnan(value) || lash_track_holds(track, value))
    return track;
  if (track.low > 0 && value > 0) {
    track.low = fmin(track.low, value / 10);
    track.high = fmax(track.high, value * 10);
    return track;
  }
  double size = 2 * fabs(value);
  return (LashTrack){value < 0 || track.low < 0 ? -size : 0, size};
}

bool lash_track_holds(LashTrack track, double value)
{
  return (value >= track.low && value <= track.high) || (track.from_zero && value == 0);
}

double lash_track_position(LashTrack track, double value)
{
  if (isnan(value) || value <= track.low)
    return 0;
  double position = track.low > 0 ? log(value / track.low) / log(track.high / track.low)
                                  : (value - track.low) / (track.high - track.low);
  return fmin(position, 1);
}

double lash_track_value(LashTrack track, double position)
{
  if (track.from_zero && position == 0)
    return 0;
  if (track.low > 0) {
    double value = track.low * pow(track.high / track.low, position);
    return track.whole ? round(value) : lash_number_round(value, DIGITS);
  }
  double step = pow(10, floor(log10((track.high - track.low) / LINEAR_STEPS)));
  double steps = round((track.low + position * (track.high - track.low)) / step);
  return steps == 0 ? 0 : steps * step;
}
