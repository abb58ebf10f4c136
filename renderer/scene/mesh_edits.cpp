#include "glimmer/scene/mesh_edits.h"

#include <algorithm>
#include <map>
#include <utility>

#include "glimmer/scene/mesh_queries.h"
#include "glimmer/scene/poses.h"
#include "glimmer/scene/rig.h"

namespace glimmer {
namespace {

/// Rebuilds an attribute for new vertices, each of which copies one of the `old_count` vertices. It has
/// `blocks` lists one after another, and the same number of values for each vertex of a list.
template <class Value>
void copy_vertices(std::vector<Value>& values, std::span<const uint32_t> sources, size_t old_count,
                   size_t blocks = 1) {
  if (values.empty()) return;
  const size_t each = values.size() / (blocks * old_count);
  std::vector<Value> copies;
  copies.reserve(blocks * sources.size() * each);
  for (size_t block = 0; block < blocks; ++block) {
    for (const uint32_t source : sources) {
      const auto own = std::span(values).subspan((block * old_count + source) * each, each);
      copies.insert(copies.end(), own.begin(), own.end());
    }
  }
  values = std::move(copies);
}

std::shared_ptr<const Rig> copy_rig_vertices(Rig rig, std::span<const uint32_t> sources, size_t old_count) {
  for (const auto list : {&VertexFrames::positions, &VertexFrames::normals, &VertexFrames::tangents}) {
    copy_vertices(rig.bind.*list, sources, old_count);
    copy_vertices(rig.displacements.*list, sources, old_count, rig.weights.size());
  }
  copy_vertices(rig.influences, sources, old_count);
  return std::make_shared<const Rig>(std::move(rig));
}

Vec3 nearest_axis(Vec3 direction) {
  return facing(with_component(Vec3(0.0f), largest_axis(magnitudes(direction)), 1.0f), direction);
}

/// It ignores poses, as it does animation, so that a texture stays in place on a mesh that they turn.
Vec3 upward_axis(const Scene& scene, uint32_t node) {
  Transform to_world;
  for (; node != kNone; node = scene.nodes[node].parent) to_world = scene.nodes[node].transform * to_world;
  const auto rise = [&](int axis) { return normalize_or(to_world.linear[axis], Vec3(0.0f)).y; };
  return nearest_axis({rise(0), rise(1), rise(2)});
}

/// `offset` is from the cube's centre, in widths of the cube.
Vec2 project_onto_side(Vec3 offset, Vec3 side, Vec3 up) {
  const Vec3 top = dot(side, up) == 0.0f ? up : -dot(side, up) * Vec3(up.z, up.x, up.y);
  return Vec2(dot(offset, cross(top, side)), -dot(offset, top)) + 0.5f;
}

Mesh offset_mesh(Mesh mesh, float distance) {
  // Weighting by angle makes a corner's direction independent of how the faces around it are cut up.
  const std::vector<uint32_t> welded = weld_vertices(mesh);
  std::vector<Vec3> normals(welded.size(), Vec3(0.0f));
  for (size_t index = 0; index < mesh.triangles.size(); ++index) {
    const UVec3 corners = mesh.triangles[index];
    const Vec3 normal = normalize_or(mesh.triangle(index).scaled_normal(), Vec3(0.0f));
    for (int corner = 0; corner < 3; ++corner) {
      const auto toward = [&](int other) {
        return normalize_or(mesh.positions[corners[other % 3]] - mesh.positions[corners[corner]], Vec3(0.0f));
      };
      normals[welded[corners[corner]]] +=
          std::acos(clamp(dot(toward(corner + 1), toward(corner + 2)), -1.0f, 1.0f)) * normal;
    }
  }
  for (size_t vertex = 0; vertex < welded.size(); ++vertex)
    mesh.positions[vertex] += distance * normalize_or(normals[welded[vertex]], Vec3(0.0f));
  return mesh;
}

/// Bisects edges. Whether one is cut depends on its two ends alone, so the triangles on both its sides agree.
class Subdivider {
 public:
  Subdivider(Mesh mesh, const Grading& grading) : mesh_(std::move(mesh)), grading_(grading) {}

  Mesh subdivide() && {
    for (std::vector<UVec3> pending = std::exchange(mesh_.triangles, {}); !pending.empty();) {
      const UVec3 t = pending.back();
      pending.pop_back();
      const Vec3 lengths(excess_length(t.x, t.y), excess_length(t.y, t.z), excess_length(t.z, t.x));
      if (max_component(lengths) == 0.0f) {
        mesh_.triangles.push_back(t);
        continue;
      }
      const auto edge = static_cast<int>(largest_axis(lengths));
      const UVec3 turned(t[edge], t[(edge + 1) % 3], t[(edge + 2) % 3]);
      const uint32_t middle = midpoint(turned.x, turned.y);
      pending.emplace_back(turned.x, middle, turned.z);
      pending.emplace_back(middle, turned.y, turned.z);
    }
    return std::move(mesh_);
  }

