#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>

#include "glimmer/scene/material_parameters.h"
#include "glimmer/scene/shared_image.h"

namespace glimmer {

struct Texture {
  std::string name;
  SharedImage image;
  Sampling sampling;

  bool operator==(const Texture&) const = default;
};

struct MaterialAnimation;

struct Material {
  std::string name;
  MaterialParameters parameters;
  std::shared_ptr<const MaterialAnimation> animation;

  bool operator==(const Material&) const = default;
};

/// One row of the table that panels and files are built from.
struct MaterialField {
  using Member = std::variant<float MaterialParameters::*, Vec3 MaterialParameters::*,
                              bool MaterialParameters::*, AlphaMode MaterialParameters::*>;

  std::string_view name;
  std::string_view group;
  std::string_view label;
  std::string_view help;
  Member member;  ///< A Vec3 is a linear colour, or any three numbers if `highest` exceeds 1.
  float lowest = 0.0f;
  float highest = 1.0f;
  bool logarithmic = false;  ///< The range spans orders of magnitude.
  std::string_view unit;
  std::optional<TextureSlot> slot;
  /// Whether the field has an effect, given the others. Null if it always has.
  bool (*matters)(const MaterialParameters&) = nullptr;
};

/// Every field of MaterialParameters but the ramp, ordered by group.
std::span<const MaterialField> material_fields();

/// Brings every field into its range; NaN becomes the lowest value.
MaterialParameters clamp_to_ranges(MaterialParameters parameters);

/// The same, with the members filled in that follow from the others. Kernels read this.
MaterialParameters prepare_for_lookups(const MaterialParameters& parameters);

MaterialParameters lambert(Vec3 color);
MaterialParameters plastic(Vec3 color, float roughness);
MaterialParameters metal(Vec3 color, float roughness);
/// A metal whose index of refraction is eta + ik.
MaterialParameters conductor(Vec3 eta, Vec3 k, float roughness);
MaterialParameters glass(float ior, float roughness = 0.0f);
/// A black surface whose front gives off `radiance`.
MaterialParameters emitter(Vec3 radiance);
/// No surface, and a medium with these coefficients for each scene unit.
MaterialParameters medium(Vec3 absorption, Vec3 scattering, float anisotropy = 0.0f);

/// Splits the coefficients into a density, its shares by colour, and an albedo.
void set_medium(MaterialParameters& parameters, Vec3 absorption, Vec3 scattering);

/// Splits `radiance` into a colour within [0, 1] and a strength.
void set_emission(MaterialParameters& parameters, Vec3 radiance);

}  // namespace glimmer
