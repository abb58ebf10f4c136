#include "glimmer/scene/scene.h"

#include <stdexcept>

#include "glimmer/scene/animation.h"
#include "glimmer/scene/subtrees.h"
#include "glimmer/scene/voxel_tree.h"

namespace glimmer {
namespace {

bool gives_light(const MaterialParameters& material) {
  const Vec3 glow = material.medium_emission_strength * material.medium_emission_color;
  return max_component(material.emission()) > 0.0f || (material.has_medium() && max_component(glow) > 0.0f);
}

}  // namespace

void apply_variant(Scene& scene, uint32_t variant) {
  for (const auto& [node, material] : scene.variants[variant].assignments)
    scene.nodes.edit(node).material = material;
}

bool is_lamp(const Scene& scene, const Node& node) {
  if (node.light != kNone) return true;
  if (node.geometry == kNone || node.material == kNone) return false;
  const MaterialParameters& material = scene.materials[node.material].parameters;
  return max_component(material.emission()) > 0.0f && !material.has_texture(TextureSlot::Emission);
}

std::vector<Transform> world_transforms(const Scene& scene) {
  std::vector<Transform> transforms;
  transforms.reserve(scene.nodes.size());
  for (uint32_t index = 0; index < scene.nodes.size(); ++index) {
    const uint32_t parent = scene.nodes[index].parent;
    const Transform local = local_transform(scene, index);
    transforms.push_back(parent == kNone ? local : transforms[parent] * local);
  }
  return transforms;
}

SceneSummary summarize(const Scene& scene) {
  SceneSummary summary;
  const std::vector<Transform> transforms = world_transforms(scene);
  const std::vector<bool> hidden = hidden_nodes(scene);
  for (uint32_t index = 0; index < scene.nodes.size(); ++index) {
    if (hidden[index]) continue;
    const Node& node = scene.nodes[index];
    if (node.light != kNone) ++summary.lights;
    if (node.geometry == kNone) continue;
    const Geometry& geometry = *scene.geometries[node.geometry];
    geometry.visit(
        [&](const Mesh& mesh) { summary.triangles += mesh.triangles.size(); },
        [&](const ShapeSet& shapes) { summary.shapes += shapes.size(); },
        [&](const VoxelTree& tree) { summary.voxels += tree.voxels().size(); }, [](const Grid&) {},
        [&](const Scan& scan) { (scan.has_splats() ? summary.splats : summary.shapes) += scan.size(); });
    ++summary.instances;
    if (gives_light(scene.materials[node.material].parameters)) ++summary.lights;
    const Bounds box = transform_bounds(transforms[index], geometry.bounds());
    if (is_finite(box.size())) summary.bounds = merge(summary.bounds, box);
  }
  if (scene.environment.kind != EnvironmentKind::None) ++summary.lights;
  return summary;
}

void check_node(const Scene& scene, uint32_t index) {
  const Node& node = scene.nodes[index];
  const auto require = [&](bool holds, const char* fault) {
    if (!holds) throw std::invalid_argument("node '" + node.name + "' " + fault);
  };
  require(node.parent == kNone || node.parent < index, "comes before its parent");
  require(node.light == kNone || node.light < scene.lights.size(),
          "uses a light that the scene does not have");
  if (node.animation) check_animation(*node.animation);
  if (node.geometry == kNone) return;
  require(node.geometry < scene.geometries.size() && scene.geometries[node.geometry],
          "uses a geometry that the scene does not have");
  require(node.material < scene.materials.size(), "uses a material that the scene does not have");
}

void check_material(const Scene& scene, uint32_t index) {
  const Material& material = scene.materials[index];
  for (const TextureBinding& binding : material.parameters.textures) {
    if (binding.empty()) continue;
    const bool has_image = binding.texture == kNone || binding.texture < scene.textures.size();
    if (has_image && binding.uv_set < kUvSetCount && binding.channel < 4) continue;
    throw std::invalid_argument("material '" + material.name +
                                "' uses a texture, UV set or channel that does not exist");
  }
}

}  // namespace glimmer
