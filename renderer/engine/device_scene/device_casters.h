#pragma once

#include <functional>
#include <unordered_map>

#include "glimmer/engine/device_scene/instance_table.h"
#include "glimmer/engine/device_scene/primitive_weights.h"
#include "glimmer/integrator/light_paths/casters.h"

namespace glimmer {

/// Owns what Casters points to.
class DeviceCasters {
 public:
  explicit DeviceCasters(Device device) : device_(std::move(device)) {}

  /// Takes the instances that cast shadows and whose material `suits`; the largest, if there are more than
  /// `most`.
  void rebuild(const Scene& scene, const InstanceTable& instances,
               const std::function<bool(const MaterialParameters&)>& suits, size_t most = SIZE_MAX);
  void clear() { *this = DeviceCasters(device_); }

  Casters view() const { return {device_list_.span(), {cdf_.span()}}; }
  std::span<const Caster> list() const { return list_; }

 private:
  Device device_;
  std::unordered_map<const Geometry*, PrimitiveWeights> areas_;
  std::vector<Caster> list_;
  Buffer<Caster> device_list_;
  Buffer<float> cdf_;
};

}  // namespace glimmer
