// Glimmer's converters describe a material in its `extras`, by Glimmer's own field names. That lets any field
// have an image of its own. docs/dev/converters.md lists the keys.
#pragma once

#include "glimmer/io/gltf/textures.h"

namespace glimmer::gltf {

std::vector<TextureInfo> extra_texture_infos(const JsonView& material);

/// It changes nothing if the material is not so described.
void read_material_extras(const JsonView& source, Textures& textures, MaterialParameters& material);

}  // namespace glimmer::gltf
