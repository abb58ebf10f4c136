#pragma once

#include "glimmer/scene/material.h"

namespace glimmer::viewer {

/// The fields of a texture that is in a slot: its mapping, its place and, for a procedure, its settings.
/// `object` is from placement_around, and `aspect` is the image's.
void texture_fields(const MaterialField& field, TextureBinding& binding, const TexturePlacement& object,
                    float aspect);

}  // namespace glimmer::viewer
