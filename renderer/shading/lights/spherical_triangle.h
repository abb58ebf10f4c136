#pragma once

#include "glimmer/math/sampling.h"
#include "glimmer/math/triangle.h"

namespace glimmer {

/// A triangle as it appears from one point.
class SphericalTriangle {
 public:
  GLIMMER_HD SphericalTriangle(const Triangle& triangle, Vec3 viewer)
      : offsets_{triangle.a - viewer, triangle.b - viewer, triangle.c - viewer},
        a_(normalize(offsets_.a)),
        b_(normalize(offsets_.b)),
        c_(normalize(offsets_.c)),
        volume_(std::abs(dot(a_, cross(b_, c_)))),
        closeness_(1.0f + dot(a_, b_) + dot(b_, c_) + dot(c_, a_)) {}

  /// From 0.05 to 6 steradians. A smaller one is sampled as well by area, and a larger one touches the
  /// viewer.
  GLIMMER_HD bool is_worth_sampling() const {
    return volume_ > max(0.025f * closeness_, max(-0.14f * closeness_, 1e-3f));
  }

  /// By the formula of Van Oosterom and Strackee (1983).
  GLIMMER_HD float solid_angle() const { return 2.0f * std::atan2(volume_, closeness_); }

  /// The weights of the second and third vertex, uniform over the solid angle (Arvo 1995; Peters 2021).
  GLIMMER_HD Vec2 sample(Vec2 u) const {
    // The point of the arc from a to c that cuts off the share u.x of the solid angle.
    const Vec2 half = unit_circle(u.x * solid_angle() / (4.0f * kPi));
    const Vec3 bisector =
        (volume_ * half.x - dot(a_ + b_, c_) * half.y) * a_ + (1.0f + dot(a_, b_)) * half.y * c_;
    const Vec3 end = 2.0f * dot(a_, bisector) / length_squared(bisector) * bisector - a_;

    const float drop = u.y * 0.5f * length_squared(end - b_);
    const Vec3 sideways = normalize_or(end - dot(end, b_) * b_, Vec3(0.0f));
    return weights_toward((1.0f - drop) * b_ + safe_sqrt(drop * (2.0f - drop)) * sideways);
  }

 private:
  GLIMMER_HD Vec2 weights_toward(Vec3 direction) const {
    const Vec3 volumes = magnitudes({dot(direction, cross(offsets_.b, offsets_.c)),
                                     dot(direction, cross(offsets_.c, offsets_.a)),
                                     dot(direction, cross(offsets_.a, offsets_.b))});
    return {saturate(volumes.y / sum(volumes)), saturate(volumes.z / sum(volumes))};
  }

  Triangle offsets_;
  Vec3 a_;
  Vec3 b_;
  Vec3 c_;
  float volume_;
  float closeness_;
};

}  // namespace glimmer
