#pragma once

#include <iosfwd>
#include <span>

#include <sys/types.h>

namespace glimmer::test {

/// What a process holds, as the system sees it.
struct Footprint {
  double host_mb = 0.0;
  double gpu_mb = 0.0;  ///< It is 0 without a GPU.
  double threads = 0.0;
  double open_files = 0.0;
};

/// The least of several looks, so that what is just being let go does not count.
Footprint measure_footprint(pid_t process);

/// From the middle third of the series to the last, by their medians. In the first third, caches fill.
Footprint growth_in(std::span<const Footprint> series);

std::ostream& operator<<(std::ostream& stream, const Footprint& footprint);

}  // namespace glimmer::test