 private:
  /// The edge's length if it is to be cut, or else zero.
  float excess_length(uint32_t from, uint32_t to) const {
    const Vec3 a = transform_point(grading_.to_world, mesh_.positions[from]);
    const Vec3 b = transform_point(grading_.to_world, mesh_.positions[to]);
    const Vec3 middle = 0.5f * a + 0.5f * b;
    const float gap =
        length(max(max(grading_.focus.lower - middle, middle - grading_.focus.upper), Vec3(0.0f)));
    const float edge = distance(a, b);
    const float coarsest = max(grading_.finest, 1.5f * gap);
    return is_finite(edge) && edge > max(coarsest, 1024.0f * kRoundoff * length(middle)) ? edge : 0.0f;
  }

  uint32_t midpoint(uint32_t a, uint32_t b) {
    const auto [entry, is_new] = midpoints_.try_emplace(std::minmax(a, b), mesh_.positions.size());
    const auto blend = [&](auto&... lists) {
      ((lists.empty() ? void() : lists.push_back(0.5f * lists[a] + 0.5f * lists[b])), ...);
    };
    if (is_new)
      blend(mesh_.positions, mesh_.normals, mesh_.tangents, mesh_.colors, mesh_.uvs[0], mesh_.uvs[1]);
    return entry->second;
  }

  Mesh mesh_;
  const Grading& grading_;
  std::map<std::pair<uint32_t, uint32_t>, uint32_t> midpoints_;
};

}  // namespace

std::vector<std::optional<Vec3>> find_meshes_lacking_uvs(const Scene& scene) {
  std::vector<bool> is_textured;
  for (const Material& material : scene.materials) is_textured.push_back(material.parameters.reads_uvs());
  std::vector<std::optional<Vec3>> ups(scene.geometries.size());
  const auto consider = [&](uint32_t node, uint32_t material) {
    const uint32_t geometry = scene.nodes[node].geometry;
    if (geometry == kNone || !is_textured.at(material) || ups[geometry]) return;
    if (scene.geometries[geometry]->is_mesh_without_uvs()) ups[geometry] = upward_axis(scene, node);
  };
  for (uint32_t node = 0; node < scene.nodes.size(); ++node) consider(node, scene.nodes[node].material);
  for (const MaterialVariant& variant : scene.variants) {
    for (const auto [node, material] : variant.assignments) {
      if (node < scene.nodes.size() && material < is_textured.size()) consider(node, material);
    }
  }
  return ups;
}

Geometry with_box_uvs(const Geometry& geometry, Vec3 up) {
  constexpr size_t kSides = 6;
  Mesh mesh = *geometry.as<Mesh>();
  const size_t old_count = mesh.positions.size();
  const Bounds& box = geometry.bounds();
  const float per_width = 1.0f / max(max_component(box.size()), 1e-30f);

  // A vertex is split where its triangles face different sides.
  std::vector<uint32_t> copies(kSides * old_count, kNone);
  std::vector<uint32_t> sources;
  std::vector<Vec2> uvs;
  for (size_t index = 0; index < mesh.triangles.size(); ++index) {
    const Vec3 side = nearest_axis(geometry.as<Mesh>()->triangle(index).scaled_normal());
    const size_t side_number = 2 * largest_axis(magnitudes(side)) + (sum(side) < 0.0f ? 1 : 0);
    for (int corner = 0; corner < 3; ++corner) {
      uint32_t& vertex = mesh.triangles[index][corner];
      uint32_t& copy = copies[kSides * vertex + side_number];
      if (copy == kNone) {
        copy = static_cast<uint32_t>(sources.size());
        sources.push_back(vertex);
        uvs.push_back(project_onto_side((mesh.positions[vertex] - box.center()) * per_width, side, up));
      }
      vertex = copy;
    }
  }
  copy_vertices(mesh.positions, sources, old_count);
  copy_vertices(mesh.normals, sources, old_count);
  copy_vertices(mesh.tangents, sources, old_count);
  copy_vertices(mesh.colors, sources, old_count);
  copy_vertices(mesh.uvs[1], sources, old_count);
  mesh.uvs[0] = std::move(uvs);
  return {std::move(mesh), geometry.rig() ? copy_rig_vertices(*geometry.rig(), sources, old_count) : nullptr};
}

Geometry offset_surface(const Geometry& geometry, float distance) {
  return geometry.visit([&](const Mesh& mesh) { return Geometry(offset_mesh(mesh, distance)); },
                        [&](ShapeSet shapes) {
                          for (Shape& shape : shapes)
                            shape = visit_shape(shape, [&](const auto& concrete) {
                              return make_shape(concrete.grown(distance));
                            });
                          return Geometry(std::move(shapes), geometry.shape_colors());
                        },
                        [&](const VoxelTree&) { return geometry; }, [&](const Grid&) { return geometry; },
                        [&](const Scan&) { return geometry; });
}

Mesh subdivide_toward(Mesh mesh, const Grading& grading) {
  return Subdivider(std::move(mesh), grading).subdivide();
}

}  // namespace glimmer
