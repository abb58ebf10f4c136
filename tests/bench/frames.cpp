#include <fmt/core.h>

#include "glimmer/engine/renderer.h"
#include "glimmer/io/image/write_image.h"
#include "measures.h"

namespace glimmer::bench {

void measure_frames(const Device& device, const Workload& workload, const std::filesystem::path& pictures,
                    Report& report) {
  Scene scene = workload.scene;
  scene.output = {{1920, 1080}, 0};
  scene.paths.max_depth = 8;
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
  if (!pictures.empty()) write_image(pictures / (workload.name + ".jpg"), renderer.picture());
}

}  // namespace glimmer::bench
