// Amounts of memory, as people write them. The units are powers of 1024.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace glimmer {

/// Such as "512 bytes" or "1.5 GiB".
std::string format_bytes(size_t bytes);

/// Reads a positive number and a unit, K, M, G or T, which may end in B or iB: "1.5G", "800MiB".
std::optional<size_t> parse_bytes(std::string_view text);

}  // namespace glimmer
