#include "glimmer/io/text.h"

#include "glimmer/io/utf8.h"

namespace glimmer {
namespace {

char to_lowercase(char letter) { return letter >= 'A' && letter <= 'Z' ? letter + ('a' - 'A') : letter; }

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

}  // namespace glimmer
