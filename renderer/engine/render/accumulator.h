#pragma once

#include <functional>
#include <optional>

#include "glimmer/engine/device_scene/device_scene.h"
#include "glimmer/engine/render/shortage.h"
#include "glimmer/engine/render/wave_planner.h"
#include "glimmer/film/snapshot.h"
#include "glimmer/integrator/path_tracer.h"

namespace glimmer {

/// Fills a film with samples of a scene.
///
/// The paths record the AOVs that are known to be wanted as they gather their light. An AOV that is asked for
/// later, or that would take too much memory, is caught up by waves of the same paths that gather no light.
///
/// When memory is short, whatever only buys speed gives way: the refining of trees, the AOVs of a still, and
/// then the size of the waves. So the image stays the same. As a last resort the guide shrinks, which
/// changes the noise.
class Accumulator {
 public:
  /// `release_memory` is called when the owner should free what it keeps for this scene.
  Accumulator(const Device& device, std::function<void()> release_memory);

  /// The film may have fewer pixels than the scene's output. If it throws, call clear().
  SceneUpdate set_scene(const Scene& scene, ImageSize film_size,
                        DeviceScene::Rays rays = DeviceScene::Rays::Paths);
  /// Makes the film that has just been reset a frame with random numbers of its own.
  void set_frame(uint32_t number, const FrameSetup& frame);
  /// Restarts with a film that holds the pictures of these cameras, one below another, for the plain
  /// integrator. Without any, it restarts with the scene's own camera.
  void restart_with_views(std::span<const StackedView> views);
  void clear();

  /// From now on, what paths have learned about the light outlives a change of view. The first samples of the
  /// next are then cleaner, but no longer those that a new renderer would give.
  void remember_light() { remembers_light_ = true; }

  /// As Renderer's.
  bool finished() const;
  bool step(const std::stop_token& stop);
  void finish_with(const FilmSnapshot& snapshot);

  /// Has the paths record this AOV, if any, for as long as a window shows it.
  void keep_recording(std::optional<Aov> aov);

  /// Makes the film's pass cover these rows, and adds at most `budget` of the samples that it lacks.
  void provide(Aov aov, const Strip& rows, uint32_t budget = kMostAovSamples, bool counts_tests = false);
  bool is_complete(Aov aov) {
    return film_.visit(aov, [](const auto& pass) { return pass.samples; }) >= wanted_samples(aov);
  }

  /// Frees the AOVs that the paths are not to record.
  void release_unwanted_aovs();

  /// The result of `work`, which is run again if it was short of memory. Without a scene, the result is
  /// empty.
  template <class Work>
  auto with_room(const Work& work) {
    decltype(work()) result{};
    if (device_scene_) run_with_room([&] { result = work(); });
    return result;
  }

  const Device& device() const { return device_; }
  bool has_scene() const { return device_scene_.has_value(); }
  const DeviceScene& device_scene() const { return *device_scene_; }
  const Scene& scene() const { return device_scene_->scene(); }
  CameraRays camera() const { return rays_of(scene().camera); }
  /// At the scene's size and crop.
  CameraRays rays_of(const Camera& camera) const {
    const OutputSettings& output = scene().output;
    return {camera, output.crop.whole_aspect(output.size), output.crop};
  }
  RenderSetup render_setup() const;
  const Film& film() const { return film_; }
  const RenderStats& stats() const { return stats_; }

 private:
  struct TracedWave {
    Wave wave;
    WaveResult result;
    double milliseconds = 0.0;
  };

  SceneUpdate update(const Scene& scene, ImageSize film_size, DeviceScene::Rays rays);
  void restart(ImageSize size, bool is_same_scene);
  void plan_sample();
  bool is_wanted(Aov aov) const;
  uint32_t most_samples(Aov aov) const;
  uint32_t wanted_samples(Aov aov) const;
  WavePasses passes_for_next_sample(bool may_record);
  TracedWave trace_wave(const WavePlanner& planner, uint32_t sample_limit, WavePasses& passes,
                        const std::stop_token& stop);

  void run_with_room(const std::function<void()>& work);
  void make_room();
  bool give_up_aovs_of_still();
  OutOfDeviceMemory picture_too_large(const std::string& shortage) const;

  Device device_;
  std::function<void()> release_memory_;
  std::optional<DeviceScene> device_scene_;
  PathTracer path_tracer_;
  WavePlanner planner_;
  Film film_;
  uint32_t frame_number_ = 0;
  FrameSetup frame_;
  Buffer<StackedView> views_;
  RenderStats stats_;
  WavePasses passes_;  ///< Of the sample in hand.
  std::optional<Aov> shown_aov_;
  uint32_t end_sample_ = 0;  ///< No wave of light may cross it.
  bool has_counted_tests_ = false;
  bool remembers_light_ = false;

  uint32_t paths_that_fit_ = UINT32_MAX;  ///< In one wave, as far as is known.
  bool has_run_short_ = false;
};

}  // namespace glimmer
