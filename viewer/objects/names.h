// Searching for names, and making them unique.
#pragma once

#include <algorithm>
#include <string>
#include <string_view>

namespace glimmer::viewer {

/// Only the case of ASCII letters is ignored.
inline bool contains_ignoring_case(std::string_view name, std::string_view part) {
  const auto lower = [](char c) { return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c; };
  return part.empty() || !std::ranges::search(name, part, {}, lower, lower).empty();
}

/// The first of "stem", "stem 2", "stem 3" and so on that is not taken.
template <class IsTaken>
std::string first_free_name(const std::string& stem, const IsTaken& is_taken) {
  std::string name = stem;
  for (int number = 2; is_taken(name); ++number) name = stem + " " + std::to_string(number);
  return name;
}

}  // namespace glimmer::viewer
