#pragma once

#include "glimmer/io/json/json_view.h"

namespace glimmer::gltf {

/// The content of a buffer view that has this EXT_ or KHR_meshopt_compression object. Throws FileError.
std::string decode_meshopt(const JsonView& compression, std::string_view compressed);

}  // namespace glimmer::gltf
