#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace glimmer {

/// Of frames or samples, which are counted from 0. It stops just before `end`.
struct Range {
  uint32_t first = 0;
  uint32_t end = 0;

  bool operator==(const Range&) const = default;

  uint32_t size() const { return end - first; }
};

using Ranges = std::vector<Range>;

/// In order, without empty ones, and with neighbours joined. They must not overlap.
Ranges tidy_ranges(Ranges ranges);

/// "0:64,128:192".
std::string format_ranges(const Ranges& ranges);

/// The reverse. Empty unless the ranges are in order, and none is empty, overlaps or ends past `limit`.
Ranges read_ranges(std::string_view text, uint32_t limit);

}  // namespace glimmer
