#include "viewer/materials/variants.h"

#include <algorithm>
#include <map>

#include "viewer/objects/arranging.h"
#include "viewer/objects/names.h"

namespace glimmer::viewer {
namespace {

using MaterialsByNode = std::map<uint32_t, uint32_t>;

/// Adds the nodes that the variant lacks and, if it `replaces`, also changes those that it has.
void merge_assignments(MaterialVariant& variant, MaterialsByNode materials, bool replaces) {
  for (uint32_t index = 0; index < variant.assignments.size(); ++index) {
    const auto entry = materials.extract(variant.assignments[index].node);
    if (entry && replaces) variant.assignments.edit(index).material = entry.mapped();
  }
  for (const auto& [node, material] : materials) variant.assignments.push_back({node, material});
}

void change_materials(Scene& scene, const MaterialsByNode& changes, uint32_t active) {
  MaterialsByNode before;
  for (const auto& [node, material] : changes)
    before[node] = std::exchange(scene.nodes.edit(node).material, material);
  for (uint32_t variant = 0; active != kNone && variant < scene.variants.size(); ++variant)
    merge_assignments(scene.variants.edit(variant), variant == active ? changes : before, variant == active);
}

/// Adds a variant of the present materials of all the nodes that any variant changes.
uint32_t add_present_variant(Scene& scene, const std::string& stem) {
  MaterialsByNode present;
  for (const MaterialVariant& variant : scene.variants) {
    for (const auto& [node, material] : variant.assignments) present[node] = scene.nodes[node].material;
  }
  MaterialVariant variant{first_free_name(stem, [&](const std::string& name) {
    return std::ranges::count(scene.variants, name, &MaterialVariant::name) > 0;
  })};
  merge_assignments(variant, present, true);
  return scene.variants.push_back(std::move(variant));
}

}  // namespace

uint32_t active_variant(const Scene& scene) {
  const auto holds = [&](const MaterialVariant::Assignment& assignment) {
    return scene.nodes[assignment.node].material == assignment.material;
  };
  for (uint32_t variant = scene.variants.size(); variant-- > 0;) {
    if (std::ranges::all_of(scene.variants[variant].assignments, holds)) return variant;
  }
  return kNone;
}

void assign_material(Scene& scene, std::span<const uint32_t> nodes, uint32_t material) {
  MaterialsByNode changes;
  for (const uint32_t node : surfaces_under(scene, nodes)) changes[node] = material;
  change_materials(scene, changes, active_variant(scene));
}

void add_variant(Scene& scene, std::span<const uint32_t> materials) {
  if (active_variant(scene) == kNone) add_present_variant(scene, "Original");
  const uint32_t added = add_present_variant(scene, "Variant");
  std::map<uint32_t, uint32_t> copies;
  for (const uint32_t material : materials) {
    if (copies.contains(material)) continue;
    Material copy = scene.materials[material];
    copy.name = copy.name.substr(0, copy.name.rfind(" (")) + " (" + scene.variants[added].name + ')';
    copies[material] = scene.materials.push_back(std::move(copy));
  }
  MaterialsByNode changes;
  for (uint32_t node = 0; node < scene.nodes.size(); ++node) {
    const auto copy = copies.find(scene.nodes[node].material);
    if (copy != copies.end() && scene.nodes[node].geometry != kNone) changes[node] = copy->second;
  }
  change_materials(scene, changes, added);
}

void remove_variant(Scene& scene, uint32_t variant) {
  const bool was_active = active_variant(scene) == variant;
  SharedVector<MaterialVariant> kept;
  for (uint32_t index = 0; index < scene.variants.size(); ++index) {
    if (index != variant) kept.push_back(scene.variants[index]);
  }
  scene.variants = kept;
  if (was_active && !kept.empty()) apply_variant(scene, 0);
}

bool is_in_other_variant(const Scene& scene, uint32_t material) {
  const uint32_t active = active_variant(scene);
  for (uint32_t variant = 0; variant < scene.variants.size(); ++variant) {
    const auto& assignments = scene.variants[variant].assignments;
    if (variant != active &&
        std::ranges::count(assignments, material, &MaterialVariant::Assignment::material) > 0)
      return true;
  }
  return false;
}

}  // namespace glimmer::viewer
