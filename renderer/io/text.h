// Scanning of text formats. Nothing here depends on the locale.
#pragma once

#include <algorithm>
#include <charconv>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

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

/// Nothing, unless the whole of `word` is a number that fits the type.
template <class Number>
std::optional<Number> parse_number(std::string_view word) {
  if (word.starts_with('+')) word.remove_prefix(1);
  Number number{};
  const auto [stop, error] = std::from_chars(word.data(), word.data() + word.size(), number);
  if (error != std::errc() || stop != word.data() + word.size()) return std::nullopt;
  return number;
}

/// "line N", for the line of `text` on which `part`, a view into it, begins.
std::string line_of(std::string_view part, std::string_view text);

/// Text from a file, quoted and cut to a length that suits a message.
std::string excerpt(std::string_view text);

/// Replaces line breaks and other control characters, which would garble a terminal, with spaces.
std::string single_line(std::string_view text);

/// A hint for the end of a message: "; the nearest is 'name'". It is empty if there are no candidates.
std::string nearest_spelling(std::string_view wrong, std::span<const std::string_view> candidates);

/// The parts of "one|two|three".
std::vector<std::string_view> split_choices(std::string_view choices);

}  // namespace glimmer
