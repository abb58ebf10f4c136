#pragma once

#include "glimmer/engine/device_scene.h"
#include "glimmer/engine/renderer.h"
#include "glimmer/engine/shortage.h"
#include "glimmer/engine/wave_planner.h"
#include "glimmer/integrator/develop/darkroom.h"
#include "glimmer/integrator/path_tracer.h"

namespace glimmer {

/// All that a Renderer keeps on the device, and who gives way when memory is short: first the refiner, then
/// the path queues. Both only buy speed, so the image stays the same.
struct Renderer::State {
  struct TracedWave {
    Wave wave;
    WaveResult result;
  };

  explicit State(const Device& chosen)
      : device(chosen), tracer(chosen), planner(chosen, tracer.batch_size()), darkroom(chosen) {}

  const Scene& scene() const { return device_scene->scene(); }
  CameraRays camera() const { return {scene().camera, film.size.aspect()}; }
  Shot shot() const {
    return {device_scene->world(), camera(), scene().paths, film.size, scene().output.first_sample};
  }

  /// If it throws, call clear().
  SceneUpdate take(const Scene& next);
  void restart(bool only_view_changed);
  void clear();

  /// Adds the planner's next wave to the film, or as much of it as there is memory for.
  TracedWave trace_wave(const std::stop_token& stop);

  DevelopedFilm develop_still(View view, bool meter);

  /// The result of `work`, which is run again if it was short of memory. Without a scene, it is empty.
  template <class Work>
  auto with_room(const Work& work) {
    decltype(work()) result{};
    if (device_scene) run_with_room([&] { result = work(); });
    return result;
  }

  Device device;
  std::optional<DeviceScene> device_scene;
  PathTracer tracer;
  WavePlanner planner;
  Film film;
  RenderStats stats;
  Darkroom darkroom;
  uint32_t developed_samples = 0;
  std::string denoiser_failure;

 private:
  SceneUpdate update(const Scene& next);
  Wave next_wave();
  void run_with_room(const std::function<void()>& work);
  void make_room();
  void release_working_memory();
  OutOfDeviceMemory picture_too_large(const std::string& shortage) const;

  uint32_t paths_that_fit_ = UINT32_MAX;  ///< In one wave, as far as is known.
  bool has_run_short_ = false;
};

}  // namespace glimmer
