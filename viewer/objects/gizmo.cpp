#include "viewer/objects/gizmo.h"

#include "glimmer/math/sampling.h"

namespace glimmer::viewer {
namespace {

/// The half of a ring that faces the camera, or all of one that is seen from its axis.
std::vector<Vec3> ring_offsets(Vec3 axis, Vec3 in_plane, Vec3 view_direction) {
  constexpr int kSteps = 48;
  const bool is_whole = std::abs(dot(axis, view_direction)) > 0.9f;
  const Vec3 nearest = normalize_or(dot(view_direction, axis) * axis - view_direction, in_plane);
  std::vector<Vec3> offsets;
  for (int step = 0; step <= kSteps; ++step) {
    const Vec2 around = unit_circle((is_whole ? 1.0f : 0.55f) * (static_cast<float>(step) / kSteps - 0.5f));
    offsets.push_back(around.x * nearest + around.y * cross(axis, nearest));
  }
  return offsets;
}

float distance_to_segment(Vec2 point, Vec2 a, Vec2 b) {
  const Vec2 along = b - a;
  return glm::distance(point,
                       a + along * saturate(glm::dot(point - a, along) / max(glm::dot(along, along), 1e-6f)));
}

float distance_to(const Handle& handle, Vec2 pixel) {
  const std::vector<Vec2>& points = handle.points;
  if (handle.kind == Handle::Kind::Plane) {
    return 0.5f * glm::distance(pixel, 0.5f * (points[0] + points[2]));
  }
  float nearest = glm::distance(pixel, points[0]);
  for (size_t index = 1; index < points.size(); ++index)
    nearest = min(nearest, distance_to_segment(pixel, points[index - 1], points[index]));
  return nearest;
}

float snapped(float value, float step, bool snaps) { return snaps ? step * std::round(value / step) : value; }

/// The points where the rays through a drag's two ends meet a plane through the pivot, relative to the pivot.
struct PlaneHits {
  Vec3 from;
  Vec3 to;
};

class GizmoDrag {
 public:
  GizmoDrag(const Gizmo& gizmo, const Handle& handle, Vec2 from, Vec2 to, bool snaps)
      : gizmo_(gizmo),
        handle_(handle),
        from_(from),
        to_(to),
        snaps_(snaps),
        pivot_(gizmo.pivot()),
        axis_(gizmo.axis(handle.axis)),
        view_direction_(gizmo.view.ray(gizmo.view.pixel(pivot_).value_or(from)).direction),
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
    const auto limited = [this](float factor) {
      return max(snapped(factor, 0.1f, snaps_), snaps_ ? 0.1f : 0.01f);
    };
    Vec3 factors(1.0f);
    if (handle_.kind == Handle::Kind::Center) {
      const Vec2 travel = (to_ - from_) / gizmo_.radius;
      factors *= limited(std::exp2(travel.x - travel.y));
    } else if (const std::optional<PlaneHits> hits = along_axis()) {
      factors[handle_.axis] = limited(dot(hits->to, axis_) / dot(hits->from, axis_));
    } else {
      return std::nullopt;
    }
    return about_center(gizmo_.local.linear * scaling(factors).linear);
  }

 private:
  std::optional<PlaneHits> on_plane(Vec3 normal) const {
    const auto meet = [&](Vec2 pixel) -> std::optional<Vec3> {
      const Ray ray = gizmo_.view.ray(pixel);
      const float t = dot(pivot_ - ray.origin, normal) / dot(ray.direction, normal);
      // An orthographic view has no horizon, and its rays may start beyond a slanting plane, so there a
      // negative t is valid.
      if (!is_finite(t) || (t < 0.0f && !gizmo_.view.camera.orthographic)) return std::nullopt;
      return (ray.origin - pivot_) + t * ray.direction;
    };
    const std::optional<Vec3> from = meet(from_);
    const std::optional<Vec3> to = meet(to_);
    return from && to ? std::optional(PlaneHits{*from, *to}) : std::nullopt;
  }

  /// Uses the plane through the axis that most nearly faces the camera.
  std::optional<PlaneHits> along_axis() const {
    return on_plane(view_direction_ - dot(view_direction_, axis_) * axis_);
  }

  std::optional<PlaneHits> move_hits() const {
    if (handle_.kind == Handle::Kind::Axis) return along_axis();
    if (handle_.kind == Handle::Kind::Center) return on_plane(camera_axes(gizmo_.view.camera).forward);
    return on_plane(cross(gizmo_.axis((handle_.axis + 1) % 3), gizmo_.axis((handle_.axis + 2) % 3)));
  }

