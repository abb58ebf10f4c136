// Ways of writing any bytes as printable text.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace glimmer {

std::string encode_base64(std::string_view bytes);

/// Skips white space, and needs no padding. Returns nothing if any other character is not a digit of base64.
std::optional<std::string> decode_base64(std::string_view text);

/// Escapes bytes as the path of a URI does.
std::string percent_encoded(std::string_view bytes);

/// A percent sign that starts no escape is kept as it is.
std::string percent_decoded(std::string_view uri);

inline bool is_data_uri(std::string_view uri) { return uri.starts_with("data:"); }

/// The bytes that a data URI holds, or nothing if it is malformed.
std::optional<std::string> decode_data_uri(std::string_view uri);

}  // namespace glimmer
