#include "glimmer/io/ply/ply.h"

#include "glimmer/io/import/decompress.h"
#include "glimmer/io/import/point_cloud.h"
#include "glimmer/io/import/texture_set.h"
#include "glimmer/io/ply/surface.h"
#include "glimmer/io/text.h"

namespace glimmer {
namespace {

/// By MeshLab's convention, the header's comments name them.
std::vector<ImageSource> texture_files(std::string_view bytes) {
  std::vector<ImageSource> files;
  while (!bytes.empty()) {
    std::string_view line = take_line(bytes);
    const std::string_view keyword = take_word(line);
    if (keyword == "end_header") break;
    if (keyword == "comment" && equals_in_any_case(take_word(line), "TextureFile")) {
      files.push_back({std::string(trim(line))});
    }
  }
  return files;
}

/// A texture takes the place of the mesh's colours, which are then a filler or a coarse copy of it.
uint32_t add_material(Mesh& mesh, uint32_t texture, Import& import) {
  const bool is_textured = texture != kNone && !mesh.uvs[0].empty();
  MaterialParameters material = plain_material(is_textured || !mesh.colors.empty());
  if (!is_textured) return import.builder().add_material("Default", material);
  mesh.colors = {};
  material.texture(TextureSlot::BaseColor).texture = texture;
  return import.builder().add_material(import.scene().textures[texture].name, material);
}

}  // namespace

void read_ply(std::string_view bytes, Import& import) {
  const std::vector<ply::Element> elements = ply::parse_elements(bytes, import.path());
  if (std::ranges::any_of(elements, &ply::Element::has_undeclared_values)) {
    import.warn("some lines have more values than the header declares; the last ones are ignored");
  }
  const ply::Element* edges = ply::find_element(elements, "edge");
  if (edges && edges->count > 0) import.warn("edges are not drawn");

  const std::vector<ImageSource> files = texture_files(bytes);
  TextureSet textures(files, import);
  std::vector<Mesh> meshes = ply::to_meshes_by_texture(elements, files.size(), import.path());
  const std::string name = without_gzip_extension(import.path()).stem();
  for (size_t index = 0; index < meshes.size(); ++index) {
    Mesh& mesh = meshes[index];
    if (!mesh.triangles.empty()) {
      const uint32_t texture = files.empty() ? kNone : textures.texture(files[index].reference, {});
      const uint32_t material = add_material(mesh, texture, import);
      import.builder().add_mesh(name, std::move(mesh), material);
    } else if (!mesh.positions.empty()) {
      const uint32_t material = add_material(mesh, kNone, import);
      add_point_cloud(name, mesh.positions, std::move(mesh.colors), material, import);
    }
  }
  import.set_origin(ply::vertex_origin(elements));
}

RelativeMesh read_ply_mesh(const std::filesystem::path& path) {
  const std::vector<ply::Element> elements = ply::parse_elements(read_decompressed(path), path);
  return {ply::to_mesh(elements, path), ply::vertex_origin(elements)};
}

}  // namespace glimmer
