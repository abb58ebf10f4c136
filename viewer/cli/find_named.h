#pragma once

#include <stdexcept>
#include <string>

#include "glimmer/io/text.h"
#include "glimmer/math/portable.h"

namespace glimmer::viewer {

/// The index of the item that has this name or, failing that, this number. Throws std::invalid_argument,
/// naming the choices. `kind` is such as "camera".
template <class Items>
uint32_t find_named(const Items& items, const std::string& wanted, const std::string& kind) {
  std::string known;
  for (uint32_t index = 0; index < items.size(); ++index) {
    if (items[index].name == wanted) return index;
    known += (known.empty() ? "" : ", ") + excerpt(items[index].name);
  }
  const uint32_t number = glimmer::parse_number<uint32_t>(wanted).value_or(kNone);
  if (number < items.size()) return number;
  throw std::invalid_argument("there is no " + kind + " " + excerpt(wanted) + "; it has " +
                              (known.empty() ? "none" : known));
}

}  // namespace glimmer::viewer
