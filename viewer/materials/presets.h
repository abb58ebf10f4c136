#pragma once

#include <span>

#include "viewer/materials/material_edits.h"

namespace glimmer::viewer {

struct Preset {
  const char* group;
  const char* name;
  MaterialParameters parameters;
};

/// The presets, ordered by group. None has a texture. A medium's density is given as its optical depth across
/// an object.
std::span<const Preset> material_presets();

/// Returns the preset's parameters, with the normal map and the cut-out of `material`.
MaterialParameters apply_preset(const MaterialParameters& material, const Preset& preset,
                                const MaterialUsers& users = {});

/// The colour that stands for a material in a list.
Vec3 swatch_color(const MaterialParameters& material);

}  // namespace glimmer::viewer
