#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace glimmer::gltf {

inline bool is_data_uri(std::string_view uri) { return uri.starts_with("data:"); }

/// The bytes that a data URI holds, or nothing if it is malformed.
std::optional<std::string> decode_data_uri(std::string_view uri);

/// A percent sign that starts no escape stands for itself.
std::string percent_decoded(std::string_view uri);

}  // namespace glimmer::gltf
