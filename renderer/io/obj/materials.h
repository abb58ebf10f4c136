#pragma once

#include "glimmer/io/obj/parser.h"

namespace glimmer::obj {

/// Adds the materials that the model uses, and returns the index of each part's.
std::vector<uint32_t> add_materials(const Model& model, Import& import);

}  // namespace glimmer::obj
