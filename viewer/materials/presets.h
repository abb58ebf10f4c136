#pragma once

#include <span>

#include "viewer/materials/material_edits.h"

namespace glimmer::viewer {

struct Preset {
  const char* group;
  const char* name;
  MaterialParameters parameters;
};

/// Ordered by group. None has a texture. A medium's density is its optical depth across an object.
std::span<const Preset> material_presets();

/// The preset, with what shapes the surface kept from `material`: its normal map and its cut-out.
MaterialParameters apply_preset(const MaterialParameters& material, const Preset& preset,
                                const MaterialUsers& users = {});

/// The colour that stands for a material in a list.
Vec3 swatch_color(const MaterialParameters& material);

}  // namespace glimmer::viewer
