#pragma once

#include "glimmer/engine/device_scene/device_scene.h"
#include "glimmer/scene/changes.h"

namespace glimmer {

/// Keeps what motion vectors need of a scene while an edit replaces it.
class DevicePast {
 public:
  /// Of a scene that has not changed.
  DevicePast() = default;

  /// Call it before the update that makes these changes...
  DevicePast(const Device& device, const DeviceScene& scene, const SceneChanges& changes);
  /// ...and this after it.
  void finish(const Device& device, const DeviceScene& scene);

  PastFrame view() const {
    return {instances_.data(), position_views_.data(), edited_.data(), has_other_environment_};
  }

 private:
  bool fits(const DeviceScene& scene) const;
  std::vector<uint8_t> find_edited(const DeviceScene& scene) const;

  Scene scene_;
  SceneChanges changes_;
  Buffer<Instance> instances_;
  std::vector<Buffer<Vec3>> positions_;  ///< By geometry, and empty for those that cannot deform.
  Buffer<const Vec3*> position_views_;
  Buffer<uint8_t> edited_;
  bool has_other_environment_ = false;
};

}  // namespace glimmer
