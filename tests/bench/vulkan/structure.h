#pragma once

#include "context.h"
#include "glimmer/math/triangle.h"

namespace glimmer::bench::vulkan {

struct Structure {
  Buffer storage;
  Owned<VkAccelerationStructureKHR> handle;
  double build_ms = 0.0;  ///< The fastest of several builds, without compaction.
};

/// Built for fast tracing from unindexed triangles, and compacted.
Structure build_triangles(const Context& context, std::span<const Triangle> triangles);

/// The top level that Vulkan requires: one instance, not transformed.
Structure build_instance(const Context& context, const Structure& triangles);

}  // namespace glimmer::bench::vulkan
