#pragma once

#include "glimmer/device/buffer.h"
#include "glimmer/integrator/queues.h"

namespace glimmer {

/// Owns the arrays of a PathQueue.
struct PathBuffers {
  Buffer<Ray> rays;
  Buffer<PathWeight> weights;
  Buffer<PathTag> tags;

  PathBuffers() = default;
  PathBuffers(const Device& device, size_t size)
      : rays(device, size), weights(device, size), tags(device, size) {}

  size_t size() const { return rays.size(); }

  /// Copies the first `count` paths of `source` to the places from `first` on.
  void copy(const PathBuffers& source, size_t count, size_t first = 0) {
    rays.upload(source.rays.span().first(count), first);
    weights.upload(source.weights.span().first(count), first);
    tags.upload(source.tags.span().first(count), first);
  }
};

}  // namespace glimmer
