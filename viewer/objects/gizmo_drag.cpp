#include "viewer/objects/gizmo.h"

namespace glimmer::viewer {
namespace {

using Kind = Handle::Kind;

float snapped(float value, float step, bool snaps) { return snaps ? step * std::round(value / step) : value; }

/// A drag, as the two points where the pointer's rays meet a plane through the pivot. They are from the
/// pivot.
struct Stroke {
  Vec3 from;
  Vec3 to;
};

class Drag {
 public:
  Drag(const Gizmo& gizmo, const Handle& handle, Vec2 from, Vec2 to, bool snaps)
      : gizmo_(gizmo),
        handle_(handle),
        from_(from),
        to_(to),
        snaps_(snaps),
        pivot_(gizmo.pivot()),
        axis_(gizmo.axis(handle.axis)),
        sight_(gizmo.view.ray(gizmo.view.pixel(pivot_).value_or(from)).direction),
        size_(gizmo.radius * gizmo.view.pixel_size(pivot_)) {}

  std::optional<Transform> move() const {
    const std::optional<Vec3> offset = offset_in_world();
    if (!offset) return std::nullopt;
    return translation(precise_inverse(gizmo_.parent.linear) * *offset) * gizmo_.local;
  }

  std::optional<Transform> rotate() const {
    const std::optional<float> radians = angle();
    if (!radians) return std::nullopt;
    const float degrees = snapped(glm::degrees(*radians), 15.0f, snaps_);
    if (degrees == 0.0f) return gizmo_.local;
    const Mat3& parent = gizmo_.parent.linear;
    return about_center(precise_inverse(parent) * rotation(axis_, degrees).linear * parent *
                        gizmo_.local.linear);
  }

  std::optional<Transform> scale() const {
    const auto tamed = [this](float factor) {
      return max(snapped(factor, 0.1f, snaps_), snaps_ ? 0.1f : 0.01f);
    };
    Vec3 factors(1.0f);
    if (handle_.kind == Kind::Center) {
      const Vec2 travel = (to_ - from_) / gizmo_.radius;
      factors *= tamed(std::exp2(travel.x - travel.y));
    } else if (const std::optional<Stroke> stroke = along_axis()) {
      factors[handle_.axis] = tamed(dot(stroke->to, axis_) / dot(stroke->from, axis_));
    } else {
      return std::nullopt;
    }
    return about_center(gizmo_.local.linear * scaling(factors).linear);
  }

 private:
  std::optional<Stroke> on_plane(Vec3 normal) const {
    const auto meet = [&](Vec2 pixel) -> std::optional<Vec3> {
      const Ray ray = gizmo_.view.ray(pixel);
      const float t = dot(pivot_ - ray.origin, normal) / dot(ray.direction, normal);
      // Parallel rays have no horizon, and may well start beyond a slanting plane.
      if (!is_finite(t) || (t < 0.0f && !gizmo_.view.camera.orthographic)) return std::nullopt;
      return (ray.origin - pivot_) + t * ray.direction;
    };
    const std::optional<Vec3> from = meet(from_);
    const std::optional<Vec3> to = meet(to_);
    return from && to ? std::optional(Stroke{*from, *to}) : std::nullopt;
  }

  /// In the plane through the axis that most nearly faces the camera.
  std::optional<Stroke> along_axis() const { return on_plane(sight_ - dot(sight_, axis_) * axis_); }

  std::optional<Stroke> moving_stroke() const {
    if (handle_.kind == Kind::Axis) return along_axis();
    if (handle_.kind == Kind::Center) return on_plane(camera_axes(gizmo_.view.camera).forward);
    return on_plane(cross(gizmo_.axis((handle_.axis + 1) % 3), gizmo_.axis((handle_.axis + 2) % 3)));
  }

  std::optional<Vec3> offset_in_world() const {
    const std::optional<Stroke> stroke = moving_stroke();
    if (!stroke) return std::nullopt;
    const float step = std::pow(10.0f, std::floor(std::log10(0.5f * size_)));
    const Vec3 offset = stroke->to - stroke->from;
    if (handle_.kind == Kind::Axis) return snapped(dot(offset, axis_), step, snaps_) * axis_;

    const Mat3 axes(gizmo_.axis(0), gizmo_.axis(1), gizmo_.axis(2));
    Vec3 amounts = precise_inverse(axes) * offset;
    for (int index = 0; index < 3; ++index) amounts[index] = snapped(amounts[index], step, snaps_);
    if (handle_.kind == Kind::Plane) amounts[handle_.axis] = 0.0f;
    return axes * amounts;
  }

  /// A ring that is seen nearly edge on rolls under the pointer like a wheel.
  std::optional<float> angle() const {
    const bool rolls = std::abs(dot(axis_, sight_)) < 0.3f;
    const std::optional<Stroke> stroke = on_plane(rolls ? sight_ : axis_);
    if (!stroke) return std::nullopt;
    if (rolls) return dot(stroke->to - stroke->from, normalize(cross(sight_, axis_))) / size_;
    return std::atan2(dot(cross(stroke->from, stroke->to), axis_), dot(stroke->from, stroke->to));
  }

  Transform about_center(const Mat3& linear) const {
    return {linear, gizmo_.local.translation + (gizmo_.local.linear - linear) * gizmo_.center};
  }

  const Gizmo& gizmo_;
  const Handle& handle_;
  Vec2 from_;
  Vec2 to_;
  bool snaps_;
  Vec3 pivot_;
  Vec3 axis_;
  Vec3 sight_;  ///< From the camera to the pivot.
  float size_;  ///< The gizmo's radius in the world.
};

}  // namespace

std::optional<Transform> Gizmo::drag(const Handle& handle, Vec2 from, Vec2 to, bool snaps) const {
  const Drag gesture(*this, handle, from, to, snaps);
  std::optional<Transform> result;
  if (mode == GizmoMode::Move) result = gesture.move();
  if (mode == GizmoMode::Rotate) result = gesture.rotate();
  if (mode == GizmoMode::Scale) result = gesture.scale();
  return result && is_finite(result->linear) && is_finite(result->translation) ? result : std::nullopt;
}

}  // namespace glimmer::viewer
