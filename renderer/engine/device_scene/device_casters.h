#pragma once

#include <unordered_map>

#include "glimmer/engine/device_scene/instance_table.h"
#include "glimmer/engine/device_scene/primitive_weights.h"
#include "glimmer/integrator/light_paths/casters.h"

namespace glimmer {

/// Owns what Casters points to.
class DeviceCasters {
 public:
  explicit DeviceCasters(Device device) : device_(std::move(device)) {}

  void rebuild(const Scene& scene, const InstanceTable& instances);
  void clear() { *this = DeviceCasters(device_); }

  Casters view() const { return {list_.span(), {cdf_.span()}}; }

 private:
  Device device_;
  std::unordered_map<const Geometry*, PrimitiveWeights> areas_;
  Buffer<Caster> list_;
  Buffer<float> cdf_;
};

}  // namespace glimmer
