#pragma once

#include <array>
#include <atomic>
#include <stop_token>

#include "glimmer/integrator/guiding/training.h"
#include "glimmer/integrator/light_paths/photon_mapper.h"
#include "glimmer/integrator/queues.h"
#include "glimmer/integrator/wave.h"
#include "glimmer/integrator/wavefront_buffers.h"
#include "glimmer/integrator/world.h"
#include "glimmer/shading/bsdf/albedo_tables.h"

namespace glimmer {

namespace kernels {
struct LayeredShader;
struct PathShader;
}  // namespace kernels

enum class GainedBy : uint8_t;

/// What a wave keeps for each of its paths, in flight or not. Those that it does not need are empty.
struct PathRecords {
  std::span<PathRadiance> radiance;  ///< Of each path and then, with a backdrop, of its ground.
  std::span<Interior> interiors;
  std::span<uint32_t> shadow_solids;
  std::span<BackdropPixel> backdrop;
  std::span<SortedLight> sorted;
  AovRecords aovs;
};

/// All that the stages need to know of the wave in hand.
struct WaveJob {
  const RenderSetup& setup;
  Wave wave;
  bool gathers_light;  ///< If not, paths go only as far as the AOVs need.
  bool counts_tests;
  const AlbedoTables* albedo_tables;
  PathRecords records;
  const std::stop_token& stop;
  PhotonMap photon_map;  ///< For camera paths to gather from. It is empty if there are no caustics.
  AimTally tally;
  CausticMemory caustic_memory;
  GuideField field;
  Training training;
  PhotonEmission emission;  ///< Unless it is empty, the wave is of photons.
};

/// Takes batches of paths through the stages, bounce by bounce:
///
///   start -> trace -> [AOVs] -> [media] -> [backdrop] -> [splats] -> shade -> trace shadows -> [dim] -> add
///              ^--------------------------------------------------------'                  [panes] <----'
///
/// Late bounces have too few rays to fill a GPU, and each takes as long as its slowest. So there the first
/// bounces are taken in batches, and the survivors of each are parked, to be finished together.
class Wavefront {
 public:
  explicit Wavefront(Device device);

  /// Takes all the memory that batches of this size need.
  void reserve(const RenderSetup& setup, uint32_t batch_size, bool parks) {
    buffers_.reserve(device_, setup, batch_size, parks);
  }

  /// Runs batches to their ends until the wave has none left, and returns how many rays it traced.
  /// `next_path` is where the next batch starts, and may be shared with other wavefronts.
  uint64_t run(const WaveJob& job, std::atomic<uint32_t>& next_path, uint32_t batch_size);

  /// The same for a wave of photons.
  uint64_t run_photons(const WaveJob& job, std::atomic<uint32_t>& next_path, uint32_t batch_size);

 private:
  /// The queues of one bounce.
  struct Bounce {
    const WaveJob& job;
    uint32_t number;
    uint32_t capacity;  ///< No queue is longer.
    BounceCounters* counters;
    PathQueue paths;
    ShadowQueue shadows;

    WorkSize size(const uint32_t* count) const { return {capacity, count}; }
  };

  Bounce bounce_of(const WaveJob& job, uint32_t number, uint32_t capacity) const;
  uint32_t run_bounces(const WaveJob& job, uint32_t paths, uint32_t first, uint32_t end);
  void reset_counters(uint32_t bounce, uint32_t paths);
  uint32_t count_rays(uint32_t first, uint32_t end);
  bool should_end(const Bounce& bounce) const;

  void start_paths(const WaveJob& job, uint32_t first, uint32_t count) const;
  void trace_paths(const Bounce& bounce) const;
  void record_aovs(const Bounce& bounce) const;
  IndexQueue track_paths(const Bounce& bounce) const;
  void intercept_paths(const Bounce& bounce) const;
  void shade_splats(const Bounce& bounce) const;
  void shade_paths(const Bounce& bounce) const;
  void gather_photons(const Bounce& bounce, const std::function<void()>& enqueue) const;
  void sort_light(const Bounce& bounce, GainedBy source) const;
  void gather_direct_light(const Bounce& bounce);
  void cross_panes(const Bounce& bounce, const PaneQueue& queue, uint32_t most_panes);
  HitFilter path_filter(const Bounce& bounce) const;
  kernels::PathShader path_shader(const Bounce& bounce) const;
  kernels::LayeredShader layered_shader(const Bounce& bounce) const;
  const float* path_times(const WaveJob& job) const;

  Device device_;
  Device ahead_;  ///< On a GPU, it traces the next bounce while `device_` traces this one's shadow rays.
  WavefrontBuffers buffers_;
  uint64_t rays_ = 0;
};

}  // namespace glimmer
