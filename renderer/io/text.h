// Scanning text formats, and quoting from them in messages. Nothing here depends on the locale.
#pragma once

#include <algorithm>
#include <bit>
#include <charconv>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "glimmer/math/vector.h"

namespace glimmer {

constexpr bool is_space(char letter) { return letter == ' ' || (letter >= '\t' && letter <= '\r'); }

std::string_view trim(std::string_view text);
std::string_view without_byte_order_mark(std::string_view text);
std::string ascii_lowercase(std::string text);
bool equals_in_any_case(std::string_view a, std::string_view b);

/// Removes the first line from `text` and returns it without its ending: LF, CRLF or CR.
std::string_view take_line(std::string_view& text);

/// Removes the first word from `text` and returns it. It is empty if only space was left.
inline std::string_view take_word(std::string_view& text) {
  const auto first = std::find_if_not(text.begin(), text.end(), [](char letter) { return is_space(letter); });
  const auto last = std::find_if(first, text.end(), [](char letter) { return is_space(letter); });
  text = {last, text.end()};
  return {first, last};
}

/// Returns nothing unless the whole of `word` is a number that fits the type.
template <class Number>
std::optional<Number> parse_number(std::string_view word) {
  if (word.starts_with('+')) word.remove_prefix(1);
  Number number{};
  const auto [stop, error] = std::from_chars(word.data(), word.data() + word.size(), number);
  if (error != std::errc() || stop != word.data() + word.size()) return std::nullopt;
  return number;
}

/// The three values of "#RRGGBB", from 0 to 1, and still in sRGB.
std::optional<Vec3> parse_hex_color(std::string_view text);

/// "line N", for the line of `text` on which `part`, a view into it, begins.
std::string line_of(std::string_view part, std::string_view text);

/// Text from a file, quoted and cut to a length that suits a message.
std::string excerpt(std::string_view text);

/// Replaces line breaks and other control characters, which would garble a terminal, with spaces.
std::string single_line(std::string_view text);

/// "0.4 s", "12 s", "3 min 20 s" or "2 h 5 min".
std::string format_duration(double seconds);

/// A hint for the end of a message: "; the nearest is 'name'". It is empty if there are no candidates.
std::string nearest_spelling(std::string_view wrong, std::span<const std::string_view> candidates);

/// The parts of "one|two|three".
std::vector<std::string_view> split_choices(std::string_view choices);

constexpr bool continues_utf8(char byte) { return (byte & 0xC0) == 0x80; }

/// The length of the well-formed UTF-8 sequence that `text` starts with, or 0. `text` must not be empty.
constexpr size_t utf8_sequence_length(std::string_view text) {
  const auto first = static_cast<uint8_t>(text[0]);
  const size_t length = std::countl_one(first);
  if (length == 0) return 1;
  if (length == 1 || length > 4 || length > text.size()) return 0;
  uint32_t code = first & (0x7Fu >> length);
  for (const char next : text.substr(1, length - 1)) {
    if (!continues_utf8(next)) return 0;
    code = code << 6 | (next & 0x3F);
  }
  const uint32_t least = length == 2 ? 0x80u : 1u << (5 * length - 4);  // A lower code has a shorter form.
  const bool is_surrogate = code >= 0xD800 && code < 0xE000;
  return code >= least && code <= 0x10FFFF && !is_surrogate ? length : 0;
}

/// JSON and the window need UTF-8, which the names of files and in old files need not be. Bytes that do not
/// fit are taken to be Latin-1.
std::string as_utf8(std::string_view text);

}  // namespace glimmer
