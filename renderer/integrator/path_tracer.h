#pragma once

#include "glimmer/accel/bvh_view.h"
#include "glimmer/integrator/camera_rays.h"
#include "glimmer/integrator/film.h"
#include "glimmer/integrator/queues.h"
#include "glimmer/integrator/wave.h"
#include "glimmer/shading/bsdf/albedo_tables.h"
#include "glimmer/shading/interior.h"
#include "glimmer/shading/lights/lights.h"

namespace glimmer {

/// Everything that paths are traced through.
struct World {
  BvhView bvh;
  SceneView scene;
  Lights lights;
};

struct WaveResult {
  uint64_t rays = 0;
  uint32_t nonfinite_samples = 0;
};

/// Runs the stages, bounce by bounce, and owns the queues between them:
///
///   start -> trace -> shade -> shade layered -> trace shadows -> add direct light -> finish
///              ^-------------------------------------------------------'
class PathTracer {
 public:
  explicit PathTracer(Device device);

  /// Adds a wave's samples to the film, and waits for it.
  WaveResult render(const World& world, const CameraRays& camera, const PathSettings& settings,
                    const Wave& wave, const Film& film);

 private:
  struct PathBuffers {
    Buffer<Ray> rays;
    Buffer<PathWeight> weights;
    Buffer<PathTag> tags;
  };

  struct Buffers {
    std::array<PathBuffers, 2> paths;  ///< Bounces take turns.
    Buffer<Hit> hits;
    Buffer<uint32_t> hit_instances;  ///< Of path rays, and then of shadow rays.
    Buffer<Ray> shadow_rays;
    Buffer<PendingLight> pending_lights;
    Buffer<PathRadiance> radiance;
    Buffer<uint32_t> layered_hits;
    Buffer<Interior> interiors;
  };

  void reserve(size_t path_count);
  PathQueue path_queue(uint32_t bounce) const;
  void run_bounce(const World& world, const PathSettings& settings, const Wave& wave, uint32_t bounce);
  void trace_rays(const World& world, Query query, const RayBatch& batch) const;
  bool all_paths_ended(uint32_t bounce) const;

  Device device_;
  Buffer<AlbedoTables> albedo_tables_;
  Buffers buffers_;
  Buffer<BounceCounters> counters_;
  Buffer<uint32_t> nonfinite_count_;
};

}  // namespace glimmer
