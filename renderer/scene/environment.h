#pragma once

#include <memory>
#include <optional>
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
  static constexpr float kRealSunSize = 0.5332f;
  static constexpr float kLeastSunSize = 0.1f;
  static constexpr float kGreatestSunSize = 30.0f;

  float elevation = 40.0f;
  float azimuth = -130.0f;        ///< From -z toward +x: a compass bearing, if -z is north.
  float turbidity = 2.5f;         ///< 1 is pure air, 2 a very clear day, and 10 thick haze.
  float sun_size = kRealSunSize;  ///< Its diameter. A larger sun is as bright, and has softer shadows.

  bool operator==(const Daylight&) const = default;
};

/// A place on Earth, and the time there.
struct SunClock {
  static constexpr uint32_t kLastYear = 9999;

  float latitude = 48.0f;   ///< In degrees north.
  float longitude = 0.0f;   ///< In degrees east.
  UVec3 date{2026, 6, 21};  ///< The year, month and day.
  float hour = 15.0f;
  float utc_offset = 0.0f;  ///< How many hours that clock is ahead of UTC.

  bool operator==(const SunClock&) const = default;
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
  std::string image_path;         ///< Absolute; empty unless the image is a file's as it stands.
  std::optional<SunClock> clock;  ///< What the sun's angles were worked out from, if anything.

  bool operator==(const Environment&) const = default;
};

enum class Background : uint8_t { Environment, Color, Transparent, Image };

/// What is seen behind and below the scene. It has no effect on how the scene is lit.
struct Backdrop {
  Background background = Background::Environment;
  Vec3 color{1.0f};            ///< Shown as it is, whatever the exposure and the tone map.
  bool ground = false;         ///< An endless floor of which only the shadows show.
  float ground_offset = 0.0f;  ///< Its height above the scene's lowest point.
  float shadow_strength = 1.0f;
  float reflection = 0.0f;  ///< How strongly the ground mirrors the scene.
  float reflection_roughness = 0.15f;
  float blur = 0.0f;  ///< Of the environment as a background, from 0 to 1.
  /// A backplate, which covers the picture and is shown as it is. Without one, `color` stands in.
  std::shared_ptr<const AnyImage> image;
  std::string image_path;  ///< Absolute. It stays while the file is missing.

  bool operator==(const Backdrop&) const = default;
};

}  // namespace glimmer
