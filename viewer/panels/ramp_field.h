#pragma once

#include "glimmer/scene/color_ramp.h"

namespace glimmer::viewer {

/// A bar with a handle for each stop, and the fields of the stop that is chosen. `highest` is the value at
/// the ramp's end.
void ramp_field(ColorRamp& ramp, float highest);

}  // namespace glimmer::viewer
