// Each surface has pbrt's uv and faces outward, or up.
#include "glimmer/io/pbrt/geometry.h"
#include "glimmer/scene/mesh_shapes.h"

namespace glimmer::pbrt {
namespace {

constexpr uint32_t kStepsAround = 128;  ///< A disk's area is then right to 0.04%.

/// Turns a profile, which gives the radius and the height for each v, about z.
Mesh revolve(const Statement& shape, uint32_t steps, const std::function<Vec2(float)>& profile) {
  const float sweep = glm::radians(clamp(shape.real("phimax", 360.0f), 0.0f, 360.0f));
  return make_surface(kStepsAround, steps, [&](float u, float v) {
    const Vec2 point = profile(v);
    return Vec3(point.x * std::cos(u * sweep), point.x * std::sin(u * sweep), point.y);
  });
}

Vec2 height_range(const Statement& shape, float reach) {
  const float first = shape.real("zmin", -reach);
  const float second = shape.real("zmax", reach);
  return {min(first, second), max(first, second)};
}

}  // namespace

bool is_partial_sphere(const Statement& sphere) {
  const float radius = std::abs(sphere.real("radius", 1.0f));
  const Vec2 range = height_range(sphere, radius);
  return sphere.real("phimax", 360.0f) < 360.0f || range.x > -radius || range.y < radius;
}

Mesh to_quadric_mesh(const Statement& shape) {
  const float radius = std::abs(shape.real("radius", 1.0f));
  if (shape.subject() == "disk") {
    const float inner = shape.real("innerradius", 0.0f);
    const float height = shape.real("height", 0.0f);
    Mesh disk = revolve(shape, 1, [&](float v) { return Vec2(std::lerp(radius, inner, v), height); });
    disk.normals = {};
    return disk;
  }
  if (shape.subject() == "cylinder") {
    const Vec2 range = height_range(shape, 1.0f);
    return revolve(shape, 1, [&](float v) { return Vec2(radius, std::lerp(range.x, range.y, v)); });
  }
  const Vec2 range = height_range(shape, radius);
  const auto latitude = [&](float z) { return std::asin(clamp(z / radius, -1.0f, 1.0f)); };
  return revolve(shape, kStepsAround / 4, [&](float v) {
    const float angle = std::lerp(latitude(range.x), latitude(range.y), v);
    return radius * Vec2(std::cos(angle), std::sin(angle));
  });
}

}  // namespace glimmer::pbrt
