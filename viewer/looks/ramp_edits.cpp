#include "viewer/looks/ramp_edits.h"

#include <algorithm>

namespace glimmer::viewer {

uint32_t add_stop(ColorRamp& ramp, float position) {
  if (ramp.count == ColorRamp::kMostStops) return kNone;
  ramp.stops[ramp.count] = ramp.at(position);
  return move_stop(ramp, ramp.count++, position);
}

uint32_t move_stop(ColorRamp& ramp, uint32_t index, float position) {
  auto& stops = ramp.stops;
  position = stops[index].position = saturate(position);
  for (; index > 0 && stops[index - 1].position > position; --index)
    std::swap(stops[index - 1], stops[index]);
  for (; index + 1 < ramp.count && stops[index + 1].position < position; ++index)
    std::swap(stops[index], stops[index + 1]);
  return index;
}

void remove_stop(ColorRamp& ramp, uint32_t index) {
  std::shift_left(ramp.stops.begin() + index, ramp.stops.begin() + ramp.count, 1);
  ramp.stops[--ramp.count] = {};
}

}  // namespace glimmer::viewer
