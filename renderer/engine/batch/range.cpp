#include "glimmer/engine/batch/range.h"

#include <fmt/format.h>

#include "glimmer/io/text.h"

namespace glimmer {

Ranges tidy_ranges(Ranges ranges) {
  std::ranges::sort(ranges, {}, &Range::first);
  Ranges tidy;
  for (const Range range : ranges) {
    if (!tidy.empty() && tidy.back().end == range.first) {
      tidy.back().end = range.end;
    } else if (range.size() > 0) {
      tidy.push_back(range);
    }
  }
  return tidy;
}

std::string format_ranges(const Ranges& ranges) {
  std::string text;
  for (const Range range : ranges)
    text += fmt::format("{}{}:{}", text.empty() ? "" : ",", range.first, range.end);
  return text;
}

Ranges read_ranges(std::string_view text, uint32_t limit) {
  const auto take_number = [&](char separator) {
    const std::string_view digits = text.substr(0, text.find(separator));
    text.remove_prefix(std::min(digits.size() + 1, text.size()));
    return parse_number<uint32_t>(digits).value_or(UINT32_MAX);
  };
  Ranges ranges;
  while (!text.empty()) {
    const Range range{take_number(':'), take_number(',')};
    if (range.first >= range.end || range.end > limit) return {};
    if (!ranges.empty() && range.first < ranges.back().end) return {};
    ranges.push_back(range);
  }
  return ranges;
}

}  // namespace glimmer
