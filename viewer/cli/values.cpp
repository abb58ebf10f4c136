#include "viewer/cli/values.h"

#include <algorithm>
#include <charconv>
#include <optional>

#include <fmt/format.h>

#include "glimmer/io/text.h"
#include "glimmer/scene/settings.h"
#include "glimmer/scene/sun_position.h"
#include "viewer/cli/command.h"

namespace glimmer::viewer {
namespace {

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (size_t start = 0; start <= text.size();) {
    const size_t end = std::min(text.find(separator, start), text.size());
    parts.push_back(text.substr(start, end - start));
    start = end + 1;
  }
  return parts;
}

template <class Number>
std::optional<Number> read_number(std::string_view text, Number lowest, Number highest) {
  while (text.starts_with(' ')) text.remove_prefix(1);
  const std::optional<Number> value = glimmer::parse_number<Number>(text);
  return value && *value >= lowest && *value <= highest ? value : std::nullopt;
}

/// Empty unless every part is a number in range.
template <class Number>
std::vector<Number> read_numbers(std::string_view text, char separator, Number lowest, Number highest) {
  std::vector<Number> numbers;
  for (const std::string_view part : split(text, separator)) {
    const std::optional<Number> number = read_number(part, lowest, highest);
    if (!number) return {};
    numbers.push_back(*number);
  }
  return numbers;
}

template <class Number>
glm::vec<3, Number> read_triple(std::string_view text, Number lowest, Number highest) {
  const std::vector<Number> numbers = read_numbers(text, ',', lowest, highest);
  if (numbers.size() == 3) return {numbers[0], numbers[1], numbers[2]};
  throw UsageError(
      fmt::format("expected three numbers from {:g} to {:g}, separated by commas", lowest, highest));
}

}  // namespace

std::string parse_name(const std::string& text) {
  if (text.empty()) throw UsageError("expected a name");
  return text;
}

uint32_t parse_count(std::string_view text, uint32_t lowest, uint32_t highest) {
  if (const auto count = read_number(text, lowest, highest)) return *count;
  throw UsageError(fmt::format("expected a whole number from {} to {}", lowest, highest));
}

float parse_number(std::string_view text, float lowest, float highest) {
  if (const auto number = read_number(text, lowest, highest)) return *number;
  throw UsageError(fmt::format("expected a number from {:g} to {:g}", lowest, highest));
}

Vec3 parse_triple(std::string_view text, float lowest, float highest) {
  return read_triple(text, lowest, highest);
}

DVec3 parse_point(std::string_view text, double reach) { return read_triple(text, -reach, reach); }

Vec3 parse_hex_color(std::string_view text) {
  const std::optional<Vec3> encoded = glimmer::parse_hex_color(text);
  if (!encoded) throw UsageError("expected # and six hexadecimal digits");
  return srgb_to_linear(*encoded);
}

ImageSize parse_size(std::string_view text) {
  const std::vector<uint32_t> sides = read_numbers(text, 'x', 1u, kMaxImageSide);
  if (sides.size() == 2) return {sides[0], sides[1]};
  throw UsageError(fmt::format("expected a size such as 1920x1080, each side from 1 to {}", kMaxImageSide));
}

glm::uvec4 parse_rectangle(std::string_view text) {
  if (std::ranges::count(text, ',') != 3) throw UsageError("expected X,Y,W,H in pixels");
  glm::uvec4 rectangle;
  for (int index = 0; index < 4; ++index) {
    const size_t end = std::min(text.find(','), text.size());
    rectangle[index] = parse_count(trim(text.substr(0, end)), index < 2 ? 0 : 1, kMaxImageSide);
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  return rectangle;
}

SunClock parse_sun_clock(std::string_view text) {
  const size_t first = text.find(',');
  const size_t last = text.rfind(',');
  const std::string_view when = trim(text.substr(last + 1));
  const bool is_utc = when.size() == 17 && when.back() == 'Z';
  const bool has_offset = when.size() == 22 && (when[16] == '+' || when[16] == '-');
  if (first == last || !(is_utc || has_offset))
    throw UsageError(
        "expected a latitude, a longitude and a time, such as 48.86,2.35,2026-06-21T19:30+02:00");
  const auto field = [&](size_t start, size_t length, uint32_t highest) {
    return parse_count(when.substr(start, length), 0, highest);
  };
  const auto hours = [&](size_t start, uint32_t highest) {
    return field(start, 2, highest) + field(start + 3, 2, 59) / 60.0f;
  };
  const SunClock clock{parse_number(trim(text.substr(0, first)), -90.0f, 90.0f),
                       parse_number(trim(text.substr(first + 1, last - first - 1)), -180.0f, 180.0f),
                       {field(0, 4, SunClock::kLastYear), field(5, 2, 12), field(8, 2, 31)},
                       hours(11, 23),
                       is_utc ? 0.0f : (when[16] == '-' ? -1.0f : 1.0f) * hours(17, 14)};
  if (!is_real_date(clock)) throw UsageError("there is no day " + std::string(when.substr(0, 10)));
  return clock;
}

Range parse_range(std::string_view text, uint32_t highest_end) {
  const bool is_open = text.ends_with(':');
  const std::vector<uint32_t> ends =
      read_numbers(text.substr(0, text.size() - is_open), ':', 0u, highest_end);
  if (ends.size() == 1 && ends[0] < highest_end) return {ends[0], is_open ? kNone : ends[0] + 1};
  if (ends.size() == 2 && ends[0] < ends[1] && !is_open) return {ends[0], ends[1]};
  throw UsageError(fmt::format(
      "expected A:B, from A up to but without B, where 0 <= A < B <= {}; A: for all the rest; or A for one",
      highest_end));
}

size_t parse_choice(std::string_view text, std::string_view choices) {
  const std::vector<std::string_view> names = split(choices, '|');
  const auto found = std::ranges::find(names, text);
  if (found == names.end()) throw UsageError(fmt::format("expected one of {}", choices));
  return found - names.begin();
}

}  // namespace glimmer::viewer
