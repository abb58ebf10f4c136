#include "glimmer/accel/bvh/media_bvh.h"

namespace glimmer {

TracerWork MediaBvh::update(const TracerScene& scene, const TracerChanges& changes) {
  bool is_stale = follow_instances(scene, changes);
  if (changes.kept_geometries) trees_.resize(std::min<size_t>(*changes.kept_geometries, trees_.size()));
  trees_.resize(scene.geometries.size());
  for (const std::span<const uint32_t> geometries :
       {changes.replaced_geometries, changes.deformed_geometries}) {
    for (const uint32_t geometry : geometries) trees_[geometry] = {};
    is_stale |= !geometries.empty();
  }
  if (!is_stale) return {};
  top_level_ = {};
  if (instances_.empty()) return {};

  TracerWork work{.top_level_built = true};
  std::vector<uint8_t> is_listed(scene.instances.size());
  for (const uint32_t index : instances_) {
    is_listed[index] = true;
    const uint32_t geometry = scene.instances[index].geometry;
    if (!trees_[geometry].nodes.empty()) continue;
    trees_[geometry] = build_tree(device_, std::array{TreePart{.primitives = scene.geometries[geometry]}},
                                  BuildQuality::Fast);
    ++work.trees_built;
  }
  top_level_ = build_top_level(device_, scene, is_listed, trees_, {}, BuildQuality::Fast);
  return work;
}

/// Returns whether any medium has come, gone or moved.
bool MediaBvh::follow_instances(const TracerScene& scene, const TracerChanges& changes) {
  bool has_changed = false;
  const auto follow = [&](uint32_t index) {
    const Instance& instance = scene.instances[index];
    has_changed |= instances_.erase(index) > 0;
    if (instance.is_medium && !instance.is_hidden) has_changed |= instances_.insert(index).second;
  };
  if (!changes.kept_geometries) {
    for (const uint32_t index : changes.instances) follow(index);
    return has_changed;
  }
  instances_.clear();
  for (uint32_t index = 0; index < scene.instances.size(); ++index) follow(index);
  return true;
}

}  // namespace glimmer
