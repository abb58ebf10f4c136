#pragma once

#include <filesystem>
#include <string_view>

namespace glimmer::gltf {

struct Chunks {
  std::string_view json;
  std::string_view binary;
};

/// The parts of a GLB file. Any other file is taken to be all JSON. Throws FileError.
Chunks split_into_chunks(std::string_view bytes, const std::filesystem::path& path);

}  // namespace glimmer::gltf
