#pragma once

#include <stop_token>

#include "glimmer/integrator/film.h"
#include "glimmer/integrator/path_buffers.h"
#include "glimmer/integrator/shot.h"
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
///
/// A wave's late bounces have too few rays to fill a GPU, and each takes as long as its slowest. So a large
/// wave takes its first bounces in batches, parks the survivors of each, and finishes them all together.
class PathTracer {
 public:
  explicit PathTracer(Device device);

  /// The paths that are in flight at once.
  uint32_t batch_size() const { return batch_size_; }
  /// The largest wave that is worth its memory.
  uint32_t most_paths(const World& world) const;

  /// Adds a wave's samples to the film, and waits for it. A stop ends its paths within a bounce or so.
  WaveResult render(const Shot& shot, const Wave& wave, const Film& film, const std::stop_token& stop);

  /// Frees the memory of the paths. The next wave takes only what it needs.
  void release_queues();

 private:
  struct Buffers {
    std::array<PathBuffers, 2> paths;  ///< Bounces take turns.
    Buffer<Hit> hits;
    Buffer<uint32_t> hit_instances;
    Buffer<uint32_t> occluders;
    Buffer<Ray> shadow_rays;
    Buffer<PendingLight> pending_lights;
    Buffer<uint32_t> chosen;  ///< Collisions, then hits on layered materials, then shadow rays at panes.
  };

  /// What every stage of one run of bounces needs.
  struct Job {
    const World& world;
    const PathSettings& settings;
    BounceLimits limits;
    const Wave& wave;
    const std::stop_token& stop;
    uint32_t paths;  ///< No queue is longer.
  };

  void reserve(const World& world, uint32_t path_count);
  void run_batches(Job job, const CameraRays& camera);
  uint32_t run_bounces(const Job& job, uint32_t first, uint32_t end);
  PathQueue path_queue(uint32_t bounce) const;
  ShadowQueue shadow_queue(uint32_t bounce) const;
  kernels::PathShader path_shader(const Job& job, uint32_t bounce) const;
  void trace_paths(const Job& job, uint32_t bounce) const;
  void intercept_paths(const Job& job, uint32_t bounce) const;
  void scatter_in_media(const Job& job, uint32_t bounce) const;
  void shade_paths(const Job& job, uint32_t bounce) const;
  void gather_direct_light(const Job& job, uint32_t bounce) const;
  void dim_shadow_rays(const Job& job, uint32_t bounce) const;
  bool should_end(const Job& job, uint32_t bounce) const;

  Device device_;
  Device ahead_;  ///< Traces the next bounce while `device_` traces this one's shadow rays.
  Buffer<AlbedoTables> albedo_tables_;
  uint32_t batch_size_;
  Buffers buffers_;
  PathBuffers parked_;
  Buffer<Interior> interiors_;     ///< By path; empty without solids.
  Buffer<PathRadiance> radiance_;  ///< Of each path and then, with a backdrop, of its ground.
  Buffer<BackdropPixel> backdrop_samples_;
  Buffer<float> path_times_;  ///< These two are empty if nothing moves.
  Buffer<float> shadow_times_;
  Buffer<uint32_t> shadow_solids_;  ///< By path; empty without media.
  Buffer<BounceCounters> counters_;
  uint64_t rays_ = 0;  ///< Of the wave in hand.
};

}  // namespace glimmer
