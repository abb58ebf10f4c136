// How wide a ray is where it lands, which chooses among a texture's levels (Amanatides 1984, Akenine-Moller
// et al. 2021).
#pragma once

#include "glimmer/math/ray.h"

namespace glimmer {

/// A cone leaves the camera as wide as a pixel, and opens at a rough bounce. Its width at that bounce follows
/// from the distance to the eye, and its angle from the density of its direction, so a path need not carry it
/// along.
struct RayCones {
  /// Of the angle that one sample of a lobe stands for.
  static constexpr float kShareOfLobe = 0.05f;

  Vec3 eye{0.0f};
  float pixel_width = 0.0f;  ///< If the camera is orthographic.
  float pixel_angle = 0.0f;  ///< If it is not.
  float scale = 0.0f;        ///< It falls as the samples add up. At zero, textures are read in full detail.

  /// `pdf` is that of the ray's direction, or zero for a mirror direction.
  GLIMMER_HD float width_at(const Ray& ray, float t, float pdf) const {
    const float angle = pixel_angle + (pdf > 0.0f ? kShareOfLobe / std::sqrt(max(pdf, 0.1f)) : 0.0f);
    return scale * (pixel_width + pixel_angle * distance(eye, ray.origin) + angle * t);
  }
};

}  // namespace glimmer
