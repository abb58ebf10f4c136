#pragma once

#include "glimmer/math/bounds.h"
#include "glimmer/math/ray.h"
#include "glimmer/scene/environment.h"

namespace glimmer {

/// Whether the film must keep what is behind the scene apart from the scene's own light.
inline bool is_kept_apart(const Backdrop& backdrop) {
  return backdrop.background != Background::Environment || backdrop.ground;
}

/// A Backdrop as kernels see it.
struct BackdropView {
  bool is_apart = false;
  float ground_height = -kInfinity;

  BackdropView() = default;
  BackdropView(const Backdrop& backdrop, const Bounds& scene) : is_apart(is_kept_apart(backdrop)) {
    if (backdrop.ground && !scene.empty()) ground_height = scene.lower.y + backdrop.ground_offset;
  }

  GLIMMER_HD bool has_ground() const { return is_finite(ground_height); }

  /// The t at which a ray lands on the ground from above, or infinity if it does not before `t_hit`. A floor
  /// of the scene's own, at the same height, hides the ground.
  GLIMMER_HD float landing(const Ray& ray, float t_hit) const {
    constexpr float kClearlyBefore = 0.9999f;
    if (!has_ground() || ray.direction.y > -1e-6f) return kInfinity;
    const float t = (ground_height - ray.origin.y) / ray.direction.y;
    return t >= 0.0f && t < kClearlyBefore * t_hit ? t : kInfinity;
  }
};

}  // namespace glimmer
