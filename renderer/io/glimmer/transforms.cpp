#include "glimmer/io/glimmer/schema.h"

namespace glimmer::native {
namespace {

/// Scales; turns about z, x and y; applies the axes; and then moves.
struct Placement {
  Vec3 translate{0.0f};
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

Transform compose(const Placement& placement) {
  Transform transform{placement.axes, placement.translate};
  for (const int axis : {1, 0, 2}) {
    transform.linear *= rotation(Mat3(1.0f)[axis], placement.rotate[axis]).linear;
  }
  transform.linear *= scaling(placement.scale).linear;
  return transform;
}

Vec3 rounded(Vec3 values, double steps) { return {glm::round(glm::dvec3(values) * steps) / steps}; }

Placement decompose(const Transform& transform) {
  const Mat3& m = transform.linear;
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
    if (compose(guess) == transform) return guess;
  }
  return {.translate = transform.translation, .axes = m};
}

}  // namespace

Transform read_transform(const Value& object) {
  FieldReader fields(object);
  Placement placement;
  visit_fields(fields, placement);
  Vec3 target(0.0f);
  fields.number("look_at", target);
  fields.finish();
  if (const auto look_at = fields.take("look_at")) {
    if (target == placement.translate) look_at->fail("it must differ from 'translate'");
    const CameraAxes axes = camera_axes({.eye = placement.translate, .target = target});
    placement.axes = Mat3(axes.right, axes.up, -axes.forward) * placement.axes;
  }
  const Transform transform = compose(placement);
  if (!is_finite(transform.linear)) object.fail("the transform is too large");
  return transform;
}

Json transform_json(const Transform& transform) { return changed_fields(decompose(transform)); }

}  // namespace glimmer::native
