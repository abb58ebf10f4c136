#pragma once

#include <array>

#include "glimmer/integrator/queues.h"
#include "glimmer/integrator/world.h"

namespace glimmer {

/// The memory of the queues between a wavefront's stages. Those that a scene does not need are empty.
struct WavefrontBuffers {
  /// Asking a GPU whether any ray is left stalls it, so that is done only after this many rounds. They
  /// suffice for double glazing.
  static constexpr uint32_t kPaneRoundsAtOnce = 3;

  struct AtPanes {
    Buffer<Ray> rays;
    Buffer<PendingLight> lights;
    Buffer<Interior> interiors;
    Buffer<Hit> hits;
    Buffer<float> times;
    Buffer<uint32_t> counters;
  };

  struct AtSplats {
    Buffer<Ray> rays;
    Buffer<Hit> hits;
    Buffer<uint32_t> instances;
    Buffer<PendingLight> lights;
  };

  std::array<PathBuffers, 2> paths;  ///< Bounces take turns.
  Buffer<Hit> hits;
  Buffer<uint32_t> hit_instances;
  Buffer<uint32_t> occluders;
  Buffer<Ray> shadow_rays;
  Buffer<PendingLight> pending_lights;
  Buffer<uint32_t> chosen;  ///< Counts of tests, then collisions, then hits on layered materials.
  Buffer<BounceCounters> counters;

  PathBuffers parked;
  AtPanes panes;
  AtSplats splats;
  Buffer<uint32_t> placed_hits;
  Buffer<float> path_times;
  Buffer<float> shadow_times;
  Buffer<RayType> ray_types;  ///< Empty if the bounce's number tells all that matters.

  /// Takes all that batches of this size need. They never shrink.
  void reserve(const Device& device, const RenderSetup& setup, uint32_t batch_size, bool parks);
};

}  // namespace glimmer
