// Where the frame before showed what a pixel shows now.
#pragma once

#include <optional>

#include "glimmer/film/passes.h"
#include "glimmer/scene/camera_rays.h"

namespace glimmer {

struct Reprojection {
  CameraRays now;
  CameraRays past;

  struct Place {
    Vec2 point;   ///< From (0, 0) at the top left to (1, 1).
    float depth;  ///< Infinite for the sky.
  };

  /// The motion vector's end, for a point of the present picture that has this guide. Nothing if that is
  /// outside the past picture.
  GLIMMER_HD std::optional<Place> find(Vec2 point, const GuidePixel& guide) const {
    const bool is_sky = !is_finite(guide.distance);
    if (is_sky && (past.is_orthographic() || now.is_orthographic())) return Place{point, kInfinity};
    const Ray ray = now.ray(point);
    // Any point on the past camera's ray in the same direction will do for the sky. A near one would be
    // rounded.
    const Vec3 position = is_sky ? past.eye() + (1.0f + 1e3f * length(past.eye())) * ray.direction
                                 : ray.origin + guide.distance * ray.direction + guide.motion;
    const std::optional<Vec2> found = past.project(position);
    if (!found || !(std::abs(found->x - 0.5f) < 0.5f && std::abs(found->y - 0.5f) < 0.5f))
      return std::nullopt;
    return Place{*found, is_sky ? kInfinity : past.depth(position)};
  }

  /// The angle by which the direction that a surface is seen from has turned.
  GLIMMER_HD float view_turn(const GuidePixel& guide) const {
    if (now.is_orthographic()) return length(now.ray(Vec2(0.5f)).direction - past.ray(Vec2(0.5f)).direction);
    return length(past.eye() - now.eye() - guide.motion) / guide.distance;
  }

  /// For how many frames of such a turn a surface keeps its look. A glossy one soon shows something else.
  GLIMMER_HD float frames_alike(const GuidePixel& guide) const {
    constexpr float kSharpestLobe = 0.03f;  // In radians.
    constexpr float kBroadestLobe = 0.3f;   // Even matt paint has highlights.
    const float breadth =
        glm::mix(kSharpestLobe, kBroadestLobe, guide.is_distorted ? 0.0f : square(guide.diffuse));
    return breadth / max(view_turn(guide), 1e-9f);
  }
};

}  // namespace glimmer
