#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

namespace glimmer::bench {

/// A rate is the median of this many warm launches.
inline constexpr uint32_t kLaunchesOnGpu = 21;
inline constexpr uint32_t kLaunchesOnCpu = 3;

inline double median(std::vector<double> values) {
  std::ranges::sort(values);
  return values[values.size() / 2];
}

}  // namespace glimmer::bench
