// Results for other programs to read.
#pragma once

#include <string>
#include <variant>
#include <vector>

#include "glimmer/math/bounds.h"

namespace glimmer::viewer {

struct ReportField {
  std::string name;
  std::variant<uint64_t, double, std::string, std::vector<std::string>, Bounds> value;
};

using Report = std::vector<ReportField>;

/// One object, with the fields in order. Bytes that are not UTF-8 become U+FFFD, and empty bounds null.
std::string to_json(const Report& report);

}  // namespace glimmer::viewer
