#pragma once

#include "glimmer/io/gltf/document.h"

namespace glimmer::gltf {

/// An accessor's elements, whatever its component type and layout. It must have from `fewest` to `most`
/// components; those that it lacks are taken from (0, 0, 0, 1).
std::vector<Vec4> read_vectors(const Document& document, int accessor, int fewest, int most);

std::vector<uint32_t> read_indices(const Document& document, int accessor);

}  // namespace glimmer::gltf
