#include "glimmer/io/gltf/uri.h"

#include <charconv>
#include <cstdint>

#include "glimmer/io/base64.h"

namespace glimmer::gltf {

std::optional<std::string> decode_data_uri(std::string_view uri) {
  const size_t comma = uri.find(',');
  if (comma == std::string_view::npos) return std::nullopt;
  const std::string_view content = uri.substr(comma + 1);
  return uri.substr(0, comma).ends_with(";base64") ? decode_base64(content) : percent_decoded(content);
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

}  // namespace glimmer::gltf
