#pragma once

#include "glimmer/io/glimmer/source.h"

namespace glimmer::native {

/// The tree that gives this scene from those sources, with absolute paths. Throws std::invalid_argument if an
/// index in the scene refers to nothing.
Description describe_scene(const Scene& scene, const Provenance& provenance);

}  // namespace glimmer::native
