#include "glimmer/math/sampling.h"
#include "viewer/objects/gizmo.h"

namespace glimmer::viewer {
namespace {

using Kind = Handle::Kind;

/// The half of a ring that faces the camera, or all of one that is seen from its axis.
std::vector<Vec3> ring_offsets(Vec3 axis, Vec3 in_plane, Vec3 sight) {
  constexpr int kSteps = 48;
  const bool is_whole = std::abs(dot(axis, sight)) > 0.9f;
  const Vec3 nearest = normalize_or(dot(sight, axis) * axis - sight, in_plane);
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
  if (handle.kind == Kind::Plane) {
    return 0.5f * glm::distance(pixel, 0.5f * (points[0] + points[2]));
  }
  float nearest = glm::distance(pixel, points[0]);
  for (size_t index = 1; index < points.size(); ++index)
    nearest = min(nearest, distance_to_segment(pixel, points[index - 1], points[index]));
  return nearest;
}

}  // namespace

Vec3 Gizmo::axis(int index) const {
  const Vec3 of_world = Mat3(1.0f)[index];
  return own_axes || mode == GizmoMode::Scale ? normalize_or((parent * local).linear[index], of_world)
                                              : of_world;
}

std::vector<Handle> Gizmo::handles() const {
  const Vec3 origin = pivot();
  const std::optional<Vec2> middle = view.pixel(origin);
  if (!middle) return {};
  const Vec3 sight = view.ray(*middle).direction;
  const float size = radius * view.pixel_size(origin);

  std::vector<Handle> handles;
  const auto add = [&](Kind kind, int index, const std::vector<Vec3>& offsets) {
    Handle handle{kind, index};
    for (const Vec3 offset : offsets) {
      const std::optional<Vec2> point = view.pixel(origin + size * offset);
      if (!point) return;
      handle.points.push_back(*point);
    }
    handles.push_back(std::move(handle));
  };
  if (mode != GizmoMode::Rotate) add(Kind::Center, 0, {Vec3(0.0f)});
  for (int index = 0; index < 3; ++index) {
    const Vec3 along = axis(index);
    const Vec3 u = axis((index + 1) % 3);
    const Vec3 v = axis((index + 2) % 3);
    if (mode == GizmoMode::Rotate) {
      add(Kind::Ring, index, ring_offsets(along, u, sight));
      continue;
    }
    if (std::abs(dot(along, sight)) < 0.98f) add(Kind::Axis, index, {0.2f * along, along});
    if (mode == GizmoMode::Move && std::abs(dot(cross(u, v), sight)) > 0.25f)
      add(Kind::Plane, index,
          {0.35f * (u + v), 0.55f * u + 0.35f * v, 0.55f * (u + v), 0.35f * u + 0.55f * v});
  }
  return handles;
}

const Handle* handle_at(std::span<const Handle> handles, Vec2 pixel, float reach) {
  const Handle* nearest = nullptr;
  for (const Handle& handle : handles) {
    const float gap = distance_to(handle, pixel);
    if (gap >= reach) continue;
    reach = gap;
    nearest = &handle;
  }
  return nearest;
}

}  // namespace glimmer::viewer
