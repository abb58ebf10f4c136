#include <fmt/format.h>

#include "glimmer/engine/renderer.h"
#include "glimmer/io/samples.h"
#include "measures.h"
#include "window.h"

namespace glimmer::bench {
namespace {

Row peak_memory(const Device& device, const Workload& workload, const char* use) {
  return {workload.name, fmt::format("memory: {}", use), "MB",
          static_cast<double>(device.memory_use().peak) / 1e6};
}

Row memory_of_window(const Device& device, const Workload& workload) {
  Scene scene = workload.scene;
  scene.output = {window_size(device), device.is_cuda() ? 128u : 2u};
  scene.paths.max_depth = 8;
  Window window(device, scene.output.size);
  window.show(scene);
  scene.camera.eye += 1e-3f * (scene.camera.target - scene.camera.eye);  // The denoiser now holds two views.
  window.show(scene);
  return peak_memory(device, workload, "window");
}

Row memory_of_still(const Device& device, const Workload& workload, StillDenoiser denoiser) {
  Scene scene = workload.scene;
  scene.output = {device.is_cuda() ? ImageSize{7680, 4320} : window_size(device), 2};
  scene.output.denoiser = denoiser;
  scene.paths.max_depth = 8;
  Renderer renderer(device);
  renderer.set_scene(scene);
  renderer.render();
  renderer.refine();
  renderer.picture();
  return peak_memory(device, workload, denoiser == StillDenoiser::None ? "still" : "denoised still");
}

}  // namespace

void measure_memory(const DeviceChoice& choice, const Workload& workload, Report& report) {
  report.rows.push_back(memory_of_window(open_device(choice).device, workload));
  for (const StillDenoiser denoiser : {StillDenoiser::None, StillDenoiser::BuiltIn})
    report.rows.push_back(memory_of_still(open_device(choice).device, workload, denoiser));
}

void measure_sphere_field(const Device& device, Report& report) {
  Scene scene = make_sphere_field();
  scene.output = {device.is_cuda() ? ImageSize{2560, 1440} : window_size(device), 1};
  scene.paths.max_depth = 50;
  scene.paths.integrator = Integrator::Plain;
  Renderer renderer(device);
  renderer.set_scene(scene);
  renderer.refine();
  renderer.render();
  const RenderStats warm = renderer.stats();

  scene.output.samples += device.is_cuda() ? 128 : 2;
  renderer.set_scene(scene);
  renderer.render();
  const RenderStats all = renderer.stats();
  const double paths_per_ms = static_cast<double>(all.paths - warm.paths) / (all.render_ms - warm.render_ms);
  report.rows.push_back({.workload = "spheres",
                         .measure = "paths",
                         .unit = "M/s",
                         .glimmer = paths_per_ms / 1e3,
                         .note = fmt::format("{:.2f} rays a path", all.rays_per_path())});
}

}  // namespace glimmer::bench
