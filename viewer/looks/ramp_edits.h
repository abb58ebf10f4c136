// Edits that keep a ramp's stops in order.
#pragma once

#include "glimmer/scene/color_ramp.h"

namespace glimmer::viewer {

/// The new stop has what the ramp had there. Returns its index, or kNone if the ramp is full.
uint32_t add_stop(ColorRamp& ramp, float position);

/// It may pass others. Returns its new index.
uint32_t move_stop(ColorRamp& ramp, uint32_t index, float position);

void remove_stop(ColorRamp& ramp, uint32_t index);

}  // namespace glimmer::viewer
