#include "glimmer/io/obj/obj.h"

#include <unordered_map>

#include "glimmer/io/import/parallel.h"
#include "glimmer/io/import/texture_set.h"
#include "glimmer/io/import/triangulate.h"
#include "glimmer/io/obj/materials.h"
#include "glimmer/math/hash.h"

namespace glimmer {
namespace obj {
namespace {

struct CornerHash {
  size_t operator()(const Corner& corner) const {
    return hash(hash(corner.position, corner.uv), corner.normal);
  }
};

void add_vertex(const Corner& corner, const Part& part, const Model& model, Mesh& mesh) {
  mesh.positions.push_back(model.positions[corner.position]);
  if (part.has_normals) mesh.normals.push_back(model.normals[corner.normal]);
  if (!model.uvs.empty())
    mesh.uvs[0].push_back(flip_v(corner.uv == kNone ? Vec2(0.0f) : model.uvs[corner.uv]));
  if (!model.colors.empty()) {
    const Vec3 encoded = min(max(model.colors[corner.position], Vec3(0.0f)), Vec3(1.0f));
    mesh.colors.emplace_back(srgb_to_linear(encoded), 1.0f);
  }
}

/// OBJ indexes each attribute apart, so every distinct combination becomes a vertex.
Mesh to_mesh(const Part& part, const Model& model) {
  Mesh mesh;
  std::unordered_map<Corner, uint32_t, CornerHash> vertices;
  std::vector<uint32_t> face;
  std::span<const Corner> rest = part.corners;
  for (const uint32_t size : part.face_sizes) {
    face.clear();
    for (const Corner& corner : rest.first(size)) {
      const auto [vertex, is_new] = vertices.try_emplace(corner, mesh.positions.size());
      if (is_new) add_vertex(corner, part, model, mesh);
      face.push_back(vertex->second);
    }
    append_polygon(face, mesh.positions, mesh.triangles);
    rest = rest.subspan(size);
  }
  return mesh;
}

}  // namespace
}  // namespace obj

void read_obj(std::string_view text, Import& import) {
  const obj::Model model = obj::parse_model(text, import);
  const std::vector<uint32_t> materials = obj::add_materials(model, import);
  std::vector<Mesh> meshes(model.parts.size());
  run_jobs(meshes.size(), [&](size_t index) { meshes[index] = obj::to_mesh(model.parts[index], model); });
  for (size_t index = 0; index < meshes.size(); ++index) {
    import.builder().add_mesh(model.parts[index].name, std::move(meshes[index]), materials[index]);
  }
}

}  // namespace glimmer
