// Woop, Benthin and Wald, "Watertight Ray/Triangle Intersection" (2013). The vertices are sheared so that the
// ray becomes the z axis, each by the same arithmetic in every triangle that shares it, and the edge
// functions then have exact signs. So no ray can pass between two triangles.
#pragma once

#include "glimmer/accel/bvh/leaf.h"
#include "glimmer/accel/bvh/trace/intrinsics.h"

namespace glimmer {

/// A leaf's rows, rotated so that the last is the axis along which the ray moves fastest.
struct RotatedLeaf {
  Leaf::Row x;
  Leaf::Row y;
  Leaf::Row z;
  uint32_t z_row;

  GLIMMER_HD uint32_t tag(uint32_t row) const {
    if (row == z_row) return z.tag;
    return (row + 1) % 3 == z_row ? y.tag : x.tag;
  }
};

struct TriangleHit {
  float t;  ///< NaN for a miss.
  Vec2 weights;
  bool is_back = false;  ///< The ray sees the corners run clockwise.
};

/// A ray, prepared for testing triangles.
class TriangleTest {
 public:
  TriangleTest() = default;

  GLIMMER_HD TriangleTest(Vec3 origin, Vec3 direction) : z_row_(largest_axis(magnitudes(direction))) {
    origin_ = rotated(origin);
    const Vec3 along = rotated(direction);
    inverse_speed_ = reciprocal(along.z);
    shear_ = -inverse_speed_ * Vec2(along);
  }

  GLIMMER_HD RotatedLeaf load(const Leaf& leaf) const {
    const Leaf::Row* rows = leaf.rows.data();
    return {load_constant(rows + (z_row_ == 2 ? 0 : z_row_ + 1)),
            load_constant(rows + (z_row_ == 0 ? 2 : z_row_ - 1)), load_constant(rows + z_row_), z_row_};
  }

  /// Where the ray's whole line meets the triangle.
  GLIMMER_HD TriangleHit intersect(const RotatedLeaf& leaf) const {
    const Vec3 z = leaf.z.values - origin_.z;
    const Vec3 x = sheared(leaf.x.values - origin_.x, shear_.x, z);
    const Vec3 y = sheared(leaf.y.values - origin_.y, shear_.y, z);
    const Vec3 areas(difference_of_products(x[1], y[2], x[2], y[1]),
                     difference_of_products(x[2], y[0], x[0], y[2]),
                     difference_of_products(x[0], y[1], x[1], y[0]));
    const bool outside = min(min(areas.x, areas.y), areas.z) < 0.0f && max_component(areas) > 0.0f;
    const Vec3 weights = areas * (outside ? std::numeric_limits<float>::quiet_NaN() : reciprocal(sum(areas)));
    const float depth = multiply_add(weights.x, z.x, multiply_add(weights.y, z.y, weights.z * z.z));
    return {depth * inverse_speed_, {weights.y, weights.z}, (sum(areas) > 0.0f) == (inverse_speed_ > 0.0f)};
  }

 private:
  GLIMMER_HD Vec3 rotated(Vec3 v) const {
    if (z_row_ == 2) return v;
    return z_row_ == 0 ? Vec3(v.y, v.z, v.x) : Vec3(v.z, v.x, v.y);
  }

  GLIMMER_HD static Vec3 sheared(Vec3 values, float shear, Vec3 z) {
    return {multiply_add(shear, z.x, values.x), multiply_add(shear, z.y, values.y),
            multiply_add(shear, z.z, values.z)};
  }

  uint32_t z_row_;
  Vec3 origin_;
  Vec2 shear_;
  float inverse_speed_;
};

}  // namespace glimmer
