#pragma once

#include <bit>
#include <cstdint>
#include <string>
#include <string_view>

namespace glimmer {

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
  const uint32_t least = length == 2 ? 0x80u : 1u << (5 * length - 4);  // Any less has a shorter form.
  const bool is_surrogate = code >= 0xD800 && code < 0xE000;
  return code >= least && code <= 0x10FFFF && !is_surrogate ? length : 0;
}

/// JSON and the window need UTF-8, which the names of files and in old files need not be. Bytes that do not
/// fit are taken to be Latin-1.
std::string as_utf8(std::string_view text);

/// Any bytes as printable ASCII, escaped as in the path of a URI.
std::string percent_encoded(std::string_view bytes);

}  // namespace glimmer
