#pragma once

#include "glimmer/scene/environment.h"

namespace glimmer {

/// Whether the calendar has the clock's day.
bool is_real_date(const SunClock& clock);

/// `day` with the sun where it stands at that place and time, if -z is north. At night it is at the lowest
/// elevation that daylight has.
Daylight with_sun_at(Daylight day, const SunClock& clock);

}  // namespace glimmer
