#pragma once

#include <stop_token>
#include <vector>

#include "glimmer/film/film.h"
#include "glimmer/integrator/learner.h"
#include "glimmer/integrator/wavefront.h"

namespace glimmer {

/// The passes that a wave adds its samples to. The film must have them, for the wave's pixels.
struct WavePasses {
  bool light = false;  ///< With the backdrop, if that is kept apart.
  bool light_parts = false;
  bool guides = false;
  bool surfaces = false;
  bool centers = false;       ///< These have rays of their own, so they go alone.
  bool counts_tests = false;  ///< For the centres.
};

struct WaveResult {
  uint64_t rays = 0;
  uint32_t nonfinite_samples = 0;
};

/// What the next wave of light may span.
struct WaveLimits {
  uint32_t lanes;  ///< Of a whole sample.
  uint32_t end_sample;
  bool is_even;  ///< Its lanes are the pixels, so it can record AOVs.
};

/// What a new film takes over from the last. Anything makes its first samples better, and makes them depend
/// on what went before.
enum class Recall : uint8_t {
  Nothing,
  Costs,  ///< How often photons are worth tracing.
  Light,  ///< That, and where the light comes from. It is for a new view of the same scene.
};

/// Renders waves. It divides each among its wavefronts, and adds what their paths have gathered to the film.
/// A GPU has one wavefront, of millions of paths. A CPU has one for each thread, small enough to stay in that
/// core's cache.
class PathTracer {
 public:
  explicit PathTracer(Device device);

  /// The smallest wave that keeps the device busy.
  uint32_t paths_to_fill_device() const;

  /// The largest wave that is worth its memory.
  uint32_t most_paths(const World& world, WavePasses passes) const;

  /// Call it before the film is reset. If it throws, it can be called again.
  void restart(Recall recall, const Film& film);

  /// Learns from the film, and may reweigh it. Call it between samples, before each wave of light that starts
  /// one. If it throws, it can be called again.
  WaveLimits prepare(const RenderSetup& setup, const Film& film);

  /// Waits for the wave. It takes all its memory before it touches the film. A stop ends its paths within a
  /// bounce or so, and leaves the film as it is.
  WaveResult render(const RenderSetup& setup, Wave wave, WavePasses passes, const Film& film,
                    const std::stop_token& stop);

  /// Frees the memory of the paths. The next wave takes only what it needs.
  void release_memory();

  GuideLearner& guide() { return learner_.guide(); }

 private:
  struct RecordBuffers {
    Buffer<PathRadiance> radiance;
    Buffer<Interior> interiors;
    Buffer<uint32_t> shadow_solids;
    Buffer<BackdropPixel> backdrop;
    Buffer<SortedLight> sorted;
    Buffer<GuidePixel> guides;
    Buffer<MirrorChain> mirrors;
    Buffer<VolumeSample> volumes;
    Buffer<SurfacePixel> surfaces;
    Buffer<CenterPixel> centers;
  };

  PathRecords reserve_light_records(const World& world, uint32_t paths, uint32_t sums);
  PathRecords reserve_records(const World& world, WavePasses passes, uint32_t paths);
  uint64_t prepare_photons(const RenderSetup& setup, const Wave& wave, const std::stop_token& stop);
  uint64_t run_wavefronts(const WaveJob& job);
  uint32_t add_to_film(const WaveJob& job, const Film& film) const;

  Device device_;
  Buffer<AlbedoTables> albedo_tables_;
  uint32_t batch_size_;  ///< The paths that one wavefront has in flight.
  std::vector<Wavefront> wavefronts_;
  RecordBuffers buffers_;
  Learner learner_;
  PhotonMapper photon_mapper_;
};

}  // namespace glimmer
