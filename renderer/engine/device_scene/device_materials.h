#pragma once

#include "glimmer/device/buffer.h"
#include "glimmer/engine/reports.h"
#include "glimmer/integrator/world.h"
#include "glimmer/scene/changes.h"

namespace glimmer {

/// What an edit of materials or textures means for the rest of a DeviceScene.
struct MaterialChanges {
  bool emission = false;  ///< The light tables are out of date.
  bool tracing = false;   ///< So is what the instances tell the tracer.
  bool solidity = false;  ///< Some surface began or ceased to bound a solid.
};

/// Of the materials that both scenes have.
MaterialChanges compare_materials(const Scene& before, const Scene& after, const SceneChanges& changes);

/// Which hits on this material may not count.
Filtering filtering_of(const MaterialParameters& material);

/// A scene's materials on the device.
class DeviceMaterials {
 public:
  explicit DeviceMaterials(Device device) : device_(std::move(device)) {}

  void update(const Scene& scene, const SceneChanges& changes, SceneUpdate& report);

  std::span<const MaterialParameters> materials() const { return materials_.span(); }

  /// Those that follow from the materials alone.
  const SceneFeatures& features() const { return features_; }

 private:
  Device device_;
  Buffer<MaterialParameters> materials_;
  SceneFeatures features_;
};

}  // namespace glimmer
