#pragma once

#include <memory>
#include <string>

#include "glimmer/math/image.h"

namespace glimmer {

enum class EnvironmentKind : uint8_t {
  None,        ///< Black.
  Color,       ///< The same radiance from every direction.
  Sky,         ///< A soft, neutral day, made to show models well.
  Daylight,    ///< The sun, and the sky that its light makes in the atmosphere.
  Studio,      ///< A bright room with broad soft boxes.
  DarkStudio,  ///< A dim room with a warm key light and a cool rim light.
  Image,       ///< A latitude-longitude map: +y at the top, -z in the middle.
};

/// The sun's place and the state of the air. Angles are in degrees.
struct Daylight {
  static constexpr float kLowestElevation = -6.0f;
  static constexpr float kHighestTurbidity = 10.0f;
  /// The intensity at which it is as bright as a real day. At 1, it suits an exposure of 0.
  static constexpr float kRealIntensity = 32.0f;

  float elevation = 40.0f;
  float azimuth = -130.0f;  ///< From -z toward +x: a compass bearing, if -z is north.
  float turbidity = 2.5f;   ///< 1 is pure air, 2 a very clear day, and 10 thick haze.

  bool operator==(const Daylight&) const = default;
};

/// The light that comes from infinitely far away. Each kind keeps its settings while another is in use.
struct Environment {
  EnvironmentKind kind = EnvironmentKind::None;
  Vec3 color{1.0f};
  std::shared_ptr<const FloatImage> image;  ///< Finite and not negative.
  std::string image_name;
  float intensity = 1.0f;
  float rotation = 0.0f;  ///< About +y, in degrees.
  Daylight daylight;
  std::string image_path;  ///< Absolute; empty unless the image is a file's as it stands.

  bool operator==(const Environment&) const = default;
};

enum class Background : uint8_t { Environment, Color, Transparent };

/// What is seen behind and below the scene. It has no effect on how the scene is lit.
struct Backdrop {
  Background background = Background::Environment;
  Vec3 color{1.0f};            ///< Shown as it is, whatever the exposure and the tone map.
  bool ground = false;         ///< An endless floor of which only the shadows show.
  float ground_offset = 0.0f;  ///< Its height above the scene's lowest point.

  bool operator==(const Backdrop&) const = default;
};

}  // namespace glimmer