  std::optional<Vec3> offset_in_world() const {
    const std::optional<PlaneHits> hits = move_hits();
    if (!hits) return std::nullopt;
    const float step = std::pow(10.0f, std::floor(std::log10(0.5f * size_)));
    const Vec3 offset = hits->to - hits->from;
    if (handle_.kind == Handle::Kind::Axis) return snapped(dot(offset, axis_), step, snaps_) * axis_;

    const Mat3 axes(gizmo_.axis(0), gizmo_.axis(1), gizmo_.axis(2));
    Vec3 amounts = precise_inverse(axes) * offset;
    for (int index = 0; index < 3; ++index) amounts[index] = snapped(amounts[index], step, snaps_);
    if (handle_.kind == Handle::Kind::Plane) amounts[handle_.axis] = 0.0f;
    return axes * amounts;
  }

  /// A ring that is seen nearly edge on rolls under the pointer like a wheel.
  std::optional<float> angle() const {
    const bool rolls = std::abs(dot(axis_, view_direction_)) < 0.3f;
    const std::optional<PlaneHits> hits = on_plane(rolls ? view_direction_ : axis_);
    if (!hits) return std::nullopt;
    if (rolls) return dot(hits->to - hits->from, normalize(cross(view_direction_, axis_))) / size_;
    return std::atan2(dot(cross(hits->from, hits->to), axis_), dot(hits->from, hits->to));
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
  Vec3 view_direction_;  ///< From the camera to the pivot.
  float size_;           ///< The gizmo's radius in the world.
};

}  // namespace

Vec3 Gizmo::axis(int index) const {
  const Vec3 of_world = Mat3(1.0f)[index];
  return local_axes || mode == GizmoMode::Scale ? normalize_or((parent * local).linear[index], of_world)
                                                : of_world;
}

std::vector<Handle> Gizmo::handles() const {
  const Vec3 origin = pivot();
  const std::optional<Vec2> middle = view.pixel(origin);
  if (!middle) return {};
  const Vec3 view_direction = view.ray(*middle).direction;
  const float size = radius * view.pixel_size(origin);

  std::vector<Handle> handles;
  const auto add = [&](Handle::Kind kind, int index, const std::vector<Vec3>& offsets) {
    Handle handle{kind, index};
    for (const Vec3 offset : offsets) {
      const std::optional<Vec2> point = view.pixel(origin + size * offset);
      if (!point) return;
      handle.points.push_back(*point);
    }
    handles.push_back(std::move(handle));
  };
  if (mode != GizmoMode::Rotate) add(Handle::Kind::Center, 0, {Vec3(0.0f)});
  for (int index = 0; index < 3; ++index) {
    const Vec3 along = axis(index);
    const Vec3 u = axis((index + 1) % 3);
    const Vec3 v = axis((index + 2) % 3);
    if (mode == GizmoMode::Rotate) {
      add(Handle::Kind::Ring, index, ring_offsets(along, u, view_direction));
      continue;
    }
    if (std::abs(dot(along, view_direction)) < 0.98f) add(Handle::Kind::Axis, index, {0.2f * along, along});
    if (mode == GizmoMode::Move && std::abs(dot(cross(u, v), view_direction)) > 0.25f)
      add(Handle::Kind::Plane, index,
          {0.35f * (u + v), 0.55f * u + 0.35f * v, 0.55f * (u + v), 0.35f * u + 0.55f * v});
  }
  return handles;
}

std::optional<Transform> Gizmo::drag(const Handle& handle, Vec2 from, Vec2 to, bool snaps) const {
  const GizmoDrag gesture(*this, handle, from, to, snaps);
  std::optional<Transform> result;
  if (mode == GizmoMode::Move) result = gesture.move();
  if (mode == GizmoMode::Rotate) result = gesture.rotate();
  if (mode == GizmoMode::Scale) result = gesture.scale();
  return result && is_finite(result->linear) && is_finite(result->translation) ? result : std::nullopt;
}

const Handle* handle_at(std::span<const Handle> handles, Vec2 pixel, float tolerance) {
  const Handle* nearest = nullptr;
  for (const Handle& handle : handles) {
    const float gap = distance_to(handle, pixel);
    if (gap >= tolerance) continue;
    tolerance = gap;
    nearest = &handle;
  }
  return nearest;
}

}  // namespace glimmer::viewer
