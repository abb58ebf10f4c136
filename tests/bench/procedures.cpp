#include <fmt/format.h>

#include "glimmer/engine/renderer.h"
#include "glimmer/engine/stopwatch.h"
#include "measures.h"
#include "support/scenes.h"
#include "timing.h"

namespace glimmer::bench {
namespace {

/// A wall that fills the picture, so that tracing takes next to no time. Its one texture is 2048 pixels a
/// side.
Scene make_textured_wall(const Device& device) {
  Scene scene = test::scene_of(make_quad(Vec3(0.0f), {4, 0, 0}, {0, 4, 0}));
  ByteImage image({2048, 2048});
  Random random(1);
  for (Rgba8& texel : image.pixels) texel.g = static_cast<uint8_t>(random.bits());
  scene.textures.push_back({"Noise", std::make_shared<const AnyImage>(std::move(image))});
  scene.camera = {.eye = {0, 0, 2}};
  scene.environment = {.kind = EnvironmentKind::Color};
  scene.paths.integrator = Integrator::Plain;  // It reads every procedure at its full detail.
  scene.output = {device.is_cuda() ? ImageSize{1920, 1080} : ImageSize{320, 180}, 4};
  return scene;
}

/// What one bounce adds to the time of the camera's rays.
double shading_ms(const Device& device, Scene scene, const TextureBinding& binding, bool with_bump) {
  MaterialParameters& material = scene.materials.edit(0).parameters;
  material.texture(TextureSlot::BaseColor) = binding;
  if (with_bump) material.texture(TextureSlot::Bump) = binding;
  Renderer renderer(device);
  const auto time_at = [&](uint32_t depth) {
    scene.paths.max_depth = depth;
    ++scene.paths.seed;
    renderer.set_scene(scene);
    const Stopwatch stopwatch;
    renderer.render();
    return stopwatch.milliseconds() / scene.output.samples;
  };
  std::vector<double> times(device.is_cuda() ? kLaunchesOnGpu : kLaunchesOnCpu);
  for (double& time : times) time = time_at(1) - time_at(0);
  return median(times);
}

}  // namespace

void measure_procedures(const Device& device, Report& report) {
  const Scene wall = make_textured_wall(device);
  for (const bool with_bump : {false, true}) {
    const double textured = shading_ms(device, wall, {.texture = 0}, with_bump);
    for (auto number = uint8_t{1}; number <= static_cast<uint8_t>(Procedure::Scratches); ++number) {
      const TextureBinding binding{
          .mapping = Mapping::Box, .procedure = static_cast<Procedure>(number), .placement = {Vec3(0.05f)}};
      report.rows.push_back(
          {.workload = fmt::format("procedure-{}", number),
           .measure = with_bump ? "colour and bump, over an image's" : "colour, over an image's",
           .unit = "times",
           .glimmer = shading_ms(device, wall, binding, with_bump) / textured,
           .note = fmt::format("the image takes {:.2f} ms", textured)});
    }
  }
}

}  // namespace glimmer::bench
