#include "glimmer/engine/device_scene/device_past.h"

#include <algorithm>

namespace glimmer {

DevicePast::DevicePast(const Device& device, const DeviceScene& scene, const SceneChanges& changes)
    : scene_(scene.scene()), changes_(changes) {
  if (changes.structure || (changes.nodes.empty() && !changes.playback)) return;
  instances_ = Buffer<Instance>(device, scene.world().scene.instances);
  if (!changes.playback) return;
  positions_.resize(scene_.geometries.size());
  for (uint32_t index = 0; index < positions_.size(); ++index) {
    if (scene_.geometries[index]->rig())
      positions_[index] = Buffer<Vec3>(device, scene.primitives()[index].positions);
  }
}

void DevicePast::finish(const Device& device, const DeviceScene& scene) {
  if (!fits(scene)) {
    instances_ = {};
    positions_.clear();
  }
  std::vector<const Vec3*> views(positions_.size());
  std::ranges::transform(positions_, views.begin(), &Buffer<Vec3>::data);
  position_views_ = Buffer(device, views);
  edited_ = Buffer(device, find_edited(scene));
  has_other_environment_ = scene_.environment != scene.scene().environment;
  scene_ = {};
}

/// Whether the instances and the vertices are still numbered as they were.
bool DevicePast::fits(const DeviceScene& scene) const {
  if (instances_.size() != scene.instances().size() || scene_.geometries.size() != scene.primitives().size())
    return false;
  for (uint32_t index = 0; index < positions_.size(); ++index) {
    if (!positions_[index].empty() && positions_[index].size() != scene.primitives()[index].positions.size())
      return false;
  }
  return true;
}

/// It is empty if no instance has another look.
std::vector<uint8_t> DevicePast::find_edited(const DeviceScene& scene) const {
  const auto has_other_material = [&](uint32_t node) {
    return !changes_.structure && scene_.nodes[node].material != scene.scene().nodes[node].material;
  };
  if (changes_.materials.empty() && changes_.textures.empty() &&
      std::ranges::none_of(changes_.nodes, has_other_material))
    return {};

  const auto has_new_texture = [&](const TextureBinding& binding) {
    return std::ranges::binary_search(changes_.textures, binding.texture);
  };
  const InstanceTable& instances = scene.instances();
  std::vector<uint8_t> edited(instances.size());
  for (uint32_t index = 0; index < edited.size(); ++index) {
    const uint32_t material = instances.material(index);
    edited[index] =
        std::ranges::binary_search(changes_.materials, material) ||
        has_other_material(instances.node(index)) ||
        (!changes_.textures.empty() &&
         std::ranges::any_of(scene.scene().materials[material].parameters.textures, has_new_texture));
  }
  return edited;
}

}  // namespace glimmer
