#pragma once

#include <optional>

#include "glimmer/math/image.h"
#include "glimmer/math/ray.h"
#include "glimmer/scene/camera.h"

namespace glimmer {

/// Between the world and a picture's pixels, which count from its top left corner, as the renderer has it.
struct Projection {
  Camera camera;
  ImageSize size;

  /// From the centre of the lens, with a direction of unit length.
  Ray ray(Vec2 pixel) const;
  /// Nothing if the position is behind the camera.
  std::optional<Vec2> pixel(Vec3 position) const;
  /// How much of the world one pixel covers at a position.
  float pixel_size(Vec3 position) const;
};

}  // namespace glimmer
