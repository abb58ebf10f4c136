#pragma once

#include <optional>

#include <glm/mat2x2.hpp>

#include "glimmer/math/vector.h"

namespace glimmer {

/// OpenCV's model of a lens. Points lie at unit distance before the camera, with x to the right and y down.
struct LensDistortion {
  Vec3 radial{0.0f};      ///< k1, k2 and k3.
  Vec2 tangential{0.0f};  ///< p1 and p2.
  Vec3 rational{0.0f};    ///< k4, k5 and k6.

  bool operator==(const LensDistortion&) const = default;

  GLIMMER_HD bool is_none() const {
    return radial == Vec3(0.0f) && tangential == Vec2(0.0f) && rational == Vec3(0.0f);
  }

  /// Where the lens shows a point. Far outside its calibration the model folds back on itself, and there
  /// neither this nor its inverse has an answer.
  GLIMMER_HD std::optional<Vec2> distort(Vec2 point) const {
    const Mapping mapping = at(point);
    if (!mapping.is_unfolded) return std::nullopt;
    return mapping.seen;
  }

  /// By Newton's method.
  GLIMMER_HD std::optional<Vec2> undistort(Vec2 seen) const {
    constexpr uint32_t kMostSteps = 20;
    constexpr float kCloseEnough = 1e-5f;  // The error after such a step is about its square.
    Vec2 point = seen;
    for (uint32_t step = 0; step < kMostSteps; ++step) {
      const Mapping mapping = at(point);
      const Vec2 change = mapping.inverse_slope * (mapping.seen - seen);
      const bool has_settled = length(change) < kCloseEnough * (1.0f + dot(point, point));
      point -= change;
      if (has_settled && mapping.is_unfolded) return point;
    }
    return std::nullopt;
  }

 private:
  struct Mapping {
    Vec2 seen;
    glm::mat2 inverse_slope;
    bool is_unfolded;
  };

  GLIMMER_HD Mapping at(Vec2 point) const {
    const Vec2 p = tangential;
    const float r2 = dot(point, point);
    const Vec3 powers(r2, r2 * r2, r2 * r2 * r2);
    const Vec3 slopes(2.0f, 4.0f * r2, 6.0f * r2 * r2);
    const float divisor = 1.0f + dot(rational, powers);
    const float scale = (1.0f + dot(radial, powers)) / divisor;
    const float slope = dot(radial - scale * rational, slopes) / divisor;
    const float stretch = scale + 2.0f * (p.x * point.y + p.y * point.x);
    const float xx = stretch + point.x * (slope * point.x + 4.0f * p.y);
    const float yy = stretch + point.y * (slope * point.y + 4.0f * p.x);
    const float xy = slope * point.x * point.y + 2.0f * (p.x * point.x + p.y * point.y);
    const float determinant = xx * yy - xy * xy;
    return {point * stretch + r2 * Vec2(p.y, p.x), glm::mat2(yy, -xy, -xy, xx) / determinant,
            determinant > 0.0f && scale > 0.0f};
  }
};

}  // namespace glimmer
