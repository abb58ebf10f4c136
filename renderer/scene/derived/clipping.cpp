#include "glimmer/scene/derived/clipping.h"

#include <tuple>
#include <utility>

namespace glimmer {
namespace {

/// Calls visit(list, same list of `other`) for each attribute of the vertices.
template <class First, class Second, class Visit>
void for_each_attribute(First& mesh, Second& other, const Visit& visit) {
  visit(mesh.positions, other.positions);
  visit(mesh.normals, other.normals);
  visit(mesh.tangents, other.tangents);
  visit(mesh.colors, other.colors);
  for (uint32_t set = 0; set < kUvSetCount; ++set) visit(mesh.uvs[set], other.uvs[set]);
}

float crossing_share(Vec3 from, Vec3 to, const Plane& plane) {
  return plane.height(from) / (plane.height(from) - plane.height(to));
}

uint32_t add_crossing(Mesh& mesh, uint32_t from, uint32_t to, const Plane& plane) {
  const float share = crossing_share(mesh.positions[from], mesh.positions[to], plane);
  for_each_attribute(mesh, mesh, [&](auto& values, auto& /*same*/) {
    if (!values.empty()) values.push_back(mix(values[from], values[to], share));
  });
  mesh.positions.back() = crossing_point(mesh.positions[from], mesh.positions[to], plane);
  return static_cast<uint32_t>(mesh.positions.size() - 1);
}

}  // namespace

Plane coordinate_plane(const Transform& transform, int axis) {
  return {transpose(transform.linear)[axis], transform.translation[axis]};
}

Vec3 crossing_point(Vec3 a, Vec3 b, const Plane& plane) {
  if (plane.height(a) > plane.height(b)) std::swap(a, b);
  return a + crossing_share(a, b, plane) * (b - a);
}

Mesh clip_mesh(Mesh mesh, const Plane& plane) {
  for (const UVec3 corners : std::exchange(mesh.triangles, {})) {
    std::array<uint32_t, 4> kept{};
    size_t count = 0;
    for (int corner = 0; corner < 3; ++corner) {
      const uint32_t from = corners[corner];
      const uint32_t to = corners[(corner + 1) % 3];
      const bool is_kept = !(plane.height(mesh.positions[from]) > 0.0f);
      if (is_kept) kept[count++] = from;
      if (is_kept == (plane.height(mesh.positions[to]) > 0.0f))
        kept[count++] = add_crossing(mesh, from, to, plane);
    }
    for (size_t last = 2; last < count; ++last)
      mesh.triangles.emplace_back(kept[0], kept[last - 1], kept[last]);
  }
  return select_triangles(mesh, [](uint32_t /*triangle*/) { return true; });
}

Mesh select_triangles(const Mesh& mesh, const std::function<bool(uint32_t)>& is_wanted) {
  Mesh selected;
  std::vector<uint32_t> numbers(mesh.positions.size(), kNone);
  for (uint32_t triangle = 0; triangle < mesh.triangles.size(); ++triangle) {
    if (!is_wanted(triangle)) continue;
    UVec3& corners = selected.triangles.emplace_back(mesh.triangles[triangle]);
    for (int corner = 0; corner < 3; ++corner) {
      const uint32_t vertex = corners[corner];
      if (numbers[vertex] == kNone) {
        numbers[vertex] = static_cast<uint32_t>(selected.positions.size());
        for_each_attribute(selected, mesh, [&](auto& into, const auto& from) {
          if (!from.empty()) into.push_back(from[vertex]);
        });
      }
      corners[corner] = numbers[vertex];
    }
  }
  return selected;
}

void append_mesh(Mesh& mesh, const Mesh& more) {
  const auto first = static_cast<uint32_t>(mesh.positions.size());
  for (const UVec3 corners : more.triangles) mesh.triangles.push_back(corners + first);
  for_each_attribute(mesh, more,
                     [](auto& into, const auto& from) { into.insert(into.end(), from.begin(), from.end()); });
}

Mesh transformed_surface(const Mesh& mesh, const Transform& transform) {
  const Mat3 for_normals = transpose(precise_inverse(transform.linear));
  const bool mirrors = determinant(transform.linear) < 0.0f;
  Mesh result;
  for (uint32_t triangle = 0; triangle < mesh.triangles.size(); ++triangle) {
    const Vec3 flat = mesh.triangle(triangle).scaled_normal();
    const UVec3 corners = mesh.triangles[triangle];
    for (const uint32_t vertex : {corners.x, corners.y, corners.z}) {
      result.positions.push_back(transform_point(transform, mesh.positions[vertex]));
      const Vec3 normal = mesh.normals.empty() ? flat : facing(mesh.normals[vertex], flat);
      result.normals.push_back(normalize_or(for_normals * normal, {0, 0, 1}));
    }
    result.triangles.push_back(3 * triangle + (mirrors ? UVec3(0, 2, 1) : UVec3(0, 1, 2)));
  }
  return result;
}

}  // namespace glimmer
