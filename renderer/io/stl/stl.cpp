#include "glimmer/io/stl/stl.h"

#include "glimmer/io/import/decompress.h"
#include "glimmer/io/stl/solids.h"

namespace glimmer {
namespace {

/// Binary files may begin with "solid" too. But text has no zero bytes, and their count nearly always has.
bool is_text(std::string_view bytes) {
  constexpr size_t kProbed = 512;
  return !stl::has_binary_length(bytes) && bytes.substr(0, kProbed).find('\0') == std::string_view::npos;
}

}  // namespace

void read_stl(std::string_view bytes, Import& import) {
  std::vector<stl::Solid> solids;
  if (is_text(bytes)) {
    solids = stl::parse_text(bytes, import);
  } else {
    solids.push_back({.mesh = stl::parse_binary(bytes, import)});
  }
  const bool has_colors = !solids.empty() && !solids[0].mesh.colors.empty();
  const uint32_t material = import.builder().add_material("Default", plain_material(has_colors));
  for (auto& [name, mesh, origin] : solids) {
    if (name.empty()) name = without_gzip_extension(import.path()).stem();
    if (mesh.triangles.empty()) continue;
    import.add_node({.name = std::move(name),
                     .transform = translation(Vec3(origin)),
                     .geometry = import.builder().add_geometry(std::move(mesh)),
                     .material = material,
                     .origin = origin});
  }
}

}  // namespace glimmer
