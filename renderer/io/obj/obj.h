#pragma once

#include "glimmer/io/import/import.h"

namespace glimmer {

/// A Wavefront OBJ model, with the materials of the MTL files that it names.
void read_obj(std::string_view text, Import& import);

}  // namespace glimmer
