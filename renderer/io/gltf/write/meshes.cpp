#include "glimmer/io/gltf/codes.h"
#include "glimmer/io/gltf/write/geometry.h"
#include "glimmer/io/gltf/write/parts.h"
#include "glimmer/scene/mesh_edits.h"

namespace glimmer::gltf {
namespace {

/// For one node, the variants that assign it each material.
using VariantsByMaterial = std::map<uint32_t, std::vector<uint32_t>>;

std::map<uint32_t, VariantsByMaterial> variant_assignments_by_node(const Scene& scene) {
  std::map<uint32_t, VariantsByMaterial> all_assignments;
  for (uint32_t variant = 0; variant < scene.variants.size(); ++variant) {
    for (const auto& [node, material] : scene.variants[variant].assignments)
      all_assignments[node][material].push_back(variant);
  }
  return all_assignments;
}

Json to_attributes(const GeometryAccessors& accessors) {
  Json attributes = Json::object();
  for (const auto& [name, accessor] : {std::pair{"POSITION", accessors.positions},
                                       {"NORMAL", accessors.normals},
                                       {"TANGENT", accessors.tangents},
                                       {"COLOR_0", accessors.colors},
                                       {"TEXCOORD_0", accessors.uvs[0]},
                                       {"TEXCOORD_1", accessors.uvs[1]}}) {
    if (accessor != kNone) attributes.add(name, accessor);
  }
  for (size_t set = 0; set < accessors.influences.size(); ++set) {
    attributes.add("JOINTS_" + std::to_string(set), accessors.influences[set].first)
        .add("WEIGHTS_" + std::to_string(set), accessors.influences[set].second);
  }
  return attributes;
}

Json to_mappings(const VariantsByMaterial& assignments) {
  Json mappings = Json::array();
  for (const auto& [material, variants] : assignments) {
    Json indices = Json::array();
    for (const uint32_t variant : variants) indices.push(variant);
    mappings.push(Json::object().add("material", material).add("variants", indices));
  }
  return Json::object().add("mappings", mappings);
}

uint32_t write_mesh(const Scene& scene, const Node& node, const VariantsByMaterial& assignments,
                    GeometryAccessors& accessors, Output& output) {
  const auto provide_for = [&](uint32_t material) {
    provide_uv_sets(accessors, uv_sets_needed(scene.materials[material].parameters), output);
  };
  provide_for(node.material);
  for (const auto& [material, variants] : assignments) provide_for(material);

  Json primitive = Json::object();
  primitive.add("attributes", to_attributes(accessors))
      .add("material", node.material)
      .add_unless_empty("targets", accessors.targets);
  if (accessors.indices == kNone) {
    primitive.add("mode", static_cast<uint32_t>(PrimitiveMode::Points));
  } else {
    primitive.add("indices", accessors.indices);
  }
  if (!assignments.empty())
    primitive.add("extensions",
                  Json::object().add(output.use("KHR_materials_variants"), to_mappings(assignments)));
  return output.add("meshes", Json::object()
                                  .add("name", node.name)
                                  .add("primitives", Json::array({primitive}))
                                  .add_unless_empty("weights", accessors.weights));
}

/// Gives textured meshes that have no UVs those that the renderer gives them.
Scene with_projected_uvs(Scene scene) {
  const std::vector<std::optional<Vec3>> ups = find_meshes_lacking_uvs(scene);
  for (uint32_t index = 0; index < ups.size(); ++index) {
    if (ups[index])
      scene.geometries.edit(index) =
          std::make_shared<const Geometry>(with_box_uvs(*scene.geometries[index], *ups[index]));
  }
  return scene;
}

}  // namespace

std::vector<uint32_t> write_meshes(const Scene& scene, Output& output) {
  std::vector<GeometryAccessors> geometries = write_geometries(with_projected_uvs(scene), output);
  const std::map<uint32_t, VariantsByMaterial> all_assignments = variant_assignments_by_node(scene);
  // A glTF mesh names its materials, so nodes can share one only if they have the same material in every
  // variant.
  std::map<std::tuple<uint32_t, uint32_t, VariantsByMaterial>, uint32_t> written;
  std::vector<uint32_t> meshes(scene.nodes.size(), kNone);
  for (uint32_t index = 0; index < scene.nodes.size(); ++index) {
    const Node& node = scene.nodes[index];
    if (node.geometry == kNone || geometries[node.geometry].positions == kNone) continue;
    const VariantsByMaterial assignments =
        all_assignments.contains(index) ? all_assignments.at(index) : VariantsByMaterial();
    const auto [entry, is_new] = written.try_emplace({node.geometry, node.material, assignments});
    if (is_new) entry->second = write_mesh(scene, node, assignments, geometries[node.geometry], output);
    meshes[index] = entry->second;
  }
  return meshes;
}

}  // namespace glimmer::gltf
