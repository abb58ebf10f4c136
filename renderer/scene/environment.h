#pragma once

#include <memory>
#include <string>

#include "glimmer/math/image.h"

namespace glimmer {

enum class EnvironmentKind : uint8_t {
  None,   ///< Black.
  Color,  ///< The same radiance from every direction.
  Sky,    ///< A built-in daylight sky.
  Image,  ///< A latitude-longitude map: +y at the top, -z in the middle.
};

/// The light that comes from infinitely far away. Each kind keeps its settings while another is in use.
struct Environment {
  EnvironmentKind kind = EnvironmentKind::None;
  Vec3 color{1.0f};
  std::shared_ptr<const FloatImage> image;  ///< Finite and not negative.
  std::string image_name;
  float intensity = 1.0f;
  float rotation = 0.0f;  ///< About +y, in degrees.

  bool operator==(const Environment&) const = default;
};

}  // namespace glimmer
