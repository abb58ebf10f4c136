#pragma once

#include "glimmer/math/bounds.h"
#include "glimmer/math/image.h"
#include "glimmer/math/ray.h"
#include "glimmer/scene/camera_rays.h"
#include "glimmer/scene/scene.h"
#include "glimmer/shading/lights/environment_light.h"

namespace glimmer {

/// Whether the film must keep what is behind the scene apart from the scene's own light.
inline bool is_kept_apart(const Backdrop& backdrop) {
  return backdrop.background != Background::Environment || backdrop.ground || backdrop.blur > 0.0f;
}

/// The ground's shadow has no end, but a picture on a plain background must meet its page without a seam. So
/// the shadow fades out between the subject and the picture's edges.
class ShadowFade {
 public:
  ShadowFade() = default;
  /// A close-up, which crops the subject, crops its shadow too.
  ShadowFade(const Bounds& subject, const CameraRays& camera, const Region& crop) : crop_(crop) {
    constexpr float kNarrowest = 0.06f;
    constexpr float kWidest = 0.3f;
    Vec4 margins(kInfinity);
    for (int corner = 0; corner < 8; ++corner) {
      const std::optional<Vec2> point =
          camera.project(subject.lower + Vec3(corner & 1, corner >> 1 & 1, corner >> 2) * subject.size());
      if (!point) return;
      margins = glm::min(margins, Vec4(*point, 1.0f - *point));
    }
    const float overhang = -min(min(margins.x, margins.y), min(margins.z, margins.w));
    strength_ = saturate(2.0f - 2.0f * overhang);
    margins_ = glm::clamp(margins, kNarrowest, kWidest);
  }

  /// The share of the shadow that a pixel shows.
  GLIMMER_HD float at(glm::uvec2 pixel, ImageSize size) const {
    const Vec2 whole = Vec2(size.width, size.height) / crop_.size();
    const Vec2 point = (crop_.lower * whole + Vec2(pixel) + 1e-3f) / (whole - (1.0f - 2e-3f));
    const Vec4 kept = glm::smoothstep(Vec4(0.01f), Vec4(1.0f), Vec4(point, 1.0f - point) / margins_);
    return 1.0f - strength_ * (1.0f - kept.x * kept.y * kept.z * kept.w);
  }

 private:
  Region crop_;
  Vec4 margins_{1.0f};  ///< Left, top, right and bottom, as shares of the picture's sides.
  float strength_ = 0.0f;
};

/// A Backdrop as kernels see it.
struct BackdropView {
  bool is_apart = false;
  float ground_height = -kInfinity;
  float shadow_strength = 1.0f;
  float reflection = 0.0f;
  float reflection_roughness = 0.0f;
  ShadowFade fade;
  EnvironmentLight blurred;  ///< It has no map unless the background is blurred.

  BackdropView() = default;
  BackdropView(const Scene& scene, const Bounds& subject, const EnvironmentLight& blurred_environment)
      : is_apart(is_kept_apart(scene.backdrop)), blurred(blurred_environment) {
    const Backdrop& backdrop = scene.backdrop;
    if (!backdrop.ground || subject.empty()) return;
    ground_height = subject.lower.y + backdrop.ground_offset;
    shadow_strength = saturate(backdrop.shadow_strength);
    reflection = saturate(backdrop.reflection);
    reflection_roughness = saturate(backdrop.reflection_roughness);
    const Region& crop = scene.output.crop;
    if (backdrop.background != Background::Environment && !scene.camera.panoramic)
      fade = {subject, {scene.camera, crop.whole_aspect(scene.output.size)}, crop};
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
