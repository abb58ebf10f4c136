#include "glimmer/io/gltf/gltf.h"

#include "glimmer/io/gltf/animations.h"
#include "glimmer/io/gltf/convert.h"
#include "glimmer/scene/shells.h"

namespace glimmer {
namespace {

constexpr auto kKnownExtensions = std::to_array<std::string_view>(
    {"CESIUM_RTC", "EXT_mesh_gpu_instancing", "EXT_meshopt_compression", "EXT_texture_webp",
     "KHR_draco_mesh_compression", "KHR_lights_punctual", "KHR_materials_anisotropy",
     "KHR_materials_clearcoat", "KHR_materials_diffuse_transmission", "KHR_materials_dispersion",
     "KHR_materials_emissive_strength", "KHR_materials_ior", "KHR_materials_iridescence",
     "KHR_materials_pbrSpecularGlossiness", "KHR_materials_sheen", "KHR_materials_specular",
     "KHR_materials_transmission", "KHR_materials_unlit", "KHR_materials_variants", "KHR_materials_volume",
     "KHR_mesh_quantization", "KHR_meshopt_compression", "KHR_node_visibility", "KHR_texture_transform",
     "KHR_animation_pointer", "EXT_texture_avif", "KHR_texture_basisu", "MSFT_texture_dds",
     // Metadata, which has no bearing on the picture.
     "KHR_xmp", "KHR_xmp_json_ld"});

void report_what_is_ignored(const JsonView& root, Import& import) {
  for (const JsonView& list : {root["extensionsUsed"], root["extensionsRequired"]}) {
    for (const JsonView& name : list.items()) {
      if (std::ranges::count(kKnownExtensions, name.text()) == 0)
        import.warn("extension " + std::string(name.text()) + " is ignored");
    }
  }
}

}  // namespace

void read_gltf(std::string_view bytes, Import& import) {
  const gltf::Document document(bytes, import);
  report_what_is_ignored(document.root(), import);
  const bool is_own = gltf::is_from_glimmer(document);
  gltf::add_environment(document, import);
  gltf::NodeTree tree(document);
  gltf::read_animations(document, tree, import);
  const std::vector<uint32_t> nodes = tree.walk(gltf::choose_scene(document, tree, import));
  gltf::add_variants(document, import);
  gltf::add_nodes(document, tree, nodes, import);
  gltf::choose_variant(import);
  if (!is_own) let_light_through_outlines(import.scene());
  gltf::add_cameras(document, tree, nodes, import);
}

}  // namespace glimmer
