#pragma once

#include "glimmer/io/obj/parser.h"

namespace glimmer::obj {

/// Gives normals to the faces that have a smoothing group instead. Faces of one group share the normal at a
/// vertex, whatever their parts.
void apply_smoothing_groups(Model& model);

}  // namespace glimmer::obj
