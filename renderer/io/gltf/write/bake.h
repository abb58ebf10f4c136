#pragma once

#include "glimmer/io/gltf/write/output.h"
#include "glimmer/scene/scene.h"

namespace glimmer::gltf {

/// Turns procedures, projected textures and bump, which glTF lacks, into images on the UVs of the meshes that
/// wear them. A mesh without UVs gets their mean, with a warning.
void bake_textures(Scene& scene, Output& output);

}  // namespace glimmer::gltf
