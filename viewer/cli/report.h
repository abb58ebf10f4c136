// Results for other programs to read.
#pragma once

#include <string>
#include <variant>
#include <vector>

#include "glimmer/math/bounds.h"
#include "glimmer/math/precise_transform.h"

namespace glimmer::viewer {

/// A clip or a camera path.
struct TimedItem {
  std::string name;
  float seconds = 0.0f;
  bool plays = false;
};

struct StatedBounds {
  Bounds relative;
  DVec3 origin{0.0};
};

struct ReportField {
  std::string name;
  std::variant<uint64_t, double, std::string, std::vector<std::string>, std::vector<TimedItem>, StatedBounds>
      value;
};

using Report = std::vector<ReportField>;

/// One object, with the fields in order. Bytes that are not UTF-8 become U+FFFD, and empty bounds null.
std::string to_json(const Report& report);

}  // namespace glimmer::viewer
