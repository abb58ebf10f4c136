#include "glimmer/io/text.h"

#include <array>
#include <cmath>
#include <numeric>

#include <fmt/format.h>

namespace glimmer {
namespace {

char to_lowercase(char letter) { return letter >= 'A' && letter <= 'Z' ? letter + ('a' - 'A') : letter; }

/// Twice the Levenshtein distance, ignoring case. A name that contains the other counts as close.
size_t spelling_distance(std::string_view first, std::string_view second) {
  constexpr size_t kLettersCompared = 48;  // Only the ends are compared, since paths differ there.
  constexpr size_t kContained = 5;
  const auto tail = [&](std::string_view text) {
    return ascii_lowercase(std::string(text.substr(text.size() - std::min(text.size(), kLettersCompared))));
  };
  const std::string a = tail(first);
  const std::string b = tail(second);
  std::array<size_t, kLettersCompared + 1> row{};
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    size_t diagonal = row[0]++;
    for (size_t index = 1; index <= b.size(); ++index) {
      const size_t replacing = diagonal + (letter == b[index - 1] ? 0 : 1);
      diagonal = row[index];
      row[index] = std::min({replacing, row[index] + 1, row[index - 1] + 1});
    }
  }
  const bool contained =
      std::min(a.size(), b.size()) > 2 && (a.find(b) != std::string::npos || b.find(a) != std::string::npos);
  return contained ? std::min(2 * row[b.size()], kContained) : 2 * row[b.size()];
}

}  // namespace

std::string_view trim(std::string_view text) {
  while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
  return text;
}

std::string_view without_byte_order_mark(std::string_view text) {
  constexpr std::string_view kMark = "\xEF\xBB\xBF";
  return text.starts_with(kMark) ? text.substr(kMark.size()) : text;
}

std::string ascii_lowercase(std::string text) {
  for (char& letter : text) letter = to_lowercase(letter);
  return text;
}

bool equals_in_any_case(std::string_view a, std::string_view b) {
  return std::ranges::equal(a, b, {}, to_lowercase, to_lowercase);
}

std::string_view take_line(std::string_view& text) {
  const auto last = std::ranges::find_if(text, [](char letter) { return letter == '\n' || letter == '\r'; });
  const std::string_view line(text.begin(), last);
  text.remove_prefix(line.size());
  if (!text.empty()) text.remove_prefix(text.starts_with("\r\n") ? 2 : 1);
  return line;
}

std::optional<Vec3> parse_hex_color(std::string_view text) {
  constexpr size_t kLength = 7;
  uint32_t bits = 0;
  const char* end = text.data() + text.size();
  if (text.size() != kLength || text.front() != '#' ||
      std::from_chars(text.data() + 1, end, bits, 16).ptr != end)
    return std::nullopt;
  return Vec3(UVec3(bits >> 16, bits >> 8, bits) & 255u) / 255.0f;
}

std::string line_of(std::string_view part, std::string_view text) {
  size_t number = 1;
  for (take_line(text); !text.empty() && text.data() <= part.data(); take_line(text)) ++number;
  return "line " + std::to_string(number);
}

std::string excerpt(std::string_view text) {
  constexpr size_t kLongest = 60;
  size_t length = std::min(text.size(), kLongest);
  while (length > 0 && length < text.size() && continues_utf8(text[length])) --length;  // Whole letters only.
  return std::string("'").append(text.substr(0, length)).append(length < text.size() ? "...'" : "'");
}

std::string single_line(std::string_view text) {
  std::string line(trim(text));
  std::ranges::replace_if(line, [](unsigned char letter) { return letter < ' ' || letter == '\x7F'; }, ' ');
  return line;
}

std::string format_duration(double seconds) {
  if (seconds < 9.95) return fmt::format("{:.1f} s", seconds);
  const long long whole = std::llround(seconds);
  if (whole < 60) return fmt::format("{} s", whole);
  if (whole < 3600) return fmt::format("{} min {} s", whole / 60, whole % 60);
  return fmt::format("{} h {} min", whole / 3600, whole / 60 % 60);
}

std::string nearest_spelling(std::string_view wrong, std::span<const std::string_view> candidates) {
  if (candidates.empty()) return "";
  std::pair<size_t, std::string_view> best{SIZE_MAX, ""};
  for (const std::string_view candidate : candidates) {
    best = std::min(best, {spelling_distance(wrong, candidate), candidate});
  }
  return "; the nearest is " + excerpt(best.second);
}

std::vector<std::string_view> split_choices(std::string_view choices) {
  std::vector<std::string_view> names;
  for (size_t start = 0; start < choices.size(); start += names.back().size() + 1) {
    names.push_back(choices.substr(start, choices.find('|', start) - start));
  }
  return names;
}

std::string as_utf8(std::string_view text) {
  std::string result;
  while (!text.empty()) {
    const size_t length = utf8_sequence_length(text);
    const auto first = static_cast<uint8_t>(text[0]);
    result += text.substr(0, length);
    if (length == 0) result += {static_cast<char>(0xC0 | first >> 6), static_cast<char>(first & 0xBF)};
    text.remove_prefix(std::max<size_t>(length, 1));
  }
  return result;
}

}  // namespace glimmer
