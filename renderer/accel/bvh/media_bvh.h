#pragma once

#include <set>

#include "glimmer/accel/bvh/builder/tree.h"
#include "glimmer/accel/bvh/bvh_view.h"

namespace glimmer {

/// A small BVH over the instances that only bound a medium. Tracers leave those out, so they hide nothing,
/// however they overlap or touch other things, and cost a path no bounce. The stages for media walk it
/// themselves.
class MediaBvh {
 public:
  explicit MediaBvh(Device device) : device_(std::move(device)) {}

  TracerWork update(const TracerScene& scene, const TracerChanges& changes);
  MediaView view() const { return {top_level_.nodes.data(), top_level_.leaves.data(), top_level_.bounds}; }

 private:
  bool follow_instances(const TracerScene& scene, const TracerChanges& changes);

  Device device_;
  std::set<uint32_t> instances_;
  std::vector<Tree> trees_;  ///< By geometry.
  TopLevel top_level_;
};

}  // namespace glimmer
