// What a material puts in one of its slots, and how that is laid on a surface.
#pragma once

#include <glm/mat3x2.hpp>

#include "glimmer/math/vector.h"

namespace glimmer {

/// How a point of a surface finds its place in a flat texture.
enum class Mapping : uint8_t {
  Uv,           ///< By the mesh's own coordinates.
  Box,          ///< From the side of a box that the surface faces most.
  Triplanar,    ///< The same, but the sides blend into each other.
  Planar,       ///< Along z.
  Cylindrical,  ///< Around y, with its middle toward z.
};

/// A texture that is worked out where it is needed. Those up to Flakes fill space, and so need no mapping.
enum class Procedure : uint8_t {
  None,
  Noise,
  Wood,
  Marble,
  Stone,
  Concrete,
  RadialBrushing,
  Grain,
  Leather,
  Flakes,
  Brushing,
  Weave,
  CarbonFibre,
  Tiles,
  Bricks,
  Scratches,
};

GLIMMER_HD bool fills_space(Procedure procedure) {
  return procedure != Procedure::None && procedure <= Procedure::Flakes;
}

/// Where a texture is, along the axes of the object that wears it. Lengths are the world's, whatever the
/// object's scale.
struct TexturePlacement {
  static constexpr float kLeastSize = 1e-9f;

  /// Of one repeat. A flat texture has a width and a height, and the third is a cylinder's diameter.
  Vec3 size{1.0f};
  Vec3 offset{0.0f};    ///< Of its middle.
  Vec3 rotation{0.0f};  ///< In degrees: about z, then x, then y.

  bool operator==(const TexturePlacement&) const = default;
};

/// What a procedure's pattern, which runs from 0 to 1, becomes.
struct ProcedureSettings {
  Vec3 low{0.0f};
  Vec3 high{1.0f};
  float amount = 0.5f;  ///< Of what marks the pattern: veins, pores, joints, scratches or tilt.
  float mean = 0.5f;    ///< What the pattern looks like from afar. See with_mean().

  bool operator==(const ProcedureSettings&) const = default;
};

/// It has an image or a procedure, or it is empty.
struct TextureBinding {
  uint32_t texture = kNone;  ///< Index into Scene::textures.
  uint8_t uv_set = 0;
  uint8_t channel = 0;  ///< Which of red, green, blue and alpha a scalar slot reads.
  Mapping mapping = Mapping::Uv;
  Procedure procedure = Procedure::None;
  glm::mat3x2 uv_transform{1.0f};  ///< Applied to an image's (u, v, 1), under Mapping::Uv.
  TexturePlacement placement;      ///< It serves all else.
  ProcedureSettings settings;

  bool operator==(const TextureBinding&) const = default;

  GLIMMER_HD bool empty() const { return texture == kNone && procedure == Procedure::None; }
  GLIMMER_HD bool reads_uvs() const { return !empty() && mapping == Mapping::Uv && !fills_space(procedure); }

  /// Whether it is more than an image on the mesh's coordinates, which is all that the fastest kernels read.
  GLIMMER_HD bool is_placed() const {
    return procedure != Procedure::None || (texture != kNone && mapping != Mapping::Uv);
  }
};

}  // namespace glimmer
