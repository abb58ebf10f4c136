#include "glimmer/io/glimmer/schema/schema.h"

namespace glimmer::native {
namespace {

/// A transform as a file states it. It scales, rotates about z, x and y, applies the axes, and then
/// translates.
struct Placement {
  DVec3 translate{0.0};
  Vec3 rotate{0.0f};
  Vec3 scale{1.0f};
  Mat3 axes{1.0f};
};

void visit_fields(Fields& fields, Placement& placement) {
  fields.number("translate", placement.translate);
  fields.number("rotate", placement.rotate);
  fields.number("scale", placement.scale, {.uniform = true});
  fields.number("x_axis", placement.axes[0]);
  fields.number("y_axis", placement.axes[1]);
  fields.number("z_axis", placement.axes[2]);
}

Mat3 linear_part(const Placement& placement) {
  Mat3 linear = placement.axes;
  for (const int axis : {1, 0, 2}) linear *= rotation(Mat3(1.0f)[axis], placement.rotate[axis]).linear;
  return linear * scaling(placement.scale).linear;
}

Vec3 rounded(Vec3 values, double steps) { return {glm::round(glm::dvec3(values) * steps) / steps}; }

/// Rounds a point for writing. A small coordinate gets the shortest digits of its nearest float, and a large
/// one loses the digits that carry no information.
DVec3 tidied(DVec3 point) {
  const Vec3 nearest(point);
  const DVec3 spelling = as_decimal(nearest);
  DVec3 result = stated_point(Vec3(0.0f), point);
  for (int axis = 0; axis < 3; ++axis) {
    constexpr double kFineEnough = 1024.0;
    if (std::abs(point[axis]) < kFineEnough) result[axis] = spelling[axis];
  }
  return result;
}

Placement decompose(PreciseTransform transform) {
  transform.translation = tidied(transform.translation);
  const Mat3 m(transform.linear);
  const Vec3 lengths(length(m[0]), length(m[1]), length(m[2]));
  const float pitch = std::asin(clamp(-m[2].y / lengths.z, -1.0f, 1.0f));
  const auto turned = [&](float yaw, float roll) {
    const Vec3 degrees = glm::degrees(Vec3(pitch, yaw, roll));
    return Placement{transform.translation, rounded(degrees, 100.0), rounded(lengths, 1e4)};
  };
  const Placement only_scaled{.translate = transform.translation, .scale = {m[0].x, m[1].y, m[2].z}};
  const Placement unrolled = turned(std::atan2(-m[0].z, m[0].x), 0.0f);  // Also right at a pitch of 90.
  const Placement rolled =
      turned(std::atan2(m[2].x, m[2].z), std::atan2(m[0].y / lengths.x, m[1].y / lengths.y));
  for (const Placement& guess : {only_scaled, unrolled, rolled}) {
    if (linear_part(guess) == m) return guess;
  }
  return {.translate = transform.translation, .axes = m};
}

}  // namespace

PreciseTransform read_transform(const JsonView& object) {
  FieldReader fields(object);
  Placement placement;
  visit_fields(fields, placement);
  DVec3 target(0.0);
  fields.number("look_at", target);
  fields.finish();
  if (const auto look_at = fields.take("look_at")) {
    if (target == placement.translate) look_at->fail("it must differ from 'translate'");
    const CameraAxes axes = camera_axes({.eye = Vec3(0.0f), .target = Vec3(target - placement.translate)});
    placement.axes = Mat3(axes.right, axes.up, -axes.forward) * placement.axes;
  }
  const Mat3 linear = linear_part(placement);
  if (!is_finite(linear)) object.fail("the transform is too large");
  return {glm::dmat3(linear), placement.translate};
}

Json transform_json(const PreciseTransform& transform) { return changed_fields(decompose(transform)); }

}  // namespace glimmer::native
