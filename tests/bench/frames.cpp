#include <fmt/format.h>

#include "glimmer/engine/renderer.h"
#include "glimmer/engine/stopwatch.h"
#include "glimmer/film/processed_image.h"
#include "glimmer/io/image/write_image.h"
#include "measures.h"
#include "timing.h"

namespace glimmer::bench {
namespace {

/// Each of this many more samples, when the renderer is free to take several at a time.
double time_converging(Renderer& renderer, Scene scene, uint32_t samples) {
  const RenderStats before = renderer.stats();
  scene.output.samples = before.samples + samples;
  renderer.set_scene(scene);
  renderer.render();
  return (renderer.stats().render_ms - before.render_ms) / samples;
}

/// All that denoising adds to a frame in flight: recording its guides, reprojection and the filter.
double time_denoiser(Renderer& renderer, Scene scene, uint32_t frames) {
  scene.output.samples = 1;
  const auto time_frames = [&](const std::function<void()>& finish) {
    std::vector<double> times;
    for (uint32_t frame = 0; frame < frames; ++frame) {
      scene.camera.eye += 1e-3f * (scene.camera.target - scene.camera.eye);
      ++scene.paths.seed;
      renderer.set_scene(scene);
      const Stopwatch stopwatch;
      renderer.render();
      finish();
      times.push_back(stopwatch.milliseconds());
    }
    return median(times);
  };
  const Camera start = scene.camera;
  const double without = time_frames([] {});
  scene.camera = start;
  ProcessedImage image;
  return time_frames([&] { renderer.post_process(image); }) - without;
}

}  // namespace

void measure_frames(const Device& device, const Workload& workload, const std::filesystem::path& pictures,
                    Report& report) {
  Scene scene = workload.scene;
  scene.output = {{1920, 1080}, 0};
  scene.paths.max_depth = 8;
  scene.paths.integrator = Integrator::Plain;  // Its samples all take the same work.
  Renderer renderer(device);
  renderer.set_scene(scene);
  renderer.refine();

  // One sample at a time, as a frame after an edit is; the first few warm up.
  const uint32_t warm_up = device.is_cuda() ? 4 : 0;
  const uint32_t timed = device.is_cuda() ? 32 : 1;
  RenderStats before;
  for (scene.output.samples = 1; scene.output.samples <= warm_up + timed; ++scene.output.samples) {
    renderer.set_scene(scene);
    renderer.render();
    if (scene.output.samples == warm_up) before = renderer.stats();
  }
  const RenderStats after = renderer.stats();
  report.rows.push_back({.workload = workload.name,
                         .measure = "frame",
                         .unit = "ms",
                         .glimmer = (after.render_ms - before.render_ms) / timed,
                         .note = fmt::format("{:.2f} rays a path", after.rays_per_path())});
  report.rows.push_back(
      {workload.name, "sample", "ms", time_converging(renderer, scene, device.is_cuda() ? 256 : 1)});
  if (!pictures.empty()) write_image(pictures / (workload.name + ".jpg"), renderer.picture());
  report.rows.push_back({workload.name, "denoising", "ms", time_denoiser(renderer, scene, timed)});
}

}  // namespace glimmer::bench
