#pragma once

#include <cstdint>

namespace glimmer::viewer {

/// Of frames or samples, which are counted from 0. It stops just before `end`.
struct Range {
  uint32_t first = 0;
  uint32_t end = 0;

  bool operator==(const Range&) const = default;

  uint32_t size() const { return end - first; }
};

}  // namespace glimmer::viewer
