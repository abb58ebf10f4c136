#pragma once

#include "support/loading.h"

namespace glimmer {

inline std::string glb_bytes(std::string json, std::string binary) {
  json.resize((json.size() + 3) / 4 * 4, ' ');
  binary.resize((binary.size() + 3) / 4 * 4, '\0');
  const auto json_size = static_cast<uint32_t>(json.size());
  const auto binary_size = static_cast<uint32_t>(binary.size());
  return "glTF" + bytes_of(2u, 28u + json_size + binary_size, json_size) + "JSON" + json +
         bytes_of(binary_size, 0x4E4942u) + binary;
}

}  // namespace glimmer
