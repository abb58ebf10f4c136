#pragma once

#include <array>

#include "glimmer/math/color.h"
#include "glimmer/scene/material.h"

namespace glimmer::vox {

/// The first four are in the order of a MATT chunk's types.
enum class MaterialType : uint8_t { Diffuse, Metal, Glass, Emissive, Blend, Cloud };

/// A colour and its material, in MagicaVoxel's units.
struct Entry {
  Rgba8 color;
  MaterialType material_type = MaterialType::Diffuse;
  float metallic = 0.0f;
  float transparency = 0.0f;
  float emission = 0.0f;
  float power = 0.0f;  ///< From 0 to 4.
  float roughness = 0.1f;
  float ior = 1.3f;
  float density = 0.05f;
  float phase = 0.0f;

  Vec3 linear_color() const { return srgb_to_linear(Vec3(color.r, color.g, color.b) / 255.0f); }
};

/// Entry 0 stands for no voxel.
using Palette = std::array<Entry, 256>;

/// That of a file with no colours of its own.
Palette default_palette();

/// For any type except Diffuse and Cloud.
Material to_material(const Palette& palette, uint32_t index);

}  // namespace glimmer::vox
