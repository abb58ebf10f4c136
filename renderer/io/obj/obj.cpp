#include "glimmer/io/obj/obj.h"

#include "glimmer/io/import/back_to_back.h"
#include "glimmer/io/import/key_index.h"
#include "glimmer/io/import/parallel.h"
#include "glimmer/io/import/tangents.h"
#include "glimmer/io/import/texture_set.h"
#include "glimmer/io/import/triangulate.h"
#include "glimmer/io/import/tubes.h"
#include "glimmer/io/import/vertex_colors.h"
#include "glimmer/io/obj/materials.h"
#include "glimmer/io/obj/parser.h"
#include "glimmer/io/scans/point_cloud.h"

namespace glimmer {
namespace obj {
namespace {

void add_vertex(const Corner& corner, const Part& part, const Model& model, bool has_uvs, Mesh& mesh) {
  mesh.positions.push_back(model.positions[corner.position]);
  if (part.has_normals()) mesh.normals.push_back(model.normals[corner.normal]);
  if (has_uvs) mesh.uvs[0].push_back(flip_v(corner.uv == kNone ? Vec2(0.0f) : model.uvs[corner.uv]));
  if (!model.colors.empty()) mesh.colors.push_back(decode_color(model.colors[corner.position], 1.0f));
}

/// OBJ indexes each attribute apart, so every distinct combination becomes a vertex. Points get no triangles.
Mesh to_mesh(const Part& part, const Model& model, float line_radius) {
  const bool has_uvs =
      std::ranges::any_of(part.corners, [](const Corner& corner) { return corner.uv != kNone; });
  Mesh mesh;
  KeyIndex vertices;
  std::vector<uint32_t> face;
  std::vector<Segment> segments;
  std::span<const Corner> rest = part.corners;
  for (const uint32_t size : part.face_sizes) {
    face.clear();
    for (const Corner& corner : rest.first(size)) {
      const auto [vertex, is_new] = vertices.insert({corner.position, corner.uv, corner.normal, 0});
      if (is_new) add_vertex(corner, part, model, has_uvs, mesh);
      face.push_back(vertex);
    }
    append_polygon(face, mesh.positions, mesh.triangles);
    if (part.kind == PartKind::Lines) segments.emplace_back(face[0], face[1]);
    rest = rest.subspan(size);
  }
  if (segments.empty()) return mesh;
  return to_tubes(mesh, segments, std::vector(mesh.positions.size(), line_radius));
}

void fit_to_material(Mesh& mesh, const MaterialParameters& material) {
  // Scans have their colours both in a texture and, more coarsely, on their vertices.
  if (material.has_texture(TextureSlot::BaseColor) && !mesh.uvs[0].empty()) mesh.colors = {};
  if (material.has_texture(TextureSlot::Normal) || material.anisotropy > 0.0f) generate_tangents(mesh, 0);
}

}  // namespace
}  // namespace obj

void read_obj(std::string_view text, Import& import) {
  obj::Model model = obj::parse_model(text, import);
  obj::apply_smoothing_groups(model);
  std::vector<Mesh> meshes(model.parts.size());
  const bool has_lines = std::ranges::count(model.parts, obj::PartKind::Lines, &obj::Part::kind) > 0;
  const float radius = has_lines ? thin_radius(model.positions) : 0.0f;
  run_jobs(meshes.size(),
           [&](size_t index) { meshes[index] = obj::to_mesh(model.parts[index], model, radius); });
  const std::vector<uint32_t> materials = obj::add_materials(model, meshes, import);
  const Scene& scene = import.scene();
  run_jobs(meshes.size(), [&](size_t index) {
    obj::fit_to_material(meshes[index], scene.materials[materials[index]].parameters);
  });
  separate_back_to_back_faces(meshes);
  for (size_t index = 0; index < meshes.size(); ++index) {
    const obj::Part& part = model.parts[index];
    Mesh& mesh = meshes[index];
    if (part.kind == obj::PartKind::Points) {
      import.add_node(
          {.name = part.name,
           .geometry = import.scene().geometries.push_back(make_point_cloud(mesh.positions, mesh.colors)),
           .material = materials[index]});
    } else {
      import.builder().add_mesh(part.name, std::move(mesh), materials[index]);
    }
  }
  import.set_origin(model.origin);
}

}  // namespace glimmer
