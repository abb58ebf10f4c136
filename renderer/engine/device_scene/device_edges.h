#pragma once

#include <unordered_map>

#include "glimmer/device/buffer.h"
#include "glimmer/engine/device_scene/instance_table.h"
#include "glimmer/shading/scene_view.h"

namespace glimmer {

/// The sharp edges of the meshes whose materials round them.
class DeviceEdges {
 public:
  explicit DeviceEdges(Device device) : device_(std::move(device)) {}

  /// A mesh keeps its lists for as long as they suit the radius.
  void update(const Scene& scene, const InstanceTable& instances);

  const SharpEdges* view() const { return views_.data(); }

 private:
  struct Lists {
    float reach = 0.0f;
    Buffer<uint32_t> starts;
    Buffer<uint32_t> edges;
  };

  Device device_;
  std::unordered_map<std::shared_ptr<const Geometry>, Lists> lists_;
  Buffer<SharpEdges> views_;
};

}  // namespace glimmer
