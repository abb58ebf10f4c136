#include "glimmer/device/byte_size.h"

#include <cctype>
#include <charconv>
#include <cmath>

#include <fmt/format.h>

namespace glimmer {
namespace {

constexpr std::string_view kUnitLetters = "KMGT";

double bytes_in_unit(size_t unit) { return std::pow(1024.0, unit + 1); }

}  // namespace

std::string format_bytes(size_t bytes) {
  const auto amount = static_cast<double>(bytes);
  for (size_t unit = kUnitLetters.size(); unit-- > 0;) {
    if (amount >= bytes_in_unit(unit))
      return fmt::format("{:.1f} {}iB", amount / bytes_in_unit(unit), kUnitLetters[unit]);
  }
  return fmt::format("{} bytes", bytes);
}

std::optional<size_t> parse_bytes(std::string_view text) {
  double number = 0.0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  text.remove_prefix(end - text.data());
  if (error != std::errc() || text.empty()) return std::nullopt;

  const auto letter = static_cast<char>(std::toupper(static_cast<unsigned char>(text.front())));
  const size_t unit = kUnitLetters.find(letter);
  const std::string_view ending = text.substr(1);
  if (unit == std::string_view::npos || !(ending.empty() || ending == "B" || ending == "iB"))
    return std::nullopt;
  const double bytes = number * bytes_in_unit(unit);
  if (!(bytes >= 1.0 && bytes < 0x1p63)) return std::nullopt;
  return static_cast<size_t>(bytes);
}

}  // namespace glimmer
