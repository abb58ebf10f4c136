#pragma once

#include <span>

#include "glimmer/scene/material.h"

namespace glimmer::viewer {

struct Preset {
  const char* group;
  const char* name;
  MaterialParameters parameters;
};

/// Ordered by group. None has a texture, or depends on the size of the scene.
std::span<const Preset> material_presets();

/// The preset, with what shapes the surface kept from `material`: its normal map and its cut-out.
MaterialParameters apply_preset(const MaterialParameters& material, const Preset& preset);

}  // namespace glimmer::viewer
