// The part of DeviceScene that follows what plays and what blurs.
#include "glimmer/engine/device_scene.h"

namespace glimmer {

/// Takes the scene to its playback's moment. Returns whether that outdates the light tables.
bool DeviceScene::play() {
  std::vector<uint32_t> moved = instances_.play(scene_);
  if (scene_.playback.shutter > 0.0f || motion_.has_candidates()) update_motion(moved);
  report_.instances_uploaded += static_cast<uint32_t>(moved.size());
  const auto is_emitter = [&](uint32_t instance) { return host_appearances_[instance].emitter != kNone; };
  return place_and_pose(moved) || std::ranges::any_of(moved, is_emitter);
}

/// Returns whether any mesh began or ceased to be deformed.
bool DeviceScene::place_and_pose(std::span<const uint32_t> moved) {
  const InstanceMoves moves{moved, [this](uint32_t instance, Placement& placement) {
                              placement.to_world = instances_.to_world(instance);
                              placement.keys = motion_.range(instance);
                            }};
  std::vector<GeometryEdit> deformed;
  bool any_switched = false;
  for (uint32_t index = 0; index < geometries_.size(); ++index) {
    DeviceGeometry& geometry = geometries_[index];
    const bool was_deformed = geometry.is_deformed();
    std::optional<DeviceVertices> old = geometry.pose(device_, scene_.playback);
    if (!old) continue;
    retired_.push_back(std::move(*old));
    deformed.push_back({index, geometry.view().primitives});
    any_switched |= was_deformed != geometry.is_deformed();
  }

  if (!moved.empty() || !deformed.empty()) run_build([&] { return bvh_.play(moves, deformed); });
  retired_.clear();
  if (!deformed.empty()) upload_geometry_views();
  report_.geometries_deformed = static_cast<uint32_t>(deformed.size());
  return any_switched;
}

bool DeviceScene::outdates_motion(const SceneChanges& changes) const {
  if (motion_.has_candidates()) return !changes.nodes.empty() || !changes.geometries.empty();
  return std::ranges::any_of(changes.nodes, [&](uint32_t node) { return may_blur(scene_, node); });
}

/// Adds the instances whose keys have changed to `changed`, which stays in order.
void DeviceScene::update_motion(std::vector<uint32_t>& changed) {
  std::vector<uint32_t> both;
  std::ranges::set_union(changed, motion_.update(scene_, instances_), std::back_inserter(both));
  changed = std::move(both);
  bvh_.set_keys(motion_.keys());
}

std::optional<Bounds> DeviceScene::whereabouts_of(uint32_t instance) const {
  const Placement placement = placement_of(instance);
  const DeviceGeometry& geometry = geometries_[placement.geometry];
  const Bounds& box = geometry.source()->bounds();
  if (placement.keys.segments > 0) return swept_bounds(motion_.keys().data(), placement.keys, box);
  if (geometry.is_deformed()) return transform_bounds(placement.to_world, box);
  return std::nullopt;
}

}  // namespace glimmer
