#pragma once

#include <memory>
#include <string>

#include "glimmer/math/image.h"

namespace glimmer {

/// Light is measured on one scale, on which a radiance of 1 shows as white. This is one unit of intensity in
/// candela, of irradiance in lux, and of radiance in nits. Blender exports by the same factor.
inline constexpr float kLumensPerUnit = 683.0f;

inline constexpr float kMaxLightIntensity = 1e18f;

enum class LightKind : uint8_t { Point, Spot, Directional };

/// How a spot fades from its inner cone to its outer one, as t falls from 1 to 0 with the cosine.
enum class SpotEdge : uint8_t {
  Squared,  ///< t^2, as in glTF.
  Smooth,   ///< 3t^2 - 2t^3, as in pbrt.
};

struct LightAnimation;

/// A light that no ray can meet. It is at the origin of each node that carries it, and shines along that
/// node's -z. A node's scale moves and turns it, and changes nothing else.
struct PunctualLight {
  std::string name;
  LightKind kind = LightKind::Point;
  Vec3 color{1.0f};
  float intensity = 1.0f;    ///< The irradiance at a distance of 1 or, if directional, at any distance.
  float range = 0.0f;        ///< Unless zero, it fades to nothing at this distance.
  float inner_angle = 0.0f;  ///< From a spot's axis, in degrees.
  float outer_angle = 45.0f;
  SpotEdge edge = SpotEdge::Squared;
  /// Softens shadows and highlights. It is a diameter or, if the light is directional, an angle in degrees.
  float size = 0.0f;
  /// Multiplies a point light's intensity by direction, and is 1 at its brightest. Its rows run from -z to
  /// +z, and its columns from +x toward +y.
  std::shared_ptr<const AnyImage> profile;
  std::string profile_path;  ///< Absolute. It stays while the file is missing.
  std::shared_ptr<const LightAnimation> animation;

  bool operator==(const PunctualLight&) const = default;
};

/// Brings every field into its range; NaN becomes the lowest value.
PunctualLight clamp_light(PunctualLight light);

/// How many lumens a point or spot light gives off for each unit of its intensity.
float lumens_per_intensity(const PunctualLight& light);

}  // namespace glimmer
