#include "glimmer/io/ply/ply.h"

#include "glimmer/io/import/decompress.h"
#include "glimmer/io/import/texture_set.h"
#include "glimmer/io/ply/scans.h"
#include "glimmer/io/ply/surface.h"
#include "glimmer/io/text.h"

namespace glimmer {
namespace {

/// What follows `key` in each of the header's comments that start with it.
std::vector<std::string_view> comments_on(std::string_view key, std::string_view bytes) {
  std::vector<std::string_view> found;
  while (!bytes.empty()) {
    std::string_view line = take_line(bytes);
    const std::string_view keyword = take_word(line);
    if (keyword == "end_header") break;
    if (keyword == "comment" && equals_in_any_case(trim(line).substr(0, key.size()), key))
      found.push_back(trim(trim(line).substr(key.size())));
  }
  return found;
}

bool has_rows(std::span<const ply::Element> elements, std::string_view name) {
  const ply::Element* element = ply::find_element(elements, name);
  return element && element->count > 0;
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
  if (has_rows(elements, "edge")) import.warn("edges are not drawn");
  // These comments are Nerfstudio's and MeshLab's.
  if (std::ranges::count(comments_on("Vertical Axis:", bytes), "z") > 0) import.suggest_up(UpAxis::Z);
  if (!has_rows(elements, "face") && !has_rows(elements, "tristrips"))
    return ply::add_vertices_as_scan(elements, import);
  std::vector<ImageSource> files;
  for (const std::string_view file : comments_on("TextureFile", bytes)) files.push_back({std::string(file)});
  TextureSet textures(files, import);
  std::vector<Mesh> meshes = ply::to_meshes_by_texture(elements, files.size(), import.path());
  const std::string name = without_gzip_extension(import.path()).stem();
  for (size_t index = 0; index < meshes.size(); ++index) {
    Mesh& mesh = meshes[index];
    if (mesh.triangles.empty()) continue;
    const uint32_t texture = files.empty() ? kNone : textures.texture(files[index].reference, {});
    const uint32_t material = add_material(mesh, texture, import);
    import.builder().add_mesh(name, std::move(mesh), material);
  }
  import.set_origin(ply::vertex_origin(elements));
}

RelativeMesh read_ply_mesh(const std::filesystem::path& path) {
  const std::string bytes = read_decompressed(path);
  const std::vector<ply::Element> elements = ply::parse_elements(bytes, path);
  return {ply::to_mesh(elements, path), ply::vertex_origin(elements)};
}

}  // namespace glimmer
