#pragma once

#include "glimmer/math/vector.h"

namespace glimmer {

/// An axis-aligned box. It starts empty.
struct Bounds {
  Vec3 lower{kInfinity, kInfinity, kInfinity};
  Vec3 upper{-kInfinity, -kInfinity, -kInfinity};

  bool operator==(const Bounds&) const = default;

  GLIMMER_HD bool empty() const { return !(lower.x <= upper.x && lower.y <= upper.y && lower.z <= upper.z); }
  GLIMMER_HD Vec3 size() const { return upper - lower; }
  GLIMMER_HD Vec3 center() const { return 0.5f * lower + 0.5f * upper; }

  /// Proportional to the chance that a random ray meets the box.
  GLIMMER_HD float half_area() const {
    const Vec3 s = size();
    return s.x * s.y + s.y * s.z + s.z * s.x;
  }
};

GLIMMER_HD Bounds merge(const Bounds& a, const Bounds& b) {
  return {min(a.lower, b.lower), max(a.upper, b.upper)};
}

GLIMMER_HD Bounds merge(const Bounds& box, Vec3 point) {
  return {min(point, box.lower), max(point, box.upper)};
}

GLIMMER_HD Bounds overlap(const Bounds& a, const Bounds& b) {
  return {max(a.lower, b.lower), min(a.upper, b.upper)};
}

GLIMMER_HD Bounds padded(const Bounds& box, Vec3 margin) { return {box.lower - margin, box.upper + margin}; }

/// The largest magnitude that each coordinate has in the box.
GLIMMER_HD Vec3 magnitudes(const Bounds& box) { return max(magnitudes(box.lower), magnitudes(box.upper)); }

/// Further out, the areas that trees are built by would overflow. Whatever lies there is not drawn.
GLIMMER_HD bool is_within_reach(const Bounds& box) { return sum(magnitudes(box)) < 1e15f; }

}  // namespace glimmer
