#pragma once

#include "glimmer/accel/motion.h"

namespace glimmer {

/// What the caller says about an instance.
struct Placement {
  Transform to_world;
  uint32_t geometry = 0;
  bool filtered = false;
  bool hidden = false;  ///< No ray hits it, but it keeps its number.
  KeyRange keys;
  bool is_medium = false;  ///< No ray hits it, but find_medium() finds it.

  bool operator==(const Placement&) const = default;
};

}  // namespace glimmer
