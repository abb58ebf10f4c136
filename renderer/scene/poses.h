// New transforms for thousands of nodes at a time, as a simulation gives them. They are kept beside the
// nodes, since copying and comparing as many whole nodes would take longer than rendering them.
#pragma once

#include "glimmer/scene/on_gpu.h"
#include "glimmer/scene/scene.h"

namespace glimmer {

/// Successive poses of the same nodes share this.
struct PosedNodes {
  std::vector<uint32_t> nodes;
  std::vector<uint32_t>
      slots;                 ///< By node, its place in that list, or kNone. It may end before the nodes do.
  bool has_origins = false;  ///< Some node's transform differs from the stated one. See origin.h.
};

using GpuTransforms = OnGpu<const Transform*, std::vector<Transform>>;

/// A transform for each of the posed nodes, in their order.
class Poses {
 public:
  Poses(std::shared_ptr<const PosedNodes> posed, std::vector<Transform> transforms)
      : posed_(std::move(posed)), transforms_(std::move(transforms)) {}
  Poses(std::shared_ptr<const PosedNodes> posed, std::shared_ptr<const GpuTransforms> on_gpu)
      : posed_(std::move(posed)), on_gpu_(std::move(on_gpu)) {}

  const std::shared_ptr<const PosedNodes>& posed() const { return posed_; }
  /// Null if they were given on the host.
  const GpuTransforms* on_gpu() const { return on_gpu_.get(); }
  std::span<const Transform> transforms() const { return on_gpu_ ? on_gpu_->on_host() : transforms_; }

 private:
  std::shared_ptr<const PosedNodes> posed_;
  std::shared_ptr<const GpuTransforms> on_gpu_;
  std::vector<Transform> transforms_;
};

bool is_posed(const Scene& scene, uint32_t node);

/// The node's pose, or else its own transform.
const Transform& posed_transform(const Scene& scene, uint32_t node);

/// Settles the poses of any other list of nodes. Gives null if these are better moved one by one.
std::shared_ptr<const PosedNodes> prepare_to_pose(Scene& scene, std::span<const uint32_t> nodes);

/// Writes the poses into their nodes. It must come before nodes are moved singly, renumbered, copied or
/// saved.
void settle_poses(Scene& scene);

}  // namespace glimmer
