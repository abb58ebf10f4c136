// Takes instances to new poses without the host, which at 10,000 of them would take most of the time.
#pragma once

#include "glimmer/accel/tracer.h"
#include "glimmer/device/atomic.h"
#include "glimmer/engine/device_scene/device_instances.h"
#include "glimmer/scene/poses.h"

namespace glimmer {

/// Where the pose of one node goes.
struct PoseTarget {
  Transform parent_to_world;
  uint32_t slot;
  uint32_t instance;
};

/// Whether paths need the host to know these poses. It places the lights and the ground, finds the solids
/// around the camera, and rounds edges.
bool do_paths_need_poses_on_host(const Scene& scene);

/// Only the tracer and the records on the device learn of these poses.
class DevicePoses {
 public:
  explicit DevicePoses(Device device) : device_(std::move(device)) {}

  /// `scene` is the one that the instances have, with earlier poses of the same nodes. Returns false, and
  /// leaves the instances at those, if the host must do the work.
  bool apply(const std::shared_ptr<const Poses>& poses, const Scene& scene, DeviceInstances& instances,
             Tracer& tracer);

  /// Takes the instances back to where the host has them, as any other change to them needs.
  void undo(DeviceInstances& instances, Tracer& tracer);

  /// Null if the instances are where the host has them.
  const std::shared_ptr<const Poses>& applied() const { return applied_; }

 private:
  Device device_;
  Buffer<PoseTarget> targets_;
  std::shared_ptr<const Poses> applied_;
};

namespace kernels {

struct PoseInstances {
  std::span<const PoseTarget> targets;
  const Transform* poses;
  std::span<Instance> records;
  uint32_t* flat_count;

  GLIMMER_HD void operator()(uint32_t index) const {
    const PoseTarget target = targets[index];
    const Transform to_world = target.parent_to_world * poses[target.slot];
    const Mat3 to_local = precise_inverse(to_world.linear);
    if (!is_finite(to_local) || is_nearly_singular(to_world.linear, to_local)) {
      atomic_add(*flat_count, 1);
      return;
    }
    records[target.instance].to_world = to_world;
    records[target.instance].to_local = to_local;
  }
};

}  // namespace kernels
}  // namespace glimmer
