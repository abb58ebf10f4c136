#include "glimmer/io/encodings.h"

#include <array>
#include <charconv>
#include <cstdint>

#include <fmt/format.h>

#include "glimmer/io/text.h"

namespace glimmer {
namespace {

constexpr std::string_view kAlphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
constexpr uint8_t kNoDigit = 0xFF;

constexpr std::array<uint8_t, 256> kDigitOfLetter = [] {
  std::array<uint8_t, 256> digits{};
  digits.fill(kNoDigit);
  for (size_t digit = 0; digit < kAlphabet.size(); ++digit)
    digits[static_cast<uint8_t>(kAlphabet[digit])] = digit;
  return digits;
}();

}  // namespace

std::string encode_base64(std::string_view bytes) {
  std::string text;
  uint32_t bits = 0;
  int bit_count = 0;
  for (const char byte : bytes) {
    bits = bits << 8 | static_cast<uint8_t>(byte);
    for (bit_count += 8; bit_count >= 6; bit_count -= 6) text += kAlphabet[(bits >> (bit_count - 6)) & 63];
  }
  if (bit_count > 0) text += kAlphabet[(bits << (6 - bit_count)) & 63];
  text.append((4 - text.size() % 4) % 4, '=');
  return text;
}

std::optional<std::string> decode_base64(std::string_view text) {
  std::string bytes;
  bytes.reserve(text.size() / 4 * 3 + 2);
  uint32_t bits = 0;
  int bit_count = 0;
  for (const char letter : text.substr(0, text.find('='))) {
    const uint8_t digit = kDigitOfLetter[static_cast<uint8_t>(letter)];
    if (digit == kNoDigit) {
      if (is_space(letter)) continue;
      return std::nullopt;
    }
    bits = bits << 6 | digit;
    bit_count += 6;
    if (bit_count < 8) continue;
    bit_count -= 8;
    bytes += static_cast<char>(bits >> bit_count);
  }
  return bytes;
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

std::string percent_decoded(std::string_view uri) {
  std::string decoded;
  while (!uri.empty()) {
    uint8_t byte = 0;
    const bool is_escape = uri.size() >= 3 && uri[0] == '%' &&
                           std::from_chars(&uri[1], uri.data() + 3, byte, 16).ptr == uri.data() + 3;
    decoded += is_escape ? static_cast<char>(byte) : uri[0];
    uri.remove_prefix(is_escape ? 3 : 1);
  }
  return decoded;
}

std::optional<std::string> decode_data_uri(std::string_view uri) {
  const size_t comma = uri.find(',');
  if (comma == std::string_view::npos) return std::nullopt;
  const std::string_view content = uri.substr(comma + 1);
  return uri.substr(0, comma).ends_with(";base64") ? decode_base64(content) : percent_decoded(content);
}

}  // namespace glimmer
