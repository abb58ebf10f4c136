#pragma once

#include "glimmer/math/frame.h"
#include "glimmer/shading/bsdf/fresnel.h"
#include "glimmer/shading/surface_point.h"

namespace glimmer {

/// A hit, turned toward the side that the path came from.
class PathVertex {
 public:
  /// `shading_normal` points out of the front.
  GLIMMER_HD PathVertex(const SurfacePoint& point, const SurfaceGeometry& geometry, Vec3 shading_normal,
                        Vec3 wo)
      : position_(geometry.position),
        side_(dot(geometry.normal, wo) > 0.0f ? 1.0f : -1.0f),
        outward_(side_ * geometry.normal),
        clearance_(geometry.clearance),
        bulge_(point.bulge(side_ * geometry.local_normal, outward_)),
        frame_(frame_about(usable_normal(shading_normal, wo))) {}

  GLIMMER_HD Vec3 position() const { return position_; }

  /// About the shading normal.
  GLIMMER_HD const Frame& frame() const { return frame_; }

  /// Turns the frame's x as near to `direction` as it can go.
  GLIMMER_HD void align_frame(Vec3 direction) {
    const Vec3 local = normalize_or(Vec3(Vec2(frame_.to_local(direction)), 0.0f), {1, 0, 0});
    frame_ = {frame_.to_world(local), frame_.to_world({-local.y, local.x, 0.0f}), frame_.z};
  }

  /// Turns a normal to the path's side, and leans it just enough that the viewer's mirror direction stays
  /// above the real surface. Without this, silhouettes and strong normal maps show black.
  GLIMMER_HD Vec3 usable_normal(Vec3 front_normal, Vec3 wo) const {
    const Vec3 mirrored = reflect_about(wo, front_normal);
    const float shortfall = min(0.01f, 0.9f * dot(wo, outward_)) - dot(mirrored, outward_);
    if (shortfall <= 0.0f) return side_ * front_normal;
    return normalize_or(wo + normalize_or(mirrored + shortfall * outward_, outward_), outward_);
  }

  /// Whether light from `direction` has to pass through the surface. On a bulge, light from below the flat
  /// triangle may still be above the curved surface that the triangle stands for.
  GLIMMER_HD bool is_behind(Vec3 direction) const {
    return dot(direction, outward_) < 0.0f && !(bulge_ > 0.0f && dot(direction, frame_.z) > 0.0f);
  }

  /// Whether a reflected ray points into the flat surface, as a shading normal can make it do.
  GLIMMER_HD bool reenters(Vec3 direction, bool passes) const {
    return !passes && dot(direction, outward_) < 0.0f;
  }

  /// A ray starts on the side that the material sent it to. If a shading normal has a reflected ray point
  /// into the triangle, it starts on the bulge, so that a coarse mesh does not shadow itself in facets. If it
  /// meets the surface even so, it scatters once more, and neither leaks nor is lost.
  GLIMMER_HD Vec3 ray_origin(Vec3 direction, bool passes) const {
    if (passes) return position_ - clearance_ * outward_;
    return position_ + (dot(direction, outward_) < 0.0f ? clearance_ + bulge_ : clearance_) * outward_;
  }

 private:
  Vec3 position_;
  float side_;    ///< 1 in front of the surface, -1 behind it.
  Vec3 outward_;  ///< The geometric normal.
  float clearance_;
  float bulge_;
  Frame frame_;
};

}  // namespace glimmer
