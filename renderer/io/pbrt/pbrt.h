#pragma once

#include "glimmer/io/import/import.h"

namespace glimmer {

/// A pbrt-v4 scene. Its text becomes statements, those a Description, and that the scene.
void read_pbrt(std::string_view text, Import& import);

}  // namespace glimmer
