#pragma once

#include <span>

#include "glimmer/math/image.h"

namespace glimmer {

/// An image in device memory.
struct ImageView {
  ImageSize size;
  std::span<Vec4> pixels;

  /// Beyond the edge, the edge repeats.
  GLIMMER_HD Vec3 at(int x, int y) const {
    return pixels[size_t{min(static_cast<uint32_t>(x < 0 ? 0 : x), size.width - 1)} +
                  size_t{min(static_cast<uint32_t>(y < 0 ? 0 : y), size.height - 1)} * size.width];
  }

  /// A pixel of the image once that is stretched to another size, by bilinear interpolation.
  GLIMMER_HD Vec3 stretched(ImageSize to, uint32_t index) const {
    if (size == to) return pixels[index];
    const uint32_t row = index / to.width;
    const Vec2 scale = Vec2(size.width, size.height) / Vec2(to.width, to.height);
    const Vec2 position = glm::max((Vec2(index % to.width, row) + 0.5f) * scale - 0.5f, 0.0f);
    const glm::ivec2 corner(position);
    const Vec2 weight = position - Vec2(corner);
    const auto along = [&](int y) { return mix(at(corner.x, y), at(corner.x + 1, y), weight.x); };
    return mix(along(corner.y), along(corner.y + 1), weight.y);
  }
};

}  // namespace glimmer
