#pragma once

#include "glimmer/math/transform.h"

namespace glimmer {

/// Its front is the side from which a, b, c run counter-clockwise.
struct Triangle {
  Vec3 a;
  Vec3 b;
  Vec3 c;

  GLIMMER_HD Bounds bounds() const { return {min(min(a, b), c), max(max(a, b), c)}; }

  /// Points out of the front, and is twice the area long. Accurate for slivers too.
  GLIMMER_HD Vec3 scaled_normal() const {
    const Vec3 p = b - a;
    const Vec3 q = c - a;
    return {difference_of_products(p.y, q.z, p.z, q.y), difference_of_products(p.z, q.x, p.x, q.z),
            difference_of_products(p.x, q.y, p.y, q.x)};
  }

  GLIMMER_HD float area() const {
    const Vec3 normal = scaled_normal();
    return 0.5f * dot(normal, normalize_or(normal, Vec3(0.0f)));  // Its length, without squaring an area.
  }
};

GLIMMER_HD Triangle transform_triangle(const Transform& transform, const Triangle& triangle) {
  return {transform_point(transform, triangle.a), transform_point(transform, triangle.b),
          transform_point(transform, triangle.c)};
}

/// Blends a triangle's vertex values by the barycentric weights of the second and third.
template <class Value>
GLIMMER_HD Value interpolate(const Value& a, const Value& b, const Value& c, Vec2 weights) {
  return a + (weights.x * (b - a) + weights.y * (c - a));
}

}  // namespace glimmer
