#pragma once

#include "glimmer/math/color.h"

namespace glimmer {

/// Where a caller wants the passes of some pictures: in device memory, row by row and one picture after
/// another. Those that it does not want are null.
struct PassArrays {
  float* color = nullptr;
  uint32_t color_channels = 3;  ///< The fourth is alpha.
  Rgba8* picture = nullptr;
  Vec3* emission = nullptr;
  Vec3* direct = nullptr;
  Vec3* indirect = nullptr;

  // These are of what the ray through a pixel's centre meets.
  float* depth = nullptr;
  Vec3* normal = nullptr;
  Vec3* albedo = nullptr;
  int32_t* node = nullptr;
  int32_t* material = nullptr;
  Vec2* flow = nullptr;

  bool has_light_parts() const { return emission || direct || indirect; }
  bool has_radiance() const { return color || has_light_parts(); }
  bool has_surfaces() const { return depth || normal || albedo || node || material || flow; }

  /// The same arrays from this pixel on.
  PassArrays from(size_t pixel) const {
    const auto skip = [pixel](auto* array, size_t channels = 1) {
      return array ? array + channels * pixel : array;
    };
    return {skip(color, color_channels),
            color_channels,
            skip(picture),
            skip(emission),
            skip(direct),
            skip(indirect),
            skip(depth),
            skip(normal),
            skip(albedo),
            skip(node),
            skip(material),
            skip(flow)};
  }
};

}  // namespace glimmer
