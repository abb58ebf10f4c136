#pragma once

#include <span>

#include "glimmer/io/obj/parser.h"

namespace glimmer::obj {

/// Adds the materials that the model uses, and returns the index of each part's. Each part has a mesh.
std::vector<uint32_t> add_materials(const Model& model, std::span<const Mesh> meshes, Import& import);

}  // namespace glimmer::obj
