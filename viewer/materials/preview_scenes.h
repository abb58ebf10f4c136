// The small scenes that show a material or an environment.
#pragma once

#include "viewer/materials/material_edits.h"

namespace glimmer::viewer {

/// A ball on a tiled floor, large enough to show the material's pattern. A medium looks as it does in an
/// object of `object_size`.
Scene material_preview(CopiedMaterial material, float object_size, uint32_t side);

/// A mirror ball and a white one.
Scene environment_preview(const Environment& environment, ImageSize size);

}  // namespace glimmer::viewer
