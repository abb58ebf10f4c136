#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace glimmer {

std::string encode_base64(std::string_view bytes);

/// Passes over space, and needs no padding. Nothing if there is any other letter that is not a digit.
std::optional<std::string> decode_base64(std::string_view text);

}  // namespace glimmer
