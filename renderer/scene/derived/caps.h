#pragma once

#include <span>

#include "glimmer/scene/derived/clipping.h"

namespace glimmer {

/// The cross-section of the solid that these meshes bound together, facing the plane's front. Each mesh gets
/// the part that it bounds, with the attributes that it has itself. An open sheet bounds nothing.
std::vector<Mesh> make_caps(std::span<const Mesh* const> meshes, const Plane& plane);

}  // namespace glimmer
