#pragma once

#include "glimmer/engine/device_scene/device_casters.h"
#include "glimmer/integrator/world.h"

namespace glimmer {

/// Decides which instances are panes, and owns what Panes points to.
class DevicePanes {
 public:
  explicit DevicePanes(const Device& device) : device_(device), solids_(device) {}

  /// The world and the tracer must be up to date.
  void rebuild(const Scene& scene, const InstanceTable& instances, const World& world, const Tracer& tracer);

  Panes view() const { return {flags_.data(), roughest_}; }

 private:
  std::vector<uint32_t> probe_solids(const World& world, const Tracer& tracer) const;

  Device device_;
  DeviceCasters solids_;  ///< Those that may be panes, if their shape suits.
  Buffer<uint8_t> flags_;
  float roughest_ = 0.0f;
};

}  // namespace glimmer
