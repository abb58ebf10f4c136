#pragma once

#include "glimmer/integrator/camera_rays.h"
#include "glimmer/integrator/film.h"
#include "glimmer/integrator/queues.h"
#include "glimmer/integrator/wave.h"
#include "glimmer/integrator/world.h"
#include "glimmer/scene/settings.h"
#include "glimmer/shading/bsdf/albedo_tables.h"
#include "glimmer/shading/interior.h"

namespace glimmer {

namespace kernels {
struct PathShader;
}

struct WaveResult {
  uint64_t rays = 0;
  uint32_t nonfinite_samples = 0;
};

/// Runs the stages, bounce by bounce, and owns the queues between them:
///
///   start -> trace -> [media] -> [backdrop] -> shade -> trace shadows -> [dim] -> add -> [panes] -> finish
///              ^----------------------------------------------------------------------------'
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
    Buffer<uint32_t> chosen;  ///< Collisions, then hits on layered materials, then shadow rays at panes.
    Buffer<Interior> interiors;
  };

  /// What every stage of one wave needs.
  struct Job {
    const World& world;
    const PathSettings& settings;
    const Wave& wave;
  };

  void reserve(size_t path_count, bool with_backdrop);
  PathQueue path_queue(uint32_t bounce) const;
  ShadowQueue shadow_queue(uint32_t bounce) const;
  kernels::PathShader path_shader(const Job& job, uint32_t bounce) const;
  void extend_paths(const Job& job, uint32_t bounce) const;
  void scatter_in_media(const Job& job, uint32_t bounce) const;
  void shade_paths(const Job& job, uint32_t bounce) const;
  void gather_direct_light(const Job& job, uint32_t bounce) const;
  void dim_shadow_rays(const Job& job, uint32_t bounce) const;
  template <class Entry>
  const float* stamp_times(const Job& job, WorkSize count, std::span<Entry> entries) const;
  void trace_rays(const World& world, Query query, const RayBatch& batch) const;
  bool all_paths_ended(uint32_t bounce) const;

  Device device_;
  Buffer<AlbedoTables> albedo_tables_;
  Buffers buffers_;
  Buffer<PathRadiance> radiance_;  ///< Of each path and then, with a backdrop, of its ground.
  Buffer<BackdropPixel> backdrop_samples_;
  Buffer<float> times_;             ///< Of the rays that are being traced; empty if nothing moves.
  Buffer<uint32_t> shadow_solids_;  ///< Empty without media.
  Buffer<BounceCounters> counters_;
  Buffer<uint32_t> nonfinite_count_;
};

}  // namespace glimmer
