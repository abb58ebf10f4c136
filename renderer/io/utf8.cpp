#include "glimmer/io/utf8.h"

#include <algorithm>

#include <fmt/core.h>

namespace glimmer {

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

std::string percent_encoded(std::string_view bytes) {
  std::string text;
  for (const char letter : bytes) {
    const auto byte = static_cast<uint8_t>(letter);
    const bool is_plain = byte > ' ' && byte < 0x7F && letter != '%';
    text += is_plain ? std::string(1, letter) : fmt::format("%{:02X}", byte);
  }
  return text;
}

}  // namespace glimmer
